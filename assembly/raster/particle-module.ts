// The particles' kernels: a module of their own, so that a game without particles does not carry them.
export { allocate, release, usedBytes } from '../memory/heap';
export { measureParticles, writeParticles } from './particles';
