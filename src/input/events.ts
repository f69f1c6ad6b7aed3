// The events that `node.on` can listen to.
import type { Dom } from '../dom-types.js';
import type { Node } from '../scene/node.js';

/** What pointer and wheel events share. */
export interface NodePositionEvent {
  /** In stage units, from the left. `node.convertToNodeSpace(event)` gives a node's own. */
  readonly x: number;
  /** In stage units, from the bottom. */
  readonly y: number;
  /** The node that was hit: the listening node, or one of its descendants. */
  readonly target: Node;
  /** The node whose handler is running. */
  readonly currentTarget: Node;
  /** Keeps the event from this node's ancestors. Its own other handlers still run. */
  stopPropagation(): void;
}

/** A mouse, a finger or a pen. */
export interface NodePointerEvent extends NodePositionEvent {
  readonly type: `pointer${'down' | 'move' | 'up' | 'cancel' | 'over' | 'out'}` | 'click';
  /** Tells fingers apart. It stays the same from press to release. */
  readonly pointerId: number;
  /** `'mouse'`, `'touch'` or `'pen'`. */
  readonly pointerType: string;
  /** The button that began the press: 0 for the main one or a finger, 1 the middle, 2 the right. -1 with no press. */
  readonly button: number;
  /** The browser's event, if there was one. */
  readonly nativeEvent: Dom<'PointerEvent'> | undefined;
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

/** A key going down or up. Every listening node on the stage gets it. */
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
}
