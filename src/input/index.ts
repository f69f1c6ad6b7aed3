// This folder's public names.
export type { NodeEventMap, NodeKeyEvent, NodePointerEvent, NodeWheelEvent } from './events.js';
export type { Input } from './input.js';
export type { KeyInput, PointerInput, WheelInput } from './raw-input.js';
