/**
 * The library. Start at {@link Stage}, {@link Node} and {@link Sprite}.
 *
 * @module zelkova2d
 */

export type { Action } from './actions/action.js';
export { animate } from './actions/animate.js';
export { blink, fadeBy, fadeIn, fadeOut, fadeTo, tintBy, tintTo } from './actions/appearance.js';
export type { Easing } from './actions/curve.js';
export * from './actions/easings.js';
export { follow } from './actions/follow.js';
export { callFunc, hide, removeSelf, show } from './actions/instant.js';
export { bezierBy, bezierTo, jumpBy, jumpTo, moveBy, moveTo, type BezierPoints } from './actions/move.js';
export { repeat, repeatForever, speed } from './actions/repeat.js';
export { sequence, spawn } from './actions/sequence.js';
export { rotateBy, rotateTo, scaleBy, scaleTo } from './actions/transform.js';
export { delayTime, tween } from './actions/tween.js';
export { Loader, type LoaderOptions } from './assets/loader.js';
export type { WebFontOptions } from './assets/web-font.js';
export type { LoadOptions, SheetOptions } from './assets/read.js';
export { SpriteFrame, type SpriteFrameOptions } from './assets/sprite-frame.js';
export { loadBitmapFont, type BitmapFont } from './assets/bitmap-font.js';
export { gridAtlas, type Atlas, type GridOptions } from './assets/atlas.js';
export { loadAtlas, type AtlasOptions } from './assets/load-atlas.js';
export { Texture, type TextureOptions, type TextureSource } from './assets/texture.js';
export { memoryStats, reserveNodes, type MemoryStats } from './core/capacity.js';
export { ZelkovaError, type ErrorCode } from './errors.js';
export type { AffineTransform, Color, Point, Rect, Size } from './geometry.js';
export { BitmapLabel, type BitmapLabelStyle } from './nodes/bitmap-label.js';
export { CanvasNode, type CanvasNodeOptions } from './nodes/canvas-node.js';
export { ClippingNode, type ClippingNodeOptions } from './nodes/clipping-node.js';
export { DrawNode, type RectStyle, type ShapeStyle } from './nodes/draw-node.js';
export { Path } from './nodes/drawing/path.js';
export type { ColorValue } from './nodes/drawing/pigment.js';
export { Label } from './nodes/label.js';
export type { LabelStyle } from './nodes/text/text-style.js';
export type { NodeEventMap, NodeKeyEvent, NodePointerEvent, NodeWheelEvent } from './input/events.js';
export type { Input } from './input/input.js';
export type { KeyInput, PointerInput, WheelInput } from './input/raw-input.js';
export type { ButtonState } from './nodes/button-face.js';
export { Button, type ButtonOptions } from './nodes/button.js';
export { Sprite } from './nodes/sprite.js';
export { ParticleSystem } from './nodes/particle-system.js';
export type { ParticleCourse, ParticleOptions, ParticleRange } from './nodes/particles/options.js';
export { SpriteBatchNode } from './nodes/sprite-batch-node.js';
export { NineSliceSprite, type Insets } from './nodes/nine-slice-sprite.js';
export { TilingSprite } from './nodes/tiling-sprite.js';
export { Layer } from './nodes/layer.js';
export { LayerColor } from './nodes/layer-color.js';
export { Scene } from './nodes/scene.js';
export { Node } from './scene/node.js';
export { reparent } from './scene/reparent.js';
export type { RunningAction } from './scene/running-action.js';
export type { BlendMode } from './scene/visual-node.js';
export type { Transition, TransitionEffect } from './stage/director.js';
export { fadeTransition, slideTransition } from './stage/transitions.js';
export type { OrderExplanation, OrderReason } from './stage/explain-order.js';
export {
  explainVisibility,
  type VisibilityExplanation,
  type VisibilityReason,
} from './stage/explain-visibility.js';
export type { StageStats } from './stage/frames.js';
export { Stage, type StageCounts, type StageOptions } from './stage/stage.js';
export type { ResolutionPolicy, StageCanvas } from './stage/viewport.js';
