// The colliders' module. It shares the core's memory, so it reads nodes where they are, and only its users download it.
export { locate } from './bodies';
export { findInArea, findPairs } from './overlaps';
export { describeHit, distanceTo, findRanked } from './ranked';
export { exchangeAddress, resultsAddress } from './scratch';
export { partPairs } from './separate';
export { createTree, dropBody, openBody, refitAll, refitBody, releaseTree, setSpace } from './tree';
