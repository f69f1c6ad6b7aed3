// The ring around the widget that has focus. It is a child of that widget, so it moves, scales and is clipped with it.
import { HEIGHT, WIDTH } from '../../assembly/layout.js';
import type { Pigment } from '../draw/pigment.js';
import { getNumber } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { painted } from './skin.js';

/** How far the ring reaches outside the widget. */
export const RING_REACH = 6;
const TOPMOST = 2 ** 31 - 1;

const rings = /* @__PURE__ */ new WeakSet<Node>();

/** The ring is drawn over all its siblings, and a layout must not give it a place among them. */
export function isRing(node: Node): boolean {
  return rings.has(node);
}

export class FocusRing {
  /** Null for no ring. */
  private pigment: Pigment | null;
  private owner: Node | undefined;
  private node: Node | undefined;

  constructor(pigment: Pigment) {
    this.pigment = pigment;
  }

  recolor(pigment: Pigment | null): void {
    const { owner } = this;
    this.pigment = pigment;
    this.surround(undefined);
    this.surround(owner);
  }

  surround(owner: Node | undefined): void {
    if (owner === this.owner) return;
    const { pigment } = this;
    this.owner = owner;
    this.node?.destroy();
    this.node = undefined;
    if (!owner || !pigment) return;
    const ring = painted({ width: 0, height: 0 }, (pen, { width, height }) => {
      pen.beginPath();
      pen.roundRect(3, 3, width - 6, height - 6, 12);
      // The dark edge keeps it visible on a light background.
      pen.lineWidth = 5;
      pen.strokeStyle = '#000a';
      pen.stroke();
      pen.lineWidth = 3;
      pen.strokeStyle = pigment.css;
      pen.stroke();
    });
    rings.add(ring);
    ring.pickable = false;
    ring.setPosition(-RING_REACH, -RING_REACH);
    this.node = owner.addChild(ring, TOPMOST);
    this.fit();
  }

  /** Follows the widget's size. */
  fit(): void {
    const { node, owner } = this;
    if (!node?.$context || !owner) return;
    const width = getNumber(owner, WIDTH) + 2 * RING_REACH;
    const height = getNumber(owner, HEIGHT) + 2 * RING_REACH;
    if (width !== getNumber(node, WIDTH) || height !== getNumber(node, HEIGHT))
      node.setContentSize(width, height);
  }
}
