// Input before it has been routed to any node. Without `nativeEvent`, each can be posted to a Worker.

import type { Dom } from '../dom-types.js';

/** For `stage.input.sendPointer`. */
export interface PointerInput {
  /** `'leave'` ends a hover, and `'cancel'` ends a press too. */
  type: 'down' | 'move' | 'up' | 'cancel' | 'leave';
  /** In stage units, from the left. */
  x: number;
  /** In stage units, from the bottom. */
  y: number;
  /** 1 by default. Give each finger its own. */
  pointerId?: number;
  /** `'mouse'` by default. A `'touch'` stops hovering when it lifts. */
  pointerType?: string;
  /** Which button goes down or up. By default 0, the main one, goes down, and the longest held comes up. */
  button?: number;
  /** Passed on to handlers. */
  nativeEvent?: Dom<'PointerEvent'>;
}

/** For `stage.input.sendWheel`. */
export interface WheelInput {
  /** In stage units, from the left. */
  x: number;
  /** In stage units, from the bottom. */
  y: number;
  /** In CSS pixels. Positive scrolls right. */
  deltaX?: number;
  /** In CSS pixels. Positive scrolls down. */
  deltaY?: number;
  /** Passed on to handlers. Its default action is prevented if there are any. */
  nativeEvent?: Dom<'WheelEvent'>;
}

/** For `stage.input.sendKey`. */
export interface KeyInput {
  type: 'down' | 'up';
  /** As in `KeyboardEvent.code`. */
  code: string;
  /** As in `KeyboardEvent.key`. The code by default. */
  key?: string;
  /** By default, whether the key is down already. */
  repeat?: boolean;
  /** Passed on to handlers. */
  nativeEvent?: Dom<'KeyboardEvent'>;
}
