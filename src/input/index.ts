// This folder's public names.
export type { ListenerOptions } from '../scene/interactive-node.js';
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
export type { KeyInput, PointerInput, WheelInput } from './raw-input.js';
