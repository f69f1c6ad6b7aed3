import { fail, object, type Subject } from '../checks.js';
import type { Rect } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { groupOf, setGroup } from '../scene/content.js';
import { checkCanMove } from '../scene/edits.js';
import { STAGE_ROOT } from '../scene/life.js';
import { Node } from '../scene/node.js';
import { checkRect, Path } from './drawing/path.js';
import { addHolder, Mask } from './stencils/mask.js';
import { Outline } from './stencils/outline.js';

/** For a new {@link ClippingNode}. */
export interface ClippingNodeOptions {
  /** See {@link ClippingNode.inverted}. */
  inverted?: boolean;
}

/**
 * A node whose descendants are drawn, and hit, only inside a stencil: a rectangle, a path, or another node's picture.
 * Clips nest. It is always a sorting group, so global z cannot lift a descendant out. The stencil does not change its
 * content size.
 */
export class ClippingNode extends Node {
  /** @internal The parent of a stencil that is a node. */
  private $holder: Node | null = null;

  /** @param stencil - See {@link setStencil}. */
  constructor(stencil: Rect | Path | Node, options: ClippingNodeOptions = {}) {
    const subject = 'new ClippingNode';
    const inverted = Boolean(checkKeys(subject, 'the options', options, ['inverted']).inverted);
    const checked = checkStencil(subject, stencil, inverted);
    super();
    this.$use(checked, inverted);
  }

  /**
   * Replaces the stencil, which lies in this node's own space, with y up. A rectangle or a path is copied. A node
   * must have no parent: it clips by its alpha, is not itself shown, and runs whenever this node does.
   */
  setStencil(stencil: Rect | Path | Node): void {
    if (stencil && stencil === this.getStencil()) return;
    const { inverted } = this;
    const checked = checkStencil(this, stencil, inverted);
    if (checked instanceof Node) checkCanMove(this, checked);
    this.$use(checked, inverted);
  }

  /** The stencil, if it is a node, and otherwise null. */
  getStencil(): Node | null {
    return this.$holder?.children[0] ?? null;
  }

  /** When true, descendants show only outside the stencil. */
  get inverted(): boolean {
    return groupOf(this)!.clip!.inverted;
  }

  set inverted(value: boolean) {
    const { contours, boxy } = groupOf(this)!.clip!;
    const holder = this.$holder;
    setGroup(this, holder ? new Mask(holder, !!value) : { clip: new Outline(contours, !!value, boxy) });
  }

  /** Same as reading {@link inverted}. */
  isInverted(): boolean {
    return this.inverted;
  }

  /** Same as setting {@link inverted}. */
  setInverted(value: boolean): void {
    this.inverted = value;
  }

  /** @internal The stencils' hooks run last, as they may throw, or set another stencil. */
  private $use(stencil: Outline | Node, inverted: boolean): void {
    const old = this.$holder;
    const holder = (this.$holder = stencil instanceof Node ? addHolder(this) : null);
    setGroup(this, holder ? new Mask(holder, inverted) : { clip: stencil as Outline });
    try {
      holder?.addChild(stencil as Node);
    } finally {
      dropHolder(old);
    }
  }
}

function checkStencil(subject: Subject, stencil: Rect | Path | Node, inverted: boolean): Outline | Node {
  if (stencil instanceof Path) return new Outline(stencil.$contours.slice(), inverted, false);
  if (!(stencil instanceof Node)) {
    const rect = checkRect(subject, object(subject, 'the stencil (a rectangle, a Path or a Node)', stencil));
    return new Outline(new Path().rect(rect).$contours, inverted, true);
  }
  if (stencil.$life & STAGE_ROOT) fail('STAGE_ROOT', subject, "a stage's root cannot be a stencil.");
  if (stencil.parent) {
    const problem = `the stencil, ${stencil.$describe()}, has a parent or is another node's stencil. Use a node of its own.`;
    fail('HAS_PARENT', subject, problem);
  }
  return stencil;
}

/** Leaves its stencil free to be used again. */
function dropHolder(holder: Node | null): void {
  if (!holder || holder.isDestroyed()) return;
  try {
    holder.removeAllChildren();
  } finally {
    if (!holder.isDestroyed()) holder.removeFromParent();
  }
}
