// Has a part of a layer repainted. The stage repaints the boxes of the nodes that changed, and a whole layer is one
// node, so a small change is marked by a child that covers it and draws nothing.
import { cutBox } from '../draw/boxes.js';
import type { Quads } from '../draw/content.js';
import type { Rect } from '../geometry.js';
import { QUADS } from '../paint/kinds.js';
import { setContent, setInk } from '../scene/content.js';
import { Node } from '../scene/node.js';

/** Past this many marks, all are replaced by one that covers everything drawn. */
const MOST_MARKS = 128;

const NOTHING: Quads = { kind: QUADS, textures: [], boxy: true, seamless: false, write() {} };

/** A box that grows to hold whatever is added to it. */
export class Extent {
  left = Infinity;
  bottom = Infinity;
  right = -Infinity;
  top = -Infinity;

  add({ x, y, width, height }: Rect): void {
    this.left = Math.min(this.left, x);
    this.bottom = Math.min(this.bottom, y);
    this.right = Math.max(this.right, x + width);
    this.top = Math.max(this.top, y + height);
  }

  /** Its size is negative while it is empty. */
  toRect(): Rect {
    const { left, bottom, right, top } = this;
    if (left > right) return { x: 0, y: 0, width: -1, height: -1 };
    return { x: left, y: bottom, width: right - left, height: top - bottom };
  }

  clear(): void {
    this.left = this.bottom = Infinity;
    this.right = this.top = -Infinity;
  }
}

export class Repainter {
  /** Holds all of the layer that may be showing. A change outside it needs no repaint. */
  readonly drawn = new Extent();
  /** It gives null once the layer has been destroyed. */
  private readonly parent: () => Node | null;
  /** A mark is reused only for the same box. Moving one before the next frame would lose the repaint of its old box. */
  private marks: { box: Rect; node: Node }[] = [];

  constructor(parent: () => Node | null) {
    this.parent = parent;
  }

  repaint(box: Rect): void {
    const drawn = this.drawn.toRect();
    const parent = cutBox({ ...box }, drawn) && this.parent();
    if (!parent) return;
    const known = this.marks.find((mark) => isSameBox(mark.box, box));
    if (known?.node.parent === parent) return setContent(known.node, NOTHING);
    if (this.marks.length < MOST_MARKS) return this.mark(parent, box);
    for (const { node } of this.marks) node.destroy();
    this.marks = [];
    this.drawn.clear();
    this.mark(parent, drawn);
  }

  private mark(parent: Node, box: Rect): void {
    const node = new Node();
    node.name = 'repainted';
    setContent(node, NOTHING);
    setInk(node, box);
    this.marks.push({ box, node: parent.addChild(node) });
  }
}

function isSameBox(a: Rect, b: Rect): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}
