import type { Rect } from '../geometry.js';

/** How stage units map to a canvas's pixels, as far as input and the mirror need to know. A stage's viewport is one. */
export interface StageView {
  /** Goes up when any of the rest may have changed. */
  readonly revision: number;
  /** In stage units. */
  readonly height: number;
  readonly pixelRatio: number;
  readonly pixelWidth: number;
  readonly pixelHeight: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly offsetX: number;
  readonly offsetY: number;
  visibleRect(): Rect;
}
