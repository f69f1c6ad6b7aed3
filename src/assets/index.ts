// This folder's public names.
export { Loader, type LoaderOptions } from './loader.js';
export type { WebFontOptions } from './web-font.js';
export type { LoadOptions, SheetOptions } from './read.js';
export { SpriteFrame, type Insets, type SpriteFrameOptions } from './sprite-frame.js';
export { loadBitmapFont, type BitmapFont } from './bitmap-font.js';
export { gridAtlas, type Atlas, type GridOptions } from './atlas.js';
export { loadAtlas, type AtlasOptions } from './load-atlas.js';
export { loadParticles } from './load-particles.js';
export type { ParticleCourse, ParticleEffect, ParticleOptions, ParticleRange } from './particle-options.js';
export { Texture, type TextureOptions, type TextureSource } from './texture.js';
