import { callable, notNegative } from '../checks.js';
import type { Dom } from '../dom-types.js';
import { mapBox, newBox, roundOut } from '../draw/boxes.js';
import type { Pen, Vector } from '../draw/content.js';
import { RGB, type Placement } from '../draw/placement.js';
import type { Size } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import type { Easel, Kind } from '../paint/kind.js';
import { setContent, setInk, UNBOUNDED_INK } from '../scene/content.js';
import { Node } from '../scene/node.js';
import { VECTOR } from '../vectors/kind.js';
import { Loan } from './drawing/lend.js';

/** For a new {@link CanvasNode}. */
export interface CanvasNodeOptions {
  /** The content width. 0 by default. */
  width?: number;
  /** The content height. 0 by default. */
  height?: number;
  /**
   * Draws the node. The origin is the content box's top left, and y points down, as on any canvas. Opacity and blend
   * mode are set already.
   */
  draw(context: Dom<'CanvasRenderingContext2D'>, node: CanvasNode): void;
  /** Clips the drawing to the content box, so that the node can be culled. False by default. */
  bounded?: boolean;
  /** True, the default, redraws every frame. With false, call {@link CanvasNode.invalidate} after a change. */
  live?: boolean;
}

const OWN_DRAWING: Kind<OwnDrawing> = {
  draw: (content, at, easel) => content.draw(at, easel),
  isCostlyToCut: () => true,
  needsCanvas: true,
};

const box = /* @__PURE__ */ newBox();

class OwnDrawing implements Vector {
  readonly kind = OWN_DRAWING;
  readonly boxy = false;
  readonly live: boolean;
  private readonly bounded: boolean;
  private readonly callback: (context: Pen) => void;
  private readonly loan = new Loan();
  /** Whether it is being painted straight onto what is behind it. */
  private isInPlace = false;

  constructor(live: boolean, bounded: boolean, callback: (context: Pen) => void) {
    this.live = live;
    this.bounded = bounded;
    this.callback = callback;
  }

  /** On canvas 2D it is drawn in place, where it can blend with what is behind it, until it is seen to erase. */
  draw(at: Placement, easel: Easel): void {
    const { backend, layers } = easel;
    // The node's colour does not apply.
    at.color |= RGB;
    if (backend.name !== 'canvas') return this.live ? backend.vector(this, at) : VECTOR.draw(this, at, easel);
    const isAlone = this.loan.erases;
    if (isAlone && !layers.isolate(roundOut(mapBox(box, at, at.ink), 1), at, 0)) return;
    this.isInPlace = !isAlone;
    try {
      backend.vector(this, at);
    } finally {
      this.isInPlace = false;
      if (isAlone) layers.finishIsolating();
    }
    if (!isAlone && this.loan.erases) easel.frame.isSpoilt = true;
  }

  /** Makes the context look like that of a new canvas the size of the node. */
  paint(context: Pen, { width, height }: Placement): void {
    context.transform(1, 0, 0, -1, 0, height);
    if (this.bounded) {
      context.beginPath();
      context.rect(0, 0, width, height);
      context.clip();
    }
    context.beginPath();
    context.fillStyle = '#000';
    this.loan.lend(context, !this.isInPlace, this.callback);
  }
}

/** A node that you draw with the canvas API. It is drawn at the stage's resolution, so it is sharp at any scale. */
export class CanvasNode extends Node {
  /** @internal */
  readonly $content: Vector;

  constructor(options: CanvasNodeOptions) {
    const subject = 'new CanvasNode';
    const {
      width = 0,
      height = 0,
      draw,
      bounded = false,
      live = true,
    } = checkKeys(subject, 'the options', options, ['width', 'height', 'draw', 'bounded', 'live']);
    notNegative(subject, 'width', width);
    notNegative(subject, 'height', height);
    callable(subject, 'draw', draw);
    super();
    this.$content = new OwnDrawing(live, bounded, (context) => draw(context, this));
    super.setContentSize(width, height);
    setContent(this, this.$content);
    if (!bounded) setInk(this, UNBOUNDED_INK);
  }

  /** Says that `draw` would now draw something else, so that the next frame calls it. */
  invalidate(): void {
    setContent(this, this.$content);
  }

  /** Moves the top left that `draw` starts from. The drawing is not stretched. */
  override setContentSize(width: number, height: number): void;
  override setContentSize(size: Size): void;
  override setContentSize(width: number | Size, height?: number): void {
    super.setContentSize(width as number, height!);
    this.invalidate();
  }
}
