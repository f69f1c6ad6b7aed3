// What a node can show, as data. Nodes describe themselves with these, and any back end can draw them.
// Coordinates are in the node's own space, with y up.
import type { AffineTransform, Point, Rect, Size } from '../geometry.js';
import type { Described, Easel, Kind } from '../paint/kind.js';
import type { Contours } from './contours.js';
import type { Edges } from './edges.js';
import type { Picture, PixelSource } from './picture.js';
import type { Placement } from './placement.js';

export interface QuadSource {
  /**
   * True if the quads meet edge to edge. Their edges then snap to pixels, and when the node is turned they are put
   * together upright first, so that no seam shows.
   */
  readonly seamless: boolean;
  /** Adds the quads, back to front. It may leave out those that miss `at.view`. */
  write(out: QuadWriter, at: Placement): void;
}

/** Many pictures from one node: glyphs, particles, slices and tiles. Its kind is QUADS. */
export interface Quads extends Described, QuadSource {
  readonly textures: readonly PixelSource[];
}

// How a picture lies in its box. The diagonal flip, which swaps its x and y, comes first.
export const FLIP_X = 1;
export const FLIP_Y = 2;
export const FLIP_DIAGONAL = 4;

/** Shapes come as objects, which can be reused, because passing fractions would make garbage. */
export interface QuadWriter {
  /** Stretches a picture over a box. `flips` is any sum of the three above. */
  add(picture: Picture, box: Rect, flips?: number): void;
  /** Adds the row's first tile, and may go on through empty cells and tiles like it. Returns how many cells it took. */
  addRow(row: Row): number;
  /** The matrix takes the unit square, measured down from the picture's top left, to the node's space. */
  addMapped(picture: Picture, matrix: AffineTransform): void;
  /**
   * Adds quads that are already in device space, trimmed and coloured, as assembly/raster/layout.ts has commands.
   * A back end that pays for each colour may round channels to `colorLevels` levels.
   */
  addCommands(picture: Picture, words: Int32Array, first: number, count: number, colorLevels: number): void;
}

/** Evenly spaced cells along a level line. The first holds a plain tile. */
export interface Row {
  /** Each is an index into `tiles`, or 0 if it is empty. Any other number stands for a tile that is not plain. */
  cells: Int32Array;
  /** Where the row starts in `cells`, how far on each next cell is, and how many there are. */
  first: number;
  stride: number;
  count: number;
  readonly tiles: readonly (RowTile | undefined)[];
  /** The bottom left of the first cell. */
  x: number;
  y: number;
  /** From one cell to the next. It is negative in a row that runs leftward. */
  pitch: number;
}

/** A plain tile is its picture, at this size, on the bottom left of its cell. */
export interface RowTile {
  readonly $isPlain: boolean;
  readonly $picture: Picture;
  readonly $width: number;
  readonly $height: number;
}

/** One picture, repeated across the content box. Its kind is TILING. */
export interface Tiling extends Described {
  readonly kind: TilingKind;
  /** Its trim, which does not overflow, places it in the tile. */
  readonly picture: Picture;
  /** The size of a tile, which is never 0. A side is negative where the whole tiling is mirrored within the box. */
  readonly tile: Size;
  /** How far the tiles are moved right and up from the bottom left, before any mirroring. */
  readonly offset: Point;
}

/** It brings what the canvas back ends draw a tiling with, so that a game with none does not carry that. */
export interface TilingKind extends Kind<Tiling> {
  /** Returns what `use` does, or true if none of the tiling is in view. */
  withQuad<T>(
    content: Tiling,
    at: Placement,
    use: (quad: TiledQuad, at: Placement, to: T) => boolean,
    to: T,
  ): boolean;
  fill(quad: TiledQuad, at: Placement, target: PatternTarget): boolean;
}

/** The part of a tiling that is in view. */
export interface TiledQuad {
  picture: Picture;
  /** The size of a tile in texels, and where the picture lies in it. */
  readonly frame: Rect;
  /** 1 if tiles repeat across, plus 2 if they repeat down. */
  repeats: number;
  /** What the unit square shows, in tiles, measured down from the top left of one. */
  readonly window: Rect;
  /** From the unit square to device pixels. */
  readonly matrix: AffineTransform;
}

/** A canvas that keeps track of its own state. */
export interface PatternTarget {
  readonly context: CanvasRenderingContext2D;
  place(at: Placement): void;
  smooth(smoothing: boolean): void;
}

/** The part of a canvas that vectors draw with. */
export type Pen = CanvasRenderingContext2D;

/** What is drawn by a canvas's own calls, and so is sharp at any scale. */
export interface Painting {
  /**
   * Runs between save and restore, with the transform, opacity and blend mode set. It multiplies its colours by
   * `at.color`, and may leave out what misses `at.view`.
   */
  paint(pen: Pen, at: Placement): void;
}

/** Text and shapes. Their kind is VECTOR, which fades each as one picture. */
export interface Vector extends Described, Painting {
  /** Vectors with equal signatures, at equal content sizes, paint the same and share their pictures. */
  readonly signature?: string;
  /** True if no part of it paints over another. */
  readonly flat?: boolean;
  /** For text: the y of its first baseline. That lies on whole pixels while it is upright, so it is always sharp. */
  readonly baseline?: number;
  /** True if most of its box is clear, as a stroke's is. */
  readonly isSparse?: boolean;
  /** Marks all that it paints, where that is less than its box. */
  markInk?(marker: InkMarker, at: Placement): void;
  /** What `paint` would leave in a box of pixels, where that can be had more cheaply than by painting. */
  compose?(at: Placement, box: Rect): ImageData | undefined;
}

export interface InkMarker {
  /** @param reach - How far the ink reaches from the contours. Both are in the node's space. */
  markStroke(contours: Contours, reach: number): void;
  /** In pixels. */
  markBox(left: number, top: number, right: number, bottom: number): void;
}

/** What a node does to its whole subtree. */
export interface Group {
  readonly clip?: Clip;
  /** Asks for the compositor, whatever the stage's setting. */
  readonly batch?: boolean;
  /** Draws the records from a push to its pop, in place of the back end's own clipping. It does not throw. */
  paint?(easel: Easel, push: number, end: number): void;
}

export interface Clip {
  /** Filled by the even-odd rule. */
  readonly contours: Contours;
  /** Whether it keeps what is outside them. */
  readonly inverted: boolean;
  /** True if it is one rectangle. */
  readonly boxy: boolean;
  contains(x: number, y: number): boolean;
  /** The least box around the contours. Null if there are none. */
  bounds(): Rect | null;
  /** Always `edgesOf`. A clip brings it, so that a game with no clips does not carry it. */
  readonly edgesOf: (contours: Contours, toDevice: AffineTransform) => Edges;
}
