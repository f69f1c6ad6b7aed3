// A node's shape in one set.
import * as layout from '../../assembly/collision/layout.js';
import { HEIGHT, WIDTH } from '../../assembly/layout.js';
import { fail, finite, notNegative } from '../checks.js';
import type { Address } from '../core/exports.js';
import { heap } from '../core/instance.js';
import { newMatrix } from '../draw/boxes.js';
import type { Point, Rect } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import type { Node } from '../scene/node.js';
import { composeWithin } from '../scene/within.js';

/**
 * For {@link Colliders.add}: a circle, a box, or with neither the node's content box, whatever its size at the time.
 * Lengths are in the node's own units.
 */
export type ColliderShape = (
  | { radius: number; width?: never; height?: never }
  | { width: number; height: number; radius?: never }
  | { radius?: never; width?: never; height?: never }
) & {
  /** From the middle of the content box to the middle of the shape. */
  offset?: Point;
};

const SUBJECT = 'Colliders.add';
const SHAPE_KEYS = ['radius', 'width', 'height', 'offset'];

const toSpace = /* @__PURE__ */ newMatrix();

export class Member {
  readonly node: Node;
  /** Its place among the set's bodies, or -1 while the node is not in the set's space. */
  index = -1;
  /** The last search whose filter refused it. */
  refusedBy = 0;
  private readonly kind: number;
  private readonly halfWidth: number;
  private readonly halfHeight: number;
  private readonly offsetX: number;
  private readonly offsetY: number;

  /** Throws if the shape is bad. */
  constructor(node: Node, shape: ColliderShape) {
    const { radius, width, height, offset } = checkKeys(SUBJECT, 'the shape', shape, SHAPE_KEYS);
    const isCircle = radius !== undefined;
    const isBox = width !== undefined || height !== undefined;
    if (isCircle && isBox)
      fail('INVALID_ARGUMENT', SUBJECT, 'a shape has a radius, or a width and a height, but not both.');
    if (offset !== undefined) checkKeys(SUBJECT, 'the offset', offset, ['x', 'y']);
    this.node = node;
    this.halfWidth = isBox ? notNegative(SUBJECT, 'width', width) / 2 : 0;
    this.halfHeight = isBox ? notNegative(SUBJECT, 'height', height) / 2 : 0;
    if (isCircle) this.halfWidth = this.halfHeight = notNegative(SUBJECT, 'radius', radius);
    this.offsetX = offset ? finite(SUBJECT, "the offset's x", offset.x) : 0;
    this.offsetY = offset ? finite(SUBJECT, "the offset's y", offset.y) : 0;
    const form = isCircle ? layout.CIRCLE : isBox ? 0 : layout.CONTENT_BOX;
    this.kind = form | (this.offsetX || this.offsetY ? layout.OFF_CENTRE : 0);
  }

  /** Sets `out` to the upright box around the shape. The node must be in the space. */
  findBox(space: Node, out: Rect): void {
    const { node, kind } = this;
    composeWithin(space, node, toSpace);
    const { a, b, c, d, tx, ty } = toSpace;
    const width = heap.f64[(node.$at + WIDTH) >> 3]!;
    const height = heap.f64[(node.$at + HEIGHT) >> 3]!;
    const x = width / 2 + this.offsetX;
    const y = height / 2 + this.offsetY;
    const across = kind & layout.CONTENT_BOX ? width / 2 : this.halfWidth;
    const up = kind & layout.CONTENT_BOX ? height / 2 : this.halfHeight;
    const radius = across * Math.sqrt(Math.max(a * a + b * b, c * c + d * d));
    out.width = 2 * (kind & layout.CIRCLE ? radius : Math.abs(a * across) + Math.abs(c * up));
    out.height = 2 * (kind & layout.CIRCLE ? radius : Math.abs(b * across) + Math.abs(d * up));
    out.x = a * x + c * y + tx - out.width / 2;
    out.y = b * x + d * y + ty - out.height / 2;
  }

  /** The node must have its slot. */
  writeTo(body: Address, isNested: boolean): void {
    const { i32, f64 } = heap;
    i32[(body + layout.BODY_NODE) >> 2] = this.node.$at;
    i32[(body + layout.BODY_KIND) >> 2] = this.kind | (isNested ? layout.NESTED : 0);
    f64[(body + layout.BODY_REACH) >> 3] = this.halfWidth;
    f64[(body + layout.BODY_REACH + 8) >> 3] = this.halfHeight;
    f64[(body + layout.BODY_OFFSET) >> 3] = this.offsetX;
    f64[(body + layout.BODY_OFFSET + 8) >> 3] = this.offsetY;
  }
}
