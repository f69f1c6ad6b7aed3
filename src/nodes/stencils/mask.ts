// A stencil that is a node. It lies in a holder, which is a part of the clipping node. So it runs, is culled and does
// damage like any descendant, and its records are among the group's own, between the holder's push and pop.
import { ID, OP_PUSH_CLIP } from '../../../assembly/layout.js';
import { holdError } from '../../callbacks.js';
import { idOf, popAfter, readBox, RECORD_WORDS, stateOf } from '../../core/records.js';
import { ERASE, NORMAL } from '../../draw/blend.js';
import { copyBox, newBox } from '../../draw/boxes.js';
import type { Group } from '../../draw/content.js';
import { Placement, WHITE } from '../../draw/placement.js';
import { transformRect, type Rect } from '../../geometry.js';
import type { Easel } from '../../paint/kind.js';
import { placeOver } from '../../paint/layers.js';
import { pictureBounds } from '../../scene/bounds.js';
import { setGroup } from '../../scene/content.js';
import { getInt } from '../../scene/fields.js';
import { Node } from '../../scene/node.js';
import { addPart } from '../../scene/parts.js';
import { localMatrix } from '../../scene/placement.js';
import { covers } from './coverage.js';
import { Outline } from './outline.js';

const LOWEST_Z = -(2 ** 31);

const box = /* @__PURE__ */ newBox();
const at = /* @__PURE__ */ new Placement();

/** Its clip keeps nothing, so what it holds is never hit and adds nothing to bounds. */
export function addHolder(owner: Node): Node {
  const holder = new Node();
  setGroup(holder, { clip: new Outline([], false, true) });
  return addPart(owner, holder, LOWEST_Z);
}

export class Mask extends Outline implements Group {
  readonly clip = this;
  private readonly holder: Node;

  constructor(holder: Node, inverted: boolean) {
    super([], inverted, true);
    this.holder = holder;
  }

  override bounds(): Rect | null {
    const [stencil] = this.holder.children;
    const own = stencil?.visible && pictureBounds(stencil);
    return own ? transformRect(localMatrix(stencil), own) : null;
  }

  override contains(x: number, y: number): boolean {
    return this.holder.children.some((stencil) => covers(stencil, { x, y })) !== this.inverted;
  }

  paint(easel: Easel, push: number, end: number): void {
    try {
      this.paintMasked(easel, push, end);
    } catch (error) {
      holdError(error);
    }
  }

  /** The descendants go to a layer, from which all that the stencil does not keep is then erased. */
  private paintMasked(easel: Easel, push: number, end: number): void {
    const pop = popAfter(push, end);
    const first = push + RECORD_WORDS;
    const id = getInt(this.holder, ID);
    let start = first;
    while (start < pop && !(idOf(start) === id && stateOf(start) & OP_PUSH_CLIP)) start += RECORD_WORDS;
    const stop = popAfter(start, pop);
    const rest = Math.min(stop + RECORD_WORDS, pop);
    const hasStencil = start < pop;
    if ((start === first && rest === pop) || !(hasStencil || this.inverted)) return;

    if (!openLayer(easel, readBox(this.inverted ? push : start, box), NORMAL)) return;
    try {
      easel.paintRecords(first, start);
      easel.paintRecords(rest, pop);
      if (!this.inverted) eraseOutside(easel, start, stop);
      else if (hasStencil) eraseInside(easel, start, stop);
    } finally {
      easel.layers.finishIsolating();
    }
  }
}

/** Erases by the alpha of the records between a push and its pop. */
function eraseInside(easel: Easel, push: number, pop: number): void {
  if (!openLayer(easel, readBox(push, box), ERASE)) return;
  easel.paintRecords(push + RECORD_WORDS, pop);
  easel.layers.finishIsolating();
}

/** Erases by a solid with those records cut out of it. */
function eraseOutside(easel: Easel, push: number, pop: number): void {
  copyBox(box, easel.layers.area);
  if (!openLayer(easel, box, ERASE)) return;
  try {
    placeOver(at, box);
    easel.backend.solid(at);
    eraseInside(easel, push, pop);
  } finally {
    easel.layers.finishIsolating();
  }
}

function openLayer({ layers }: Easel, area: Rect, blend: number): boolean {
  at.color = WHITE;
  at.blend = blend;
  return layers.isolate(area, at, 0);
}
