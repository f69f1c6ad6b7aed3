// The pages of some of a layer's tiles, at every level: finding them, and bringing them up to date.
import { BLOCK_MASK, blockOrigin } from '../../assets/maps/cells.js';
import { currentStamp } from '../../draw/stamp.js';
import type { Rect } from '../../geometry.js';
import * as cache from '../../paint/pixel-cache.js';
import type { LayerPainter, TileTest } from '../layer-painter.js';
import { firstDepth, Level, pageKey } from './level.js';
import type { Pace } from './pace.js';
import { Page } from './page.js';
import { Patch } from './patch.js';
import { Swatches } from './swatches.js';

/** In bytes. */
const SWATCH_OVERHEAD = 300;

export const patch = /* @__PURE__ */ new Patch();

/** How pressing a page is. */
export const AHEAD = 0;
export const IN_VIEW = 1;
export const AT_ONCE = 2;

export class Pages {
  private readonly painter: LayerPainter;
  private readonly only: TileTest | undefined;
  private readonly swatches = cache.shelfOf(this);
  /** By depth, and for the art's density when they were made. */
  private levels: Level[] = [];
  private density = 0;
  private first = 0;

  constructor(painter: LayerPainter, only: TileTest | undefined) {
    this.painter = painter;
    this.only = only;
  }

  /** Undefined if there is none so fine. */
  level(depth: number): Level | undefined {
    const { grid, density } = this.painter;
    if (density !== this.density) {
      this.levels = [];
      this.density = density;
      this.first = firstDepth(grid, density);
    }
    return depth < this.first ? undefined : (this.levels[depth] ??= new Level(grid, density, depth));
  }

  /** A page that is kept and has missed no edit, to stand in for another. */
  spare(level: Level | undefined, column: number, row: number): Page | undefined {
    const page = level && cache.find<Page>(level.pages, pageKey(column, row));
    if (page) this.noteEdits(level, page);
    return page?.isReady && !page.staleCount ? page : undefined;
  }

  /** Paints as much of a page as the pace allows. Undefined if it has not been begun. Throws for an unreadable image. */
  get(level: Level, column: number, row: number, pace: Pace, need: number): Page | undefined {
    const { painter } = this;
    const page =
      cache.find<Page>(level.pages, pageKey(column, row)) ?? this.add(level, column, row, pace, need);
    if (!page) return undefined;
    this.noteEdits(level, page);
    if (!level.isCatchingUp) {
      if (page.animations) page.spoilAnimated(painter.changes.tickedSince(page.tickedAt));
      page.tickedAt = currentStamp();
    }
    if (page.isReady && !page.staleCount) return page;
    if (page.finishedIn === pace.round && pace.isSliced && need !== AT_ONCE) return page;
    while (page.staleCount) {
      if (!mayWork(pace, need)) return page;
      if (page.aimAtStale(level, patch)) patch.paint(painter, level, this.swatchesFor(level), this.only);
      page.store(level, patch);
    }
    page.finish(pace.round);
    return page;
  }

  private add(level: Level, column: number, row: number, pace: Pace, need: number): Page | undefined {
    if (!mayWork(pace, need)) return undefined;
    const { painter } = this;
    const { blocks } = painter.cells;
    const page = new Page(level, column, row);
    const ink = painter.ink;
    page.fit(level, ink);
    if (cache.makeRoom(page.weight)) cache.keep(level.pages, pageKey(column, row), page, page.weight);
    else if (pace.isSliced && need !== AT_ONCE) return undefined;
    page.editedAt = painter.changes.editedAt;
    page.readAt = painter.revision;
    if (level.isCatchingUp) page.tickedAt = level.tick;
    // From very far, most of an infinite map is nothing.
    if (page.patchCount <= Math.max(blocks.size, 16)) page.spoil(level, ink);
    else for (const key of blocks.keys()) page.spoil(level, inkOfBlock(painter, key));
    return page;
  }

  private noteEdits(level: Level, page: Page): void {
    const { painter } = this;
    if (page.editedAt !== painter.changes.editedAt) {
      page.fit(level, painter.ink);
      for (const box of painter.changes.editedSince(page.editedAt)) page.spoil(level, box);
      page.editedAt = painter.changes.editedAt;
    }
    if (page.readAt !== painter.revision) page.spoil(level, painter.ink);
    page.readAt = painter.revision;
  }

  private swatchesFor({ across, down, isStill, tick }: Level): Swatches {
    const { kinds, reach, revision } = this.painter;
    const key = (across.texels * 512 + down.texels) * 2 + +isStill;
    let swatches = cache.find<Swatches>(this.swatches, key);
    if (swatches?.readAt !== revision) {
      if (swatches) cache.evict(swatches);
      const texels = (reach.width * across.paintedScale + 1) * (reach.height * down.paintedScale + 1);
      const bytes = Math.ceil(kinds.length * (texels * 4 + SWATCH_OVERHEAD));
      swatches = new Swatches();
      swatches.readAt = revision;
      // Nothing can be painted without them, so they may go over the budget.
      cache.makeRoom(bytes);
      cache.keep(this.swatches, key, swatches, bytes);
    }
    if (!isStill && swatches.listedAt !== tick) swatches.forgetFrames();
    swatches.listedAt = tick;
    return swatches;
  }
}

function inkOfBlock(painter: LayerPainter, key: number): Rect {
  const { column, row } = blockOrigin(key);
  return painter.inkOfCells(column, row, column + BLOCK_MASK, row + BLOCK_MASK);
}

function mayWork(pace: Pace, need: number): boolean {
  return need === AT_ONCE || (need === IN_VIEW ? pace.mayWork() : pace.mayWorkAhead());
}
