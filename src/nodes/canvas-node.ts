import { callable, notNegative, object } from '../checks.js';
import type { Dom } from '../dom-types.js';
import type { Vector } from '../draw/content.js';
import { RGB } from '../draw/placement.js';
import type { Size } from '../geometry.js';
import type { Kind } from '../paint/kind.js';
import { Node } from '../scene/node.js';
import { setContent, setInk, UNBOUNDED_INK } from '../scene/content.js';
import { VECTOR } from '../vectors/kind.js';
import { lendContext } from './drawing/state-guard.js';

/** For a new {@link CanvasNode}. */
export interface CanvasNodeOptions {
  /** The content width. 0 by default. */
  width?: number;
  /** The content height. 0 by default. */
  height?: number;
  /**
   * Draws the node. The origin is the content box's top left, and y points down, as on any canvas. Opacity and blend
   * mode are set already. It is the stage's own context, so do not call `setTransform`, `clearRect` or `reset`.
   */
  draw(context: Dom<'CanvasRenderingContext2D'>, node: CanvasNode): void;
  /** Clips the drawing to the content box, so that the node can be culled. False by default. */
  bounded?: boolean;
  /** True, the default, redraws every frame. With false, call {@link CanvasNode.invalidate} after a change. */
  live?: boolean;
}

/** On canvas 2D it is drawn in place, where it can blend with what is behind it. */
const OWN_DRAWING: Kind<Vector> = {
  draw(content, at, easel) {
    // The node's colour does not apply.
    at.color |= RGB;
    if (content.live || easel.backend.name === 'canvas') easel.backend.vector(content, at);
    else VECTOR.draw(content, at, easel);
  },
  isCostlyToCut: () => true,
};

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
    } = object(subject, 'the options', options);
    notNegative(subject, 'width', width);
    notNegative(subject, 'height', height);
    callable(subject, 'draw', draw);
    super();
    this.$content = {
      kind: OWN_DRAWING,
      live,
      boxy: false,
      paint: (context, at) => {
        prepare(context, at, bounded);
        lendContext(context, () => draw(context, this));
      },
    };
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

/** Makes the context look like that of a new canvas the size of the node. */
function prepare(context: CanvasRenderingContext2D, { width, height }: Size, bounded: boolean): void {
  context.transform(1, 0, 0, -1, 0, height);
  if (bounded) {
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();
  }
  context.beginPath();
  context.fillStyle = '#000';
}
