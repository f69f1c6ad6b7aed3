// The compositor: a module of its own, with its own memory, so that a game without batches does not carry it.
export { allocate, release, usedBytes } from '../memory/heap';
export { composite } from './composite';
export { prepareImage } from './image';
export { measureParticles, writeParticles } from './particles';
export { straighten, useSurface } from './surface';
export { survey } from './survey';
