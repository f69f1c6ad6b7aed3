// One node's filters: what the core is told of them, and which way they are drawn.
import { ASKS_TO_CACHE, CACHES, OUTSET } from '../../assembly/layout.js';
import { fail } from '../checks.js';
import { core, heap } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import type { Placement } from '../draw/placement.js';
import { FRACTION } from '../fraction.js';
import { union, type Rect } from '../geometry.js';
import { clearShelf, type Shelf } from '../paint/pixel-cache.js';
import type { CachedGroups } from '../render/cached-groups.js';
import { isInSubtree } from '../render/subtrees.js';
import { belongingsOf, noteLook } from '../scene/belongings.js';
import type { Effect, Filter } from '../scene/effect.js';
import { hasRareFlag, setFlag, touch, touchLook } from '../scene/fields.js';
import type { NodeHandle } from '../scene/handle.js';
import { paintGroup } from './filtered-group.js';
import { MOST_FILTERS, type Plan } from './plan.js';
import { paintShared, Share } from './shared-sprites.js';

/** A filter, as the engine sees it. BaseFilter says what each member is for. */
export interface Planned extends Filter {
  readonly $code: number;
  readonly $values: Float64Array;
  readonly $users: Set<Effect>;
  readonly $fallback: readonly Planned[] | null;
  readonly $hasGrain: boolean;
  readonly $reach: number;
  $plan(plan: Plan): void;
  $around(box: Rect): Rect;
}

export class NodeEffect implements Effect {
  readonly node: NodeHandle;
  readonly filters: readonly Planned[];
  /** The filters with each shader's fallback in its place. */
  readonly portable: readonly Planned[];
  readonly hasShader: boolean;
  /** As the core has it. */
  outset = FRACTION;
  readonly share = new Share();
  /** Where the picture of its own was last kept. */
  shelf: Shelf | undefined = undefined;
  hasReported = false;

  constructor(node: NodeHandle, filters: readonly Planned[]) {
    this.node = node;
    this.filters = filters;
    this.hasShader = filters.some((filter) => filter.$fallback);
    this.portable = this.hasShader ? filters.flatMap((filter) => filter.$fallback ?? filter) : filters;
  }

  refresh(): void {
    const { node, filters } = this;
    let outset = 0;
    for (let i = 0; i < filters.length; i++) outset += filters[i]!.$reach;
    outset = Math.fround(outset);
    const at = outset === this.outset ? touchLook(node) : touch(node);
    const extras = core.ensureExtras(at);
    heap.f32[(extras + OUTSET) >> 2] = this.outset = outset;
    core.forgetPicture(at);
  }

  noteStage(): void {
    this.listen(this.node.$context !== null);
    if (this.node.$context) this.refresh();
  }

  listen(listens: boolean): void {
    for (const { $users } of this.hasShader ? [...this.filters, ...this.portable] : this.filters) {
      if (listens) $users.add(this);
      else $users.delete(this);
    }
  }

  around(box: Rect): Rect {
    const through = (filters: readonly Planned[]): Rect =>
      filters.reduce((box, filter) => filter.$around(box), box);
    return union(through(this.filters), through(this.portable));
  }

  paint(at: Placement, groups: CachedGroups): void {
    if (!paintShared(this, at, groups)) paintGroup(this, at, groups);
  }
}

export function assignFilters(node: NodeHandle, filters: readonly Planned[]): void {
  const belongings = belongingsOf(node);
  const old = belongings.effect as NodeEffect | null;
  if (old?.filters.length === filters.length && filters.every((filter, i) => filter === old.filters[i]))
    return;
  const effect = new NodeEffect(node, filters);
  const count = Math.max(filters.length, effect.portable.length);
  if (count > MOST_FILTERS)
    fail(
      'INVALID_ARGUMENT',
      node,
      `a node can have at most ${MOST_FILTERS} filters, but ${count} were given.`,
    );
  // This is all that can run out of memory.
  core.ensureExtras(addressOf(node));

  old?.listen(false);
  effect.shelf = old?.shelf;
  effect.refresh();
  effect.listen(count > 0 && node.$context !== null);
  belongings.effect = count ? effect : null;
  // The game's own drawing can do this while the picture is being made.
  if (!count && effect.shelf && !isInSubtree()) clearShelf(effect.shelf);
  setFlag(node, CACHES, count > 0 || hasRareFlag(node, ASKS_TO_CACHE));
  noteLook(node);
}
