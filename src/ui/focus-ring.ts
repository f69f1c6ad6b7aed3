// The ring around the widget that has focus. It is a part of that widget, so it moves, scales and is clipped with it.
import { HEIGHT, WIDTH } from '../../assembly/layout.js';
import type { Pigment } from '../draw/pigment.js';
import { getNumber } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { addPart } from '../scene/parts.js';
import { groupOf } from '../scene/content.js';
import { Plain } from './plain.js';
import { nodeOf } from './skin.js';

/** How far the ring reaches outside the widget. */
export const RING_REACH = 6;
const TOPMOST = 2 ** 31 - 1;

export class FocusRing {
  /** Null for no ring. */
  private pigment: Pigment | null;
  private owner: Node | undefined;
  private node: Node | undefined;
  private reach = 0;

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
    const ring = nodeOf(
      new Plain(`ring ${pigment.css}`, (pen, { width, height }) => {
        pen.beginPath();
        pen.roundRect(3, 3, width - 6, height - 6, 12);
        // The dark edge keeps it visible on a light background.
        pen.lineWidth = 5;
        pen.strokeStyle = '#000a';
        pen.stroke();
        pen.lineWidth = 3;
        pen.strokeStyle = pigment.css;
        pen.stroke();
      }),
    );
    // A node that clips, as a scroll view does, would cut off a ring around it.
    this.reach = groupOf(owner)?.clip ? 0 : RING_REACH;
    ring.pickable = false;
    ring.setPosition(-this.reach, -this.reach);
    this.node = addPart(owner, ring, TOPMOST);
    this.fit();
  }

  /** Follows the widget's size. */
  fit(): void {
    const { node, owner } = this;
    if (!node?.$context || !owner) return;
    const width = getNumber(owner, WIDTH) + 2 * this.reach;
    const height = getNumber(owner, HEIGHT) + 2 * this.reach;
    if (width !== getNumber(node, WIDTH) || height !== getNumber(node, HEIGHT))
      node.setContentSize(width, height);
  }
}
