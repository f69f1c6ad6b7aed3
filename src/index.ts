/**
 * The library. Start at {@link Stage}, {@link Node} and {@link Sprite}.
 *
 * @module zelkova2d
 */

export type { StageCanvas } from './dom-types.js';
export { ZelkovaError, type ErrorCode } from './errors.js';
export type { AffineTransform, Color, Point, Rect, Size } from './geometry.js';
export { angleBetween, distanceBetween } from './points.js';
export { rectContainsPoint, rectContainsRect, rectIntersectsRect } from './rects.js';

export { memoryStats, reserveNodes, type MemoryStats } from './core/capacity.js';

export type { CompositorMode, Renderer } from './draw/backend.js';
export type { BlendMode } from './draw/blend.js';
export type { ColorValue } from './draw/pigment.js';

export type { Filter } from './scene/effect.js';
export type { HitArea, OpaquePixels } from './scene/hit-shape.js';
export type { ListenerOptions } from './scene/interactive-node.js';
export { Node } from './scene/node.js';
export { reparent } from './scene/reparent.js';
export type { RunningAction } from './scene/running-action.js';

export { gridAtlas, type Atlas, type GridOptions } from './assets/atlas.js';
export { loadBitmapFont, type BitmapFont } from './assets/bitmap-font.js';
export { loadAtlas, type AtlasOptions } from './assets/load-atlas.js';
export { loadParticles } from './assets/load-particles.js';
export { Loader, type LoaderOptions } from './assets/loader.js';
export { loadTileMap, type TileMapLoadOptions } from './assets/maps/load-tile-map.js';
export type {
  MapOrientation,
  MapProperties,
  MapProperty,
  MapShapeKind,
  TileMapData,
} from './assets/maps/map-data.js';
export type { Tile } from './assets/maps/tile-table.js';
export type {
  ParticleCourse,
  ParticleEffect,
  ParticleOptions,
  ParticleRange,
} from './assets/particle-options.js';
export type { LoadOptions, SheetOptions } from './assets/read.js';
export { SpriteFrame, type Insets, type SpriteFrameOptions } from './assets/sprite-frame.js';
export { Texture, type TextureOptions, type TextureSource } from './assets/texture.js';
export type { WebFontOptions } from './assets/web-font.js';

export { AnimatedSprite, type AnimatedSpriteOptions, type PlayOptions } from './nodes/animated-sprite.js';
export { CanvasNode, type CanvasNodeOptions } from './nodes/canvas-node.js';
export { ClippingNode, type ClippingNodeOptions } from './nodes/clipping-node.js';
export { DrawNode, type RectStyle, type ShapeStyle } from './nodes/draw-node.js';
export type { Gradient } from './nodes/drawing/gradient.js';
export { Path } from './nodes/drawing/path.js';
export { LayerColor } from './nodes/layer-color.js';
export { Layer } from './nodes/layer.js';
export { NineSliceSprite } from './nodes/nine-slice-sprite.js';
export { Scene } from './nodes/scene.js';
export { SpriteBatchNode } from './nodes/sprite-batch-node.js';
export { Sprite } from './nodes/sprite.js';
export { TilingSprite } from './nodes/tiling-sprite.js';

export { BitmapLabel, type BitmapLabelStyle } from './text/bitmap-label.js';
export { Label } from './text/label.js';
export type { TextSpan } from './text/spans.js';
export type { LabelStyle } from './text/text-style.js';

export { Mesh, type MeshGeometry } from './meshes/mesh.js';
export { Rope, type RopeOptions } from './meshes/rope.js';
export { Trail, type TrailOptions } from './meshes/trail.js';
export { ParticleSystem } from './particles/particle-system.js';

export type { TileLayerOptions } from './tiles/array-layer.js';
export { Camera, type CameraFollowOptions, type CameraOptions } from './camera/camera.js';
export { panAndZoom, type PanAndZoomOptions } from './camera/pan-and-zoom.js';
export { pinTo, type PinOptions } from './camera/pin.js';
export type { Cell } from './tiles/grid.js';
export { MapLayer } from './tiles/map-layer.js';
export type { MapObject } from './tiles/map-objects.js';
export { moveBox, type BoxContacts, type MoveBoxOptions } from './tiles/move-box.js';
export type { Obstacle } from './tiles/obstacles.js';
export { View, type ViewOptions } from './camera/views/view.js';
export type { ShakeOptions } from './camera/shake.js';
export type { MapShape } from './tiles/shapes.js';
export { TileLayer, type TileFlips } from './tiles/tile-layer.js';
export { TileMap, type MapObjectFilter, type MapTileFilter, type TileMapOptions } from './tiles/tile-map.js';
export type { TileFilter } from './tiles/tile-marks.js';

export { Colliders, type CastHit } from './collision/colliders.js';
export type { ColliderShape } from './collision/member.js';

export type { Action } from './actions/action.js';
export { animate } from './actions/animate.js';
export { blink, fadeBy, fadeIn, fadeOut, fadeTo, tintBy, tintTo } from './actions/appearance.js';
export type { Easing } from './actions/curve.js';
export * from './actions/easings.js';
export { follow } from './actions/follow.js';
export { callFunc, hide, removeSelf, show } from './actions/instant.js';
export { bezierBy, bezierTo, jumpBy, jumpTo, moveBy, moveTo, type BezierPoints } from './actions/move.js';
export { moveAlong, type MoveAlongOptions } from './actions/move-along.js';
export { repeat, repeatForever, speed } from './actions/repeat.js';
export { sequence, spawn } from './actions/sequence.js';
export { rotateBy, rotateTo, scaleBy, scaleTo } from './actions/transform.js';
export { delayTime, tween } from './actions/tween.js';

export type {
  NodeEventMap,
  NodeFocusEvent,
  NodeGamepadButtonEvent,
  NodeGamepadEvent,
  NodeKeyEvent,
  NodePointerEvent,
  NodeWheelEvent,
} from './input/events.js';
export {
  enableGamepads,
  type GamepadButtonName,
  type GamepadInput,
  type Gamepads,
} from './input/gamepads.js';
export type { Binding, ButtonBinding, DirectionBinding } from './input/bindings.js';
export { Controls, type ControlsOptions } from './input/controls.js';
export type { Input } from './input/input.js';
export { opaquePixels } from './input/opaque-pixels.js';
export type { KeyInput, PointerInput, WheelInput } from './input/raw-input.js';

export type { ButtonState } from './ui/button-face.js';
export { Button, type ButtonOptions } from './ui/button.js';
export { Dialog, type DialogOptions } from './ui/dialog.js';
export { getFocus, setAccessible, setFocus, setFocusRing, type AccessibleOptions } from './ui/focus.js';
export { Layout, type LayoutOptions } from './ui/layout.js';
export { ProgressBar, ProgressDial, type ProgressOptions } from './ui/progress.js';
export { ScrollView, type ScrollViewOptions } from './ui/scroll-view.js';
export type { Face } from './ui/skin.js';
export { Slider, type SliderOptions } from './ui/slider.js';
export { TextField, type TextFieldOptions } from './ui/text-field.js';
export { Toggle, type ToggleOptions } from './ui/toggle.js';
export { TouchStick, type TouchStickOptions } from './ui/touch-stick.js';

export { blur, type BlurFilter } from './effects/blur.js';
export {
  brightness,
  colorMatrix,
  contrast,
  grayscale,
  hueRotate,
  invert,
  saturate,
  sepia,
  type AmountFilter,
  type ColorMatrixFilter,
  type HueRotateFilter,
} from './effects/color-filters.js';
export { pixelate, type PixelateFilter } from './effects/pixelate.js';
export {
  dropShadow,
  glow,
  outline,
  type DropShadowFilter,
  type DropShadowOptions,
  type GlowFilter,
  type GlowOptions,
  type OutlineFilter,
  type OutlineOptions,
} from './effects/silhouettes.js';

export { snapshot, type SnapshotOptions } from './render/snapshot.js';

export type { Transition, TransitionEffect } from './stage/director.js';
export type { OrderExplanation, OrderReason } from './stage/explain-order.js';
export {
  explainVisibility,
  type VisibilityExplanation,
  type VisibilityReason,
} from './stage/explain-visibility.js';
export type { StageStats, UnbatchedItems } from './stage/stats.js';
export type { UnbatchedReason } from './draw/routes.js';
export { Stage, type StageCounts } from './stage/stage.js';
export type { StageOptions } from './stage/stage-options.js';
export { fadeTransition, slideTransition } from './stage/transitions.js';
export type { ResolutionPolicy } from './stage/viewport.js';
