// The events that `node.on` can listen to.
import type { View } from '../camera/views/view.js';
import type { Dom } from '../dom-types.js';
import type { Node } from '../scene/node.js';
import type { GamepadButtonName } from './gamepads.js';

/** What pointer and wheel events share. */
export interface NodePositionEvent {
  /** In stage units, from the left. `node.convertToNodeSpace(event)` gives a node's own. */
  readonly x: number;
  /** In stage units, from the bottom. */
  readonly y: number;
  /**
   * The view that the target was seen in, if any. For a listener inside that view's source, the position and the deltas
   * are those of the spot where it really lies.
   */
  readonly view?: View;
  /** The node that was hit: the listening node, or one of its descendants. */
  readonly target: Node;
  /** The node whose handler is running. */
  readonly currentTarget: Node;
  /** Keeps the event from the nodes that would get it next. This node's other handlers still run. */
  stopPropagation(): void;
}

/** A mouse, a finger or a pen. */
export interface NodePointerEvent extends NodePositionEvent {
  readonly type: `pointer${'down' | 'move' | 'up' | 'cancel' | 'over' | 'out'}` | 'click';
  /** Tells fingers apart. It stays the same from press to release. */
  readonly pointerId: number;
  /** `'mouse'`, `'touch'` or `'pen'`. For a click on a focused widget, `'keyboard'` or `'gamepad'`. */
  readonly pointerType: string;
  /** How far it has moved right since its last event, in stage units. */
  readonly deltaX: number;
  /** How far it has moved up. */
  readonly deltaY: number;
  /** The button that went down or up, or that began the press: 0 for the main one or a finger, 1 the middle, 2 the right. -1 with no press. */
  readonly button: number;
  /** The browser's event, if there was one. */
  readonly nativeEvent: Dom<'PointerEvent'> | undefined;
  /** Makes this node the pressed one, and stops the event. Its descendants get `pointercancel`, and no click follows. */
  takePress(): void;
}

/** A turn of the wheel, or a swipe on a touchpad. */
export interface NodeWheelEvent extends NodePositionEvent {
  readonly type: 'wheel';
  /** In CSS pixels. Positive scrolls right. */
  readonly deltaX: number;
  /** In CSS pixels. Positive scrolls down, as in the browser. */
  readonly deltaY: number;
  /** The browser's event, if there was one. */
  readonly nativeEvent: Dom<'WheelEvent'> | undefined;
}

/** A key going down or up. Every listening node on the stage gets it, unless it is stopped. */
export interface NodeKeyEvent {
  readonly type: 'keydown' | 'keyup';
  /** The key's place on the keyboard, whatever the layout: `'KeyW'`, `'ArrowLeft'`, `'Space'`. */
  readonly code: string;
  /** What the key means in the player's layout: `'w'`, `'W'`, `'ArrowLeft'`, `' '`. */
  readonly key: string;
  /** Whether the key was down already, and is repeating. */
  readonly repeat: boolean;
  /** The node whose handler is running. */
  readonly currentTarget: Node;
  /** The browser's event, if there was one. It has the modifier keys. */
  readonly nativeEvent: Dom<'KeyboardEvent'> | undefined;
  /** Stops what the browser would do with the key. */
  preventDefault(): void;
  /** Keeps a `keydown` from the listeners that have not had it yet, and from polling. */
  stopPropagation(): void;
}

/** A gamepad arriving or leaving, once {@link enableGamepads} has been called. */
export interface NodeGamepadEvent {
  readonly type: `gamepad${'connect' | 'disconnect' | 'down' | 'up'}`;
  /** Tells gamepads apart. The first is 0. */
  readonly index: number;
  /** The node whose handler is running. */
  readonly currentTarget: Node;
}

/** A gamepad's button going down or up. It travels as a key does. */
export interface NodeGamepadButtonEvent extends NodeGamepadEvent {
  readonly button: GamepadButtonName;
  /** Whether it was down already. Only directions repeat. */
  readonly repeat: boolean;
  /** Keeps a `gamepaddown` from the listeners that have not had it yet, and from polling. */
  stopPropagation(): void;
}

/** A widget gaining or losing focus. It does not bubble. */
export interface NodeFocusEvent {
  readonly type: 'focus' | 'blur';
  /** The node whose handler is running. */
  readonly currentTarget: Node;
}

/** Each event's name, and what its handlers get. */
export interface NodeEventMap {
  pointerdown: NodePointerEvent;
  pointermove: NodePointerEvent;
  pointerup: NodePointerEvent;
  /** A press ended without a release on this node. */
  pointercancel: NodePointerEvent;
  /** The pointer came onto the node or its descendants. It does not bubble. */
  pointerover: NodePointerEvent;
  /** The pointer left the node and its descendants. It does not bubble. */
  pointerout: NodePointerEvent;
  /** The main button, or a finger, went down and up on the same listening node. */
  click: NodePointerEvent;
  wheel: NodeWheelEvent;
  keydown: NodeKeyEvent;
  keyup: NodeKeyEvent;
  gamepadconnect: NodeGamepadEvent;
  gamepaddisconnect: NodeGamepadEvent;
  gamepaddown: NodeGamepadButtonEvent;
  gamepadup: NodeGamepadButtonEvent;
  focus: NodeFocusEvent;
  blur: NodeFocusEvent;
}
