import { DISORDERED, HEIGHT, HIDDEN, SCALE_X, SCALE_Y, WIDTH } from '../../assembly/layout.js';
import { fail, notNegative, positive, reject, wholeNumber } from '../checks.js';
import { checkKeys } from '../option-keys.js';
import { checkNode } from '../scene/arguments.js';
import { getNumber, hasFlag } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { isRing } from './focus-ring.js';
import { watchOf } from './layout-watch.js';
import { isLoose } from './skin.js';

const ALIGNMENTS = ['start', 'center', 'end'] as const;

/** For a new {@link Layout}. */
export interface LayoutOptions {
  /** A `'column'`, the default, runs from the top down, and a `'row'` from left to right. */
  direction?: 'column' | 'row';
  /** Makes a grid, which fills row by row, whatever the direction. */
  columns?: number;
  /** The space between children. 0 by default. */
  gap?: number;
  /** The space around them all. 0 by default. */
  padding?: number;
  /**
   * Where a child lies when its column is wider, or a row taller: `'start'` is the left or the top. `'center'` by
   * default. The rows of a grid are always centred.
   */
  align?: (typeof ALIGNMENTS)[number];
  /** Added at once, in this order. */
  children?: readonly Node[];
}

/**
 * Places its children in a column, a row or a grid, by their bounding boxes, and takes the size of them all. Hidden
 * ones take no room. It follows changes before the next frame is drawn. Its anchor starts at its centre.
 */
export class Layout extends Node {
  /** @internal */
  private readonly $columns: number;
  /** @internal */
  private readonly $gap: number;
  /** @internal */
  private readonly $padding: number;
  /** @internal From 0, for the start, to 1. */
  private readonly $align: number;
  /** @internal The children as they were last placed, and the scaled width and height that each had. */
  private $placed: readonly Node[] = [];
  /** @internal */
  private $sizes = new Float64Array(0);
  /** @internal The next child to check. */
  private $cursor = 0;
  /** @internal */
  private $stale = true;

  constructor(options: LayoutOptions = {}) {
    const subject = 'new Layout';
    checkKeys(subject, 'the options', options, [
      'direction',
      'columns',
      'gap',
      'padding',
      'align',
      'children',
    ]);
    const { direction = 'column', columns, gap = 0, padding = 0, align = 'center', children = [] } = options;
    if (direction !== 'column' && direction !== 'row')
      reject(subject, 'direction', '"column" or "row"', direction);
    if (!ALIGNMENTS.includes(align)) reject(subject, 'align', `one of ${ALIGNMENTS.join(', ')}`, align);
    if (columns !== undefined) positive(subject, 'columns', wholeNumber(subject, 'columns', columns));
    notNegative(subject, 'gap', gap);
    notNegative(subject, 'padding', padding);
    if (!Array.isArray(children)) reject(subject, 'children', 'an array of nodes', children);
    for (const child of children) {
      checkNode(subject, 'each child', child);
      if (!isLoose(child)) reject(subject, 'each child', 'without a parent', child.$describe(), 'HAS_PARENT');
    }
    if (new Set(children).size < children.length)
      fail('INVALID_ARGUMENT', subject, 'a node is among the children twice.');
    super();
    this.$columns = columns ?? (direction === 'row' ? Infinity : 1);
    this.$gap = gap;
    this.$padding = padding;
    this.$align = ALIGNMENTS.indexOf(align) / 2;
    this.setAnchorPoint(0.5, 0.5);
    this.setCascadeOpacityEnabled(true);
    for (const child of children) this.addChild(child);
    this.layOut();
  }

  /** Places the children now, in order of local z and then as they were added. It costs time for each child. */
  layOut(): void {
    this.sortAllChildren();
    const { children, $gap: gap, $padding: padding, $align: align } = this;
    this.$stale = false;
    this.$placed = children;
    this.$sizes = new Float64Array(children.length * 2);
    const shown = children.filter((child, i) => {
      // Labels and layouts catch up when they are asked their size.
      child.getContentSize();
      this.$noteSize(i);
      return child.isVisible() && !isRing(child);
    });
    const boxes = shown.map((child) => child.getBoundingBox());
    const columns = Math.min(this.$columns, shown.length);
    const widths: number[] = [];
    const heights: number[] = [];
    boxes.forEach(({ width, height }, i) => {
      const [column, row] = [i % columns, Math.floor(i / columns)];
      widths[column] = Math.max(widths[column] ?? 0, width);
      heights[row] = Math.max(heights[row] ?? 0, height);
    });
    const total = (lengths: number[]): number =>
      lengths.reduce((sum, length, i) => sum + length + (i && gap), 2 * padding);
    const alignDown = this.$columns === Infinity ? align : 0.5;
    let left = padding;
    let top = total(heights) - padding;
    shown.forEach((child, i) => {
      const box = boxes[i]!;
      const [width, height] = [widths[i % columns]!, heights[Math.floor(i / columns)]!];
      const x = left + (width - box.width) * align;
      const y = top - box.height - (height - box.height) * alignDown;
      // A child that is in place already is left asleep.
      if (Math.abs(x - box.x) + Math.abs(y - box.y) > 1e-9)
        child.setPosition(child.x + x - box.x, child.y + y - box.y);
      left += width + gap;
      if ((i + 1) % columns) return;
      left = padding;
      top -= height + gap;
    });
    const before = this.getContentSize();
    if (before.width === total(widths) && before.height === total(heights)) return;
    this.setContentSize(total(widths), total(heights));
    if (this.parent instanceof Layout) this.parent.$spoil();
  }

  override addChild<T extends Node>(child: T, localZOrder?: number, tagOrName?: number | string): T {
    this.$spoil();
    return super.addChild(child, localZOrder, tagOrName);
  }

  override removeChild(child: Node, cleanup: boolean = true): void {
    this.$spoil();
    super.removeChild(child, cleanup);
  }

  override removeAllChildren(cleanup: boolean = true): void {
    this.$spoil();
    super.removeAllChildren(cleanup);
  }

  /** @internal */
  override $refreshSize(): void {
    this.$catchUp();
  }

  /** @internal */
  override $entered(stage: Stage): void {
    watchOf(stage).add(this);
    this.$cursor = 0;
    this.$check(Infinity);
  }

  /** @internal */
  override $exited(stage: Stage): void {
    watchOf(stage).remove(this);
  }

  /** @internal */
  $catchUp(): void {
    if (this.$stale) this.layOut();
  }

  /** @internal Looks for changes in the next few children. Returns how much of `budget` is left: 0 unless it finished. */
  $check(budget: number): number {
    let changed = this.$stale || hasFlag(this, DISORDERED) || this.children !== this.$placed;
    for (; !changed && budget && this.$cursor < this.$placed.length; budget--)
      changed = this.$noteSize(this.$cursor++);
    if (changed) this.$spoil();
    if (!changed && this.$cursor < this.$placed.length) return 0;
    this.$cursor = 0;
    return Math.max(budget - 1, 1);
  }

  /** @internal Says whether a child's size differs from the one noted before. */
  private $noteSize(index: number): boolean {
    const child = this.$placed[index]!;
    const sizes = this.$sizes;
    const width = hasFlag(child, HIDDEN) ? -Infinity : getNumber(child, WIDTH) * getNumber(child, SCALE_X);
    const height = getNumber(child, HEIGHT) * getNumber(child, SCALE_Y);
    const changed = width !== sizes[index * 2] || height !== sizes[index * 2 + 1];
    sizes[index * 2] = width;
    sizes[index * 2 + 1] = height;
    return changed;
  }

  /** @internal */
  private $spoil(): void {
    this.$stale = true;
    if (this.$context) watchOf(this.$context.stage).stale.add(this);
  }
}
