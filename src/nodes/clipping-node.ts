import { object, type Subject } from '../checks.js';
import type { Rect } from '../geometry.js';
import { Node } from '../scene/node.js';
import { setGroup } from '../scene/content.js';
import type { Clip } from '../draw/content.js';
import { boundsOf, encloses, type Contours } from '../draw/contours.js';
import { edgesOf } from '../draw/edges.js';
import { checkRect, Path } from './drawing/path.js';

/** For a new {@link ClippingNode}. */
export interface ClippingNodeOptions {
  /** See {@link ClippingNode.inverted}. */
  inverted?: boolean;
}

class Stencil implements Clip {
  readonly contours: Contours;
  readonly inverted: boolean;
  readonly boxy: boolean;
  readonly edgesOf = edgesOf;

  constructor(contours: Contours, inverted: boolean, boxy: boolean) {
    this.boxy = boxy;
    this.contours = contours;
    this.inverted = inverted;
  }

  bounds(): Rect | null {
    return boundsOf(this.contours, 0);
  }

  contains(x: number, y: number): boolean {
    return encloses(this.contours, x, y) !== this.inverted;
  }
}

/**
 * A node whose descendants are drawn, and hit, only inside a shape. Clips nest. It is always a sorting group, so
 * global z cannot lift a descendant out. The shape does not change its content size.
 */
export class ClippingNode extends Node {
  /** @internal */
  $stencil!: Stencil;

  /** @param stencil - In the node's own space, with y up. It is copied. */
  constructor(stencil: Rect | Path, options: ClippingNodeOptions = {}) {
    const contours = contoursOf('new ClippingNode', stencil);
    const { inverted } = object('new ClippingNode', 'the options', options);
    super();
    useStencil(this, contours, inverted, !(stencil instanceof Path));
  }

  /** Replaces the shape with a copy of this one. */
  setStencil(stencil: Rect | Path): void {
    useStencil(this, contoursOf(this, stencil), this.inverted, !(stencil instanceof Path));
  }

  /** When true, descendants show only outside the shape. */
  get inverted(): boolean {
    return this.$stencil.inverted;
  }

  set inverted(value: boolean) {
    useStencil(this, this.$stencil.contours, value, this.$stencil.boxy);
  }

  /** Same as reading {@link inverted}. */
  isInverted(): boolean {
    return this.inverted;
  }

  /** Same as setting {@link inverted}. */
  setInverted(value: boolean): void {
    this.inverted = value;
  }
}

function contoursOf(subject: Subject, stencil: Rect | Path): Contours {
  if (stencil instanceof Path) return stencil.$contours.slice();
  return new Path().rect(checkRect(subject, object(subject, 'the stencil (a rectangle or a Path)', stencil)))
    .$contours;
}

function useStencil(
  node: ClippingNode,
  contours: Contours,
  inverted: boolean | undefined,
  boxy: boolean,
): void {
  const stencil = new Stencil(contours, Boolean(inverted), boxy);
  setGroup(node, { clip: stencil });
  node.$stencil = stencil;
}
