// Draws a layer from afar as a few pages, so that it costs by the pixel and not by the tile. While a page is still being
// painted, a coarser or finer one stands in for it, or else a sketch.
import { copyBox, cutBox, newBox } from '../../draw/boxes.js';
import type { QuadSource, QuadWriter } from '../../draw/content.js';
import type { Placement } from '../../draw/placement.js';
import { currentStamp, isLater, NO_STAMP } from '../../draw/stamp.js';
import type { Rect } from '../../geometry.js';
import type { Easel } from '../../paint/kind.js';
import { drawQuads } from '../../paint/kinds.js';
import { Assembly, drawAssembled } from '../assembled.js';
import type { LayerPainter, TileTest } from '../layer-painter.js';
import { pageKey, type Level } from './level.js';
import { paceOf, SHARPEST, type Pace, type Shown } from './pace.js';
import { boxOf, type Page } from './page.js';
import { AHEAD, AT_ONCE, IN_VIEW, Pages, patch } from './pages.js';

/** In texels: how far outside the view pages are made ahead, and how far filtering spreads a change. */
const LEAD = 32;
const SPREAD = 2;
/** A large snapshot's pages do not all fit in the cache, so they are drawn in batches. */
const MOST_AT_ONCE = 128;

/** The pages of a level that reach into a box. */
class Span {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;

  set({ across, down }: Level, { x, y, width, height }: Rect): this {
    this.left = Math.floor((x * across.scale) / across.page) | 0;
    this.top = Math.floor((-(y + height) * down.scale) / down.page) | 0;
    this.right = Math.ceil(((x + width) * across.scale) / across.page) | 0;
    this.bottom = Math.ceil((-y * down.scale) / down.page) | 0;
    return this;
  }

  has(column: number, row: number): boolean {
    return column >= this.left && column < this.right && row >= this.top && row < this.bottom;
  }
}

/** The pages that are about to be drawn. */
class Chosen implements QuadSource {
  readonly seamless = true;
  count = 0;
  private readonly pages: (Page | undefined)[] = [];
  private readonly levels: (Level | undefined)[] = [];

  add(level: Level, page: Page): void {
    if (!page.picture) return;
    this.levels[this.count] = level;
    this.pages[this.count++] = page;
  }

  write(out: QuadWriter, at: Placement): void {
    for (let i = 0; i < this.count; i++) {
      const box = boxOf(this.levels[i]!, this.pages[i]!);
      // A coarse texel would reach outside the ink.
      if (cutBox(box, at.ink)) out.add(this.pages[i]!.picture!, box);
    }
  }

  /** How much of a box they cover. */
  areaIn(view: Rect): number {
    let area = 0;
    for (let i = 0; i < this.count; i++) {
      const box = boxOf(this.levels[i]!, this.pages[i]!);
      if (cutBox(box, view)) area += box.width * box.height;
    }
    return area;
  }

  publish(): void {
    for (let i = 0; i < this.count; i++) this.pages[i]!.publish();
  }

  clear(): void {
    while (this.count) this.pages[--this.count] = this.levels[this.count] = undefined;
  }
}

const chosen = /* @__PURE__ */ new Chosen();
const inView = /* @__PURE__ */ new Span();
const nearView = /* @__PURE__ */ new Span();
const finerInView = /* @__PURE__ */ new Span();
const view = /* @__PURE__ */ newBox();
const wider = /* @__PURE__ */ newBox();
const how = /* @__PURE__ */ new Assembly();
/** The pages that one coarser page covers, in reading order. */
const four: (Page | undefined)[] = [undefined, undefined, undefined, undefined];

export class Overview implements Shown {
  refinedAt = currentStamp();
  isUnfinished = false;
  /** Picks its tiles, unless it has them all. */
  readonly only: TileTest | undefined;
  private readonly painter: LayerPainter;
  private readonly pages: Pages;
  /** As it was last drawn. */
  private sharpness = SHARPEST;
  /** The stamp of the textures when one of them could not be read. */
  private failedAt = NO_STAMP;
  /** Whether the present drawing may use sketches, and whether it lacks a page for want of one. */
  private maySketch = false;
  private hasHole = false;
  /** Whether it has met a page whose animated tiles are behind. */
  private lags = false;

  constructor(painter: LayerPainter, only?: TileTest) {
    this.painter = painter;
    this.only = only;
    this.pages = new Pages(painter, only);
  }

  /** Pages are made from pixels, so those must be readable, and hold still. */
  get isPossible(): boolean {
    const { textures, revision } = this.painter;
    for (let i = 0; i < textures.length; i++) if (textures[i].live) return false;
    return this.failedAt !== revision;
  }

  /**
   * False if it drew nothing, and the tiles have to be drawn.
   * @param maySketch - Whether the tiles are too many for that to be a better stand-in than a sketch.
   */
  draw(at: Placement, easel: Easel, maySketch: boolean): boolean {
    if (!findView(at)) return true;
    const pace = paceOf(easel);
    const { inside } = easel.frame;
    this.sharpness = pace.sharpness;
    this.maySketch = maySketch;
    this.hasHole = this.lags = false;
    pace.note(this);
    pace.isWhole ||= at.area.width >= inside.width && at.area.height >= inside.height;
    const level = this.levelFor(at);
    const { tickedAt } = this.painter.changes;
    level.isCatchingUp &&= pace.isSliced;
    if (!level.isCatchingUp) level.tick = tickedAt;
    this.findSpans(level, at);
    try {
      for (let row = nearView.top >> 1; row * 2 < nearView.bottom; row++) {
        if (!this.chooseRow(level, row, pace)) return false;
        if (chosen.count > MOST_AT_ONCE && at.upright && !pace.isSliced) drawChosen(level, at, easel, pace);
      }
      level.isCatchingUp = this.lags;
      this.isUnfinished ||= level.tick !== tickedAt;
      if (!this.hasHole) drawChosen(level, at, easel, pace);
      return !this.hasHole;
    } finally {
      chosen.clear();
      for (let i = 0; i < 4; i++) four[i] = undefined;
    }
  }

  /** Gives boxes around what would now be drawn otherwise than when a stamp was current. */
  findChanges(at: Placement, since: number, damage: (box: Rect) => void): void {
    const { painter } = this;
    if (!findView(at)) return;
    if (isLater(this.refinedAt, since)) return damage(view);
    const level = this.levelFor(at);
    const spread = (box: Rect): void => damage(widen(box, level, SPREAD));
    if (isLater(painter.changes.editedAt, since)) painter.changes.editedSince(since).forEach(spread);
    const bits = level.isStill ? 0 : painter.changes.tickedSince(since);
    if (!bits) return;
    const { left, top, right, bottom } = inView.set(level, view);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const page = level.pages.entries.get(pageKey(column, row)) as Page | undefined;
        if (!page?.isReady) return damage(view);
        page.findAnimated(level, bits, patch, spread);
      }
    }
  }

  private levelFor({ a, b, c, d }: Placement): Level {
    const most = Math.sqrt(Math.abs(a * d - b * c)) * this.sharpness;
    for (let depth = 0; ; depth++) {
      const level = this.pages.level(depth);
      if (level && (level.scale <= most || level.isLast)) return level;
    }
  }

  private findSpans(level: Level, at: Placement): void {
    const finer = this.pages.level(level.depth - 1);
    if (finer) finerInView.set(finer, view);
    inView.set(level, view);
    cutBox(widen(view, level, LEAD), at.ink);
    nearView.set(level, wider);
  }

  /** For a row of the next coarser level. False if an image cannot be read. */
  private chooseRow(level: Level, row: number, pace: Pace): boolean {
    try {
      for (let column = nearView.left >> 1; column * 2 < nearView.right; column++)
        this.chooseFour(level, column, row, pace);
      return true;
    } catch {
      // It is from another origin. Any other fault shows again when the tiles are drawn.
      this.failedAt = this.painter.revision;
      return false;
    }
  }

  private chooseFour(level: Level, outerColumn: number, outerRow: number, pace: Pace): void {
    const { pages } = this;
    let isComplete = true;
    for (let i = 0; i < 4; i++) {
      const column = outerColumn * 2 + (i & 1);
      const row = outerRow * 2 + (i >> 1);
      const isInView = inView.has(column, row);
      const isWanted = isInView || (pace.isSliced && nearView.has(column, row));
      const page = isWanted ? pages.get(level, column, row, pace, isInView ? IN_VIEW : AHEAD) : undefined;
      four[i] = page?.isReady ? page : undefined;
      if (isInView && !four[i]) isComplete = false;
      if (isInView && (!four[i] || page!.staleCount)) this.isUnfinished = true;
      if (isInView && four[i]?.staleCount && page!.animations) this.lags = true;
    }
    const coarser = isComplete || level.isLast ? undefined : pages.level(level.depth + 1);
    const whole = pages.spare(coarser, outerColumn, outerRow);
    if (whole) return chosen.add(coarser!, whole);
    for (let i = 0; i < 4; i++) {
      const column = outerColumn * 2 + (i & 1);
      const row = outerRow * 2 + (i >> 1);
      // One that is still out of view is drawn too, so that back ends do not take a whole row of them in one frame.
      if (four[i]) chosen.add(level, four[i]!);
      else if (inView.has(column, row)) this.chooseStandIn(level, column, row, pace);
    }
  }

  private chooseStandIn(level: Level, outerColumn: number, outerRow: number, pace: Pace): void {
    const { pages } = this;
    const finer = pages.level(level.depth - 1);
    let hasFiner = false;
    for (let i = 0; i < 4; i++)
      hasFiner ||= !!pages.spare(finer, outerColumn * 2 + (i & 1), outerRow * 2 + (i >> 1));
    if (!hasFiner) return this.chooseSketch(level, outerColumn, outerRow, pace);
    for (let i = 0; i < 4; i++) {
      const column = outerColumn * 2 + (i & 1);
      const row = outerRow * 2 + (i >> 1);
      if (!finerInView.has(column, row)) continue;
      const page = pages.spare(finer, column, row);
      if (page) chosen.add(finer!, page);
      else this.chooseSketch(finer!, column, row, pace);
    }
  }

  private chooseSketch({ sketch }: Level, column: number, row: number, pace: Pace): void {
    const { pages } = this;
    if (this.maySketch) return chosen.add(sketch!, pages.get(sketch!, column, row, pace, AT_ONCE)!);
    // The tiles stand in for now. A camera that zooms on would otherwise need every layer's sketches in one frame.
    this.hasHole = true;
    if (!pages.spare(sketch!, column, row) && pace.maySketchAhead(this))
      pages.get(sketch!, column, row, pace, AT_ONCE);
  }
}

/** Sets `view`. False if it is empty. */
function findView(at: Placement): boolean {
  copyBox(view, at.view);
  return cutBox(view, at.ink);
}

/** Sets `wider` to a box with a margin of texels. */
function widen({ x, y, width, height }: Rect, { across, down }: Level, texels: number): Rect {
  wider.x = x - texels / across.scale;
  wider.y = y - texels / down.scale;
  wider.width = width + (2 * texels) / across.scale;
  wider.height = height + (2 * texels) / down.scale;
  return wider;
}

function drawChosen({ across, down, isCatchingUp }: Level, at: Placement, easel: Easel, pace: Pace): void {
  if (!isCatchingUp) chosen.publish();
  pace.covered += Math.round(chosen.areaIn(view) * Math.abs(at.a * at.d - at.b * at.c));
  how.scaleX = across.scale;
  how.scaleY = down.scale;
  if (chosen.count && (at.upright || !drawAssembled(chosen, at, easel, how)))
    drawQuads(easel.backend, chosen, at);
  chosen.clear();
}
