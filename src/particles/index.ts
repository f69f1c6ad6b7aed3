// This folder's public names.
export { ParticleSystem } from './particle-system.js';
export type { ParticleCourse, ParticleOptions, ParticleRange } from './options.js';
