// The compositor: a module of its own, which is compiled only when a frame has use for it.
export { allocate, release, usedBytes } from '../memory/heap';
export { compositeBand } from './composite';
export { finishBand } from './finish';
export { prepareImage } from './image';
export { useSurface } from './surface';
export { survey } from './survey';
