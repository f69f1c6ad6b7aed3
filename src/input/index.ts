// This folder's public names.
export type { HitArea, OpaquePixels } from '../scene/hit-shape.js';
export type { InputProperties, ListenerOptions } from '../scene/interactive-node.js';
export type {
  NodeEventMap,
  NodeFocusEvent,
  NodeGamepadButtonEvent,
  NodeGamepadEvent,
  NodeKeyEvent,
  NodePointerEvent,
  NodeWheelEvent,
} from './events.js';
export { enableGamepads, type GamepadButtonName, type GamepadInput, type Gamepads } from './gamepads.js';
export type { Input } from './input.js';
export { opaquePixels } from './opaque-pixels.js';
export type { KeyInput, PointerInput, WheelInput } from './raw-input.js';
