// One level of detail: a grid of texels over a layer, cut into pages. It counts right and down from the layer's origin.
// Cells lie a whole number of steps apart, and a step is a whole number of texels, so a tile looks the same in any cell.
import { shelfOf } from '../../paint/pixel-cache.js';
import type { Grid } from '../grid.js';

/** In texels: the most that a page's side can be, and the side of the patches that it is painted in. */
const PAGE = 256;
export const PATCH = 64;

/** A level along one axis. */
export class Axis {
  /** The steps to the bottom left of line 0's unshifted cell 0, and the units that are left over. */
  readonly start: number;
  readonly rest: number;
  /** As they are painted: the texels to a step, and to a unit. */
  readonly texels: number;
  readonly paintedScale: number;
  /** Where a step is less than a texel, what was painted is halved this often. */
  readonly halvings: number;
  /** A sketch saves that work. It paints only one cell in this many. */
  readonly every: number;
  /** In a page's texels: how many lie along a unit, a page and a patch. */
  readonly scale: number;
  readonly page: number;
  readonly patch: number;

  constructor(step: number, corner: number, density: number, depth: number, blur: number) {
    const steps = 2 ** (Math.floor(Math.log2(PAGE / Math.ceil(step * density))) + depth);
    const halvings = Math.max(Math.log2((steps << blur) / PAGE), 0) | 0;
    this.start = Math.floor(corner / step + 1e-9) | 0;
    this.rest = corner - this.start * step;
    this.texels = Math.ceil((step * density) / 2 ** (depth + blur)) | 0;
    this.paintedScale = this.texels / step;
    this.halvings = blur ? 0 : halvings;
    this.every = blur ? 1 << halvings : 1;
    this.scale = this.paintedScale / 2 ** halvings;
    this.page = (steps * this.texels) >> halvings;
    this.patch = PATCH >> this.halvings;
  }
}

export class Level {
  /** How often the art is halved. A page covers four of the level before. */
  readonly depth: number;
  readonly across: Axis;
  readonly down: Axis;
  /** Texels to a unit. */
  readonly scale: number;
  /** Whether a cell is too small for its animation to be seen. */
  readonly isStill: boolean;
  readonly pages = shelfOf(this);
  /** Quick, blurred pictures of the same pages. A sketch has none. */
  readonly sketch: Level | null;
  /**
   * Whether pages in view are still being painted for the animations' frames as of the stamp `tick`. Meanwhile they all
   * keep showing the frames before, or a sea would change block by block.
   */
  isCatchingUp = false;
  tick = 0;

  constructor(grid: Grid, density: number, depth: number, blur: number = 0) {
    const { origin, cellHeight, lineHeight } = grid;
    this.depth = depth;
    this.across = new Axis(stepOf(grid), origin.x, density, depth, blur);
    this.down = new Axis(lineHeight, cellHeight - origin.y, density, depth, blur);
    this.scale = Math.sqrt(this.across.scale * this.down.scale);
    this.isStill = blur > 0 || this.across.texels * this.down.texels === 1;
    this.sketch = blur ? null : new Level(grid, density, depth, this.across.texels > 4 ? 2 : 3);
  }

  /** Whether a patch comes down to one texel, so that there is no coarser level. */
  get isLast(): boolean {
    return this.across.patch === 1 || this.down.patch === 1;
  }
}

/** The depth of the finest level whose pages hold a whole step. */
export function firstDepth(grid: Grid, density: number): number {
  return Math.max(Math.ceil(Math.log2((Math.max(stepOf(grid), grid.lineHeight) * density) / PAGE)), 0);
}

/** Lines that interlock are shifted by half a cell. */
export function stepOf({ isSquare, pitch }: Grid): number {
  return isSquare ? pitch : pitch / 2;
}

/** A number of its own for each page, which is small near the origin. */
export function pageKey(column: number, row: number): number {
  const across = column < 0 ? ~column * 2 + 1 : column * 2;
  const down = row < 0 ? ~row * 2 + 1 : row * 2;
  return ((across + down) * (across + down + 1)) / 2 + down;
}
