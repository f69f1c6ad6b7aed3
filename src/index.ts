/**
 * The library. Start at {@link Stage}, {@link Node} and {@link Sprite}.
 *
 * @module zelkova2d
 */

export * from './actions/index.js';
export * from './assets/index.js';
export * from './input/index.js';
export * from './particles/index.js';
export * from './scene/index.js';
export * from './text/index.js';
export * from './tiles/index.js';
export * from './ui/index.js';
export { memoryStats, reserveNodes, type MemoryStats } from './core/capacity.js';
export { ZelkovaError, type ErrorCode } from './errors.js';
export type { AffineTransform, Color, Point, Rect, Size } from './geometry.js';
export { rectContainsPoint, rectContainsRect, rectIntersectsRect } from './rects.js';
export { CanvasNode, type CanvasNodeOptions } from './nodes/canvas-node.js';
export { ClippingNode, type ClippingNodeOptions } from './nodes/clipping-node.js';
export { DrawNode, type RectStyle, type ShapeStyle } from './nodes/draw-node.js';
export type { Gradient } from './nodes/drawing/gradient.js';
export { Path } from './nodes/drawing/path.js';
export type { ColorValue } from './draw/pigment.js';
export { Sprite } from './nodes/sprite.js';
export { SpriteBatchNode } from './nodes/sprite-batch-node.js';
export { NineSliceSprite } from './nodes/nine-slice-sprite.js';
export { TilingSprite } from './nodes/tiling-sprite.js';
export { Layer } from './nodes/layer.js';
export { LayerColor } from './nodes/layer-color.js';
export { Scene } from './nodes/scene.js';
export { snapshot, type SnapshotOptions } from './render/snapshot.js';
export type { RunningAction } from './scene/running-action.js';
export type { Transition, TransitionEffect } from './stage/director.js';
export { fadeTransition, slideTransition } from './stage/transitions.js';
export type { OrderExplanation, OrderReason } from './stage/explain-order.js';
export {
  explainVisibility,
  type VisibilityExplanation,
  type VisibilityReason,
} from './stage/explain-visibility.js';
export type { CompositorMode, Renderer } from './draw/backend.js';
export type { StageCanvas } from './dom-types.js';
export type { StageStats } from './stage/frames.js';
export { Stage, type StageCounts, type StageOptions } from './stage/stage.js';
export type { ResolutionPolicy } from './stage/viewport.js';
