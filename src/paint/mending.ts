// How a cached node's picture is mended where tiles in it have changed. The first tile layer brings the code, so other
// games do not carry it.
import type { Placement } from '../draw/placement.js';
import type { Point, Rect } from '../geometry.js';
import type { Easel } from './kind.js';
import type { Shelf } from './pixel-cache.js';

/** In pixels: the side of the tiles of a large picture. Small ones spread the work of scrolling over more frames. */
export const PIECE = 256;
/** A tile's key on the picture's shelf is its row times this, plus its column. */
export const PIECES_A_ROW = 2 ** 20;

/** What mending needs to know of a picture. render/cached-groups.ts describes the fields. */
export interface Mendable {
  readonly shelf: Shelf;
  readonly drawn: Placement;
  readonly box: Rect;
  readonly shift: Point;
  readonly tiled: boolean;
  readonly watched: Map<number, number>;
  version: number;
}

export interface Keeper extends Easel {
  /** Where the boxes that are given to `damage` are placed by. */
  readonly at: Placement;
  readonly cachedGroups: { pictureOf(node: object): Mendable };
}

/** As `Easel.findChanges`, for a cached node's record. What it does not give as damage is then up to date. */
export type Mend = (easel: Keeper, record: number, area: Rect, damage: (box: Rect) => void) => boolean;

export let mend: Mend | undefined;

export function setMend(brought: Mend): void {
  mend = brought;
}
