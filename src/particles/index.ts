// This folder's public names.
export { ParticleSystem } from './particle-system.js';
