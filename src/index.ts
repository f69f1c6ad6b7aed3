export { Texture, type TextureOptions, type TextureSource } from './assets/texture.js';
export { memoryStats, reserveNodes, type MemoryStats } from './core/capacity.js';
export { ZelkovaError, type ErrorCode } from './errors.js';
export type { AffineTransform, Color, Point, Rect, Size } from './geometry.js';
export { Sprite } from './nodes/sprite.js';
export { Node } from './scene/node.js';
export type { StageStats } from './stage/frames.js';
export { Stage, type StageOptions } from './stage/stage.js';
export type { StageCanvas } from './stage/viewport.js';
