/**
 * Spine skeletons, posed by `@esotericsoftware/spine-core`. Install that package too. It has a licence of its own.
 * @module zelkova2d/spine
 */
export { loadSpine, type SpineData, type SpineLoadOptions } from './load-spine.js';
export { Spine } from './spine.js';
