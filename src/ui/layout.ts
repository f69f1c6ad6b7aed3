import { DISORDERED, HEIGHT, WIDTH } from '../../assembly/layout.js';
import { fail, notNegative, positive, reject, wholeNumber } from '../checks.js';
import { checkKeys } from '../option-keys.js';
import { checkNode } from '../scene/arguments.js';
import { getNumber, hasFlag, parentOf, watchEdits } from '../scene/fields.js';
import { isNotPart, WATCHED } from '../scene/life.js';
import { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { Cell } from './layout-cell.js';
import { checkBoolean, isLoose } from './skin.js';
import { widgetsOf } from './stage-widgets.js';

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
  /** Gives each child the room it would take unscaled and unturned, so that it can pop in or swell and move no other. */
  ignoreScale?: boolean;
  /** Added at once, in this order. */
  children?: readonly Node[];
}

const cells = /* @__PURE__ */ new WeakMap<Node, Cell>();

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
  /** @internal */
  private readonly $ignoresScale: boolean;
  /** @internal The children as they were last placed. */
  private $placed: readonly Node[] | undefined;
  /** @internal Those that have been edited since they were last compared with their cells. */
  private readonly $edited: Node[] = [];
  /** @internal Whether it or a child has been edited. If so, its parent has been told, and so has its stage. */
  private $stale = false;
  /** @internal */
  private $placing = false;

  constructor(options: LayoutOptions = {}) {
    const subject = 'new Layout';
    checkKeys(subject, 'the options', options, [
      'direction',
      'columns',
      'gap',
      'padding',
      'align',
      'ignoreScale',
      'children',
    ]);
    const { direction = 'column', columns, gap = 0, padding = 0, align = 'center', children = [] } = options;
    if (direction !== 'column' && direction !== 'row')
      reject(subject, 'direction', '"column" or "row"', direction);
    if (!ALIGNMENTS.includes(align)) reject(subject, 'align', `one of ${ALIGNMENTS.join(', ')}`, align);
    if (columns !== undefined) positive(subject, 'columns', wholeNumber(subject, 'columns', columns));
    checkBoolean(subject, 'ignoreScale', options.ignoreScale ?? false);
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
    this.$ignoresScale = options.ignoreScale ?? false;
    this.setAnchorPoint(0.5, 0.5);
    this.setCascadeOpacityEnabled(true);
    this.setCascadeColorEnabled(true);
    for (const child of children) this.addChild(child);
    watchEdits(noteEdit as Parameters<typeof watchEdits>[0]);
    this.$life |= WATCHED;
    this.layOut();
  }

  /** Places the children now, in order of local z and then as they were added. It costs time for each child. */
  layOut(): void {
    this.$placed = undefined;
    this.$stale = true;
    this.$refreshSize();
  }

  /** @internal Catches up with the edits. Only the children that were edited are measured. */
  override $refreshSize(): void {
    if (!this.$stale || this.$placing) return;
    let changed = hasFlag(this, DISORDERED) || this.children !== this.$placed;
    for (let child; (child = this.$edited.pop());) {
      const cell = cells.get(child);
      if (!cell || child.isDestroyed()) continue;
      child.$refreshSize();
      cell.isListed = false;
      changed ||= cell.hasResized(child);
    }
    if (changed) {
      this.$placing = true;
      try {
        this.$place();
      } finally {
        this.$placing = false;
      }
    }
    this.$stale = false;
  }

  /** @internal */
  override $entered(stage: Stage): void {
    if (this.$stale) widgetsOf(stage.$context).staleLayouts.push(this);
  }

  /** @internal Says whether that is news. Its own placing is not. */
  $spoil(child?: Node): boolean {
    if (this.$placing) return false;
    const cell = child && cells.get(child);
    if (cell && !cell.isListed) this.$edited.push(child);
    if (cell) cell.isListed = cell.isDoubtful = true;
    if (this.$stale) return false;
    this.$stale = true;
    if (this.$context) widgetsOf(this.$context).staleLayouts.push(this);
    return true;
  }

  /** @internal */
  private $place(): void {
    this.sortAllChildren();
    const { children, $gap: gap, $padding: padding, $align: align } = this;
    this.$placed = children;
    const shown: Node[] = [];
    const boxes: Cell[] = [];
    for (const child of children) {
      const cell = this.$cellOf(child);
      if (cell.isShown) boxes[shown.push(child) - 1] = cell;
    }
    const columns = Math.min(this.$columns, shown.length);
    const widths = new Float64Array(columns);
    const heights = new Float64Array(columns && Math.ceil(shown.length / columns));
    boxes.forEach(({ width, height }, i) => {
      const row = Math.floor(i / columns);
      widths[i % columns] = Math.max(widths[i % columns]!, width);
      heights[row] = Math.max(heights[row]!, height);
    });
    const total = (lengths: Float64Array): number =>
      lengths.reduce((sum, length, i) => sum + length + (i && gap), 2 * padding);
    const [allAcross, allDown] = [total(widths), total(heights)];
    const alignDown = this.$columns === Infinity ? align : 0.5;
    let left = padding;
    let top = allDown - padding;
    shown.forEach((child, i) => {
      const box = boxes[i]!;
      const width = widths[i % columns]!;
      const height = heights[Math.floor(i / columns)]!;
      const x = left + (width - box.width) * align - box.x;
      const y = top - box.height - (height - box.height) * alignDown - box.y;
      // A child that is in place already is left asleep.
      if (Math.abs(x - child.x) + Math.abs(y - child.y) > 1e-9) child.setPosition(x, y);
      left += width + gap;
      if ((i + 1) % columns) return;
      left = padding;
      top -= height + gap;
    });
    if (getNumber(this, WIDTH) !== allAcross || getNumber(this, HEIGHT) !== allDown)
      this.setContentSize(allAcross, allDown);
  }

  /** @internal */
  private $cellOf(child: Node): Cell {
    let cell = cells.get(child);
    if (cell?.ignoresScale !== this.$ignoresScale) cells.set(child, (cell = new Cell(this.$ignoresScale)));
    child.$life |= WATCHED;
    if (cell.isDoubtful) cell.measure(child);
    cell.isListed = false;
    return cell;
  }

  /** @internal */
  get $isPlacing(): boolean {
    return this.$placing;
  }
}

/** A layout's size follows from its children's, so the news goes up for as long as the parents are layouts. */
function noteEdit(edited: Node): void {
  for (let node = edited; ;) {
    const parent = parentOf(node);
    const layout = parent instanceof Layout && isNotPart(node) ? parent : undefined;
    if (layout?.$isPlacing) return;
    if (node === edited && node instanceof Layout) node.$spoil();
    if (!layout) return forget(node);
    if (!layout.$spoil(node)) return;
    node = layout;
  }
}

function forget(node: Node): void {
  cells.delete(node);
  if (!(node instanceof Layout)) node.$life &= ~WATCHED;
}
