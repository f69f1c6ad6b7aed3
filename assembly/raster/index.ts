// The compositor: a module of its own, which is compiled only when a frame has use for it.
export { allocate, release, usedBytes } from '../memory/heap';
export { compositeBand } from './composite';
export { straightenBand } from './finish';
export { finishImage, keepBand, premultiplyImage } from './image';
export { useSurface } from './surface';
export { survey } from './survey';
