// What a tile layer, or a part of a y-sorted one, gives its node to show. Drawing it changes nothing, so any number of
// views can show it. Whoever keeps its pixels asks what has changed since.
import { NORMAL } from '../draw/blend.js';
import type { QuadSource, QuadWriter } from '../draw/content.js';
import { isSmoothed, type PixelSource } from '../draw/picture.js';
import type { Placement } from '../draw/placement.js';
import { isLater } from '../draw/stamp.js';
import type { AffineTransform, Rect } from '../geometry.js';
import type { Described, Easel, Kind } from '../paint/kind.js';
import { drawQuads } from '../paint/kinds.js';
import type { Node } from '../scene/node.js';
import { Overview } from './afar/overview.js';
import { Assembly, drawAssembled } from './assembled.js';
import { FLOOR, floorOf, OPAQUE_FLOOR } from './floors.js';
import type { LayerPainter, TileTest } from './layer-painter.js';
import { tilesIn, type PlacedTile } from './tiles-in.js';

// In device pixels to a pixel of the art.
/** From further away, small tiles are drawn from an overview. */
const FAR = 0.7;
/** From further away, putting tiles together at full size costs too much. */
const LEAST_ASSEMBLED = 0.5;

// In device pixels, for the side of a square as large as a cell.
/** Larger tiles are few enough to draw from any distance. */
const SMALL_CELL = 16;
/** An overview cannot go in front of what walks among y-sorted tiles, so those wait until that is hard to see. */
const TINY_CELL = 6;

/**
 * Up to this many times as far away as where an overview starts, the tiles stand in until it is ready. Any further, and
 * each would need a shrunk copy.
 */
const GRACE = 1.11;

const how = /* @__PURE__ */ new Assembly();

/** Some of a layer's tiles: those of one line, measured from its foot, or those that pass a test. */
abstract class Tiles implements Described, QuadSource {
  readonly kind: Kind<Tiles> = OWN_DRAWING;
  readonly seamless = true;
  readonly boxy: boolean;
  readonly textures: readonly PixelSource[];
  protected readonly painter: LayerPainter;
  protected readonly overview: Overview;
  protected readonly only: TileTest | undefined;
  protected readonly line: number | undefined;

  constructor(painter: LayerPainter, overview: Overview, only: TileTest | undefined, line?: number) {
    this.painter = painter;
    this.overview = overview;
    this.only = only;
    this.line = line;
    this.boxy = painter.boxy;
    this.textures = painter.textures;
  }

  write(out: QuadWriter, at: Placement): void {
    this.painter.write(out, at, this.line, this.only);
  }

  /** For `explainVisibility`. The area is in the space of the node that shows them. */
  tilesIn(area: Rect): Iterable<PlacedTile> {
    return tilesIn(this.painter, area, this.only, this.line);
  }

  abstract draw(at: Placement, easel: Easel): void;
}

const OWN_DRAWING: Kind<Tiles> = { draw: (tiles, at, easel) => tiles.draw(at, easel) };

/** Tiles that nothing is drawn among. */
export class Sheet extends Tiles {
  constructor(painter: LayerPainter, overview: Overview) {
    super(painter, overview, overview.only);
  }

  get changedAt(): number {
    return later(this.painter.changedAt, this.overview.refinedAt);
  }

  findChanges(at: Placement, since: number, damage: (box: Rect) => void): void {
    if (this.isFar(at, 1)) this.overview.findChanges(at, since, damage);
    else this.painter.findChanges(at, undefined, since, damage);
  }

  draw(at: Placement, easel: Easel): void {
    const { painter } = this;
    if (this.isFar(at, 1) && this.overview.draw(at, easel, this.isFar(at, GRACE))) return;
    if (mayShowSeams(painter, at) && (painter.grid.isSquare || hasFloor(painter, this.only, FLOOR))) {
      if (drawAssembled(this, at, easel, assemblyFor(painter, at))) return;
    }
    const mayKeep = at.upright && this.boxy && !easel.isKeeping;
    if (!mayKeep || !easel.backend.keptQuads?.(this, painter.changedAt, at))
      drawQuads(easel.backend, this, at);
  }

  /** Whether it would be drawn from its overview, even from some times as near. */
  protected isFar(at: Placement, times: number): boolean {
    const { painter } = this;
    const isWanted =
      isFar(painter, at, SMALL_CELL, times) ||
      (!painter.grid.isSquare &&
        zoomOf(at) * times < painter.density * LEAST_ASSEMBLED &&
        hasFloor(painter, this.only, FLOOR));
    return isWanted && this.overview.isPossible;
  }
}

/** One line of a y-sorted layer. From afar, the ground shows it in its place. */
export class Line extends Tiles {
  get changedAt(): number {
    return this.painter.changedAt;
  }

  findChanges(at: Placement, since: number, damage: (box: Rect) => void): void {
    if (!isTiny(this.painter, this.overview, at)) this.painter.findChanges(at, this.line, since, damage);
  }

  draw(at: Placement, easel: Easel): void {
    const { painter } = this;
    if (isTiny(painter, this.overview, at)) return;
    // A line of diamonds or hexagons meets the next one, which only the ground under them can mend.
    if (painter.grid.isSquare && !at.upright && drawAssembled(this, at, easel, assemblyFor(painter, at)))
      return;
    drawQuads(easel.backend, this, at);
  }
}

/** What lies under all the lines of a y-sorted layer. From close by they report its changes, as they cover its cells. */
export class Ground extends Sheet {
  private readonly standing: Overview;
  private readonly underlay: Underlay;

  constructor(painter: LayerPainter, flat: Overview, standing: Overview, underlay: Underlay) {
    super(painter, flat);
    this.standing = standing;
    this.underlay = underlay;
  }

  override get changedAt(): number {
    return later(later(super.changedAt, this.standing.refinedAt), this.underlay.overview.refinedAt);
  }

  override findChanges(at: Placement, since: number, damage: (box: Rect) => void): void {
    if (this.hasFlatTiles && this.isFar(at, 1)) this.overview.findChanges(at, since, damage);
    if (isTiny(this.painter, this.standing, at)) this.standing.findChanges(at, since, damage);
    else if (this.underlay.isFar(at)) this.underlay.overview.findChanges(at, since, damage);
  }

  override draw(at: Placement, easel: Easel): void {
    if (this.hasFlatTiles) super.draw(at, easel);
    if (isTiny(this.painter, this.standing, at) && this.standing.draw(at, easel, true)) return;
    if (!isSeenThrough(at.owner as Node)) this.underlay.draw(at, easel);
  }

  private get hasFlatTiles(): boolean {
    return this.painter.kinds.some(this.only!);
  }
}

/** Fills the seams between tiles that are about to be drawn apart, by drawing the floor among them as one picture. */
export class Underlay implements QuadSource {
  readonly seamless = true;
  readonly overview: Overview;
  private readonly painter: LayerPainter;
  private readonly only: TileTest;

  constructor(painter: LayerPainter, among: TileTest) {
    this.painter = painter;
    this.only = (tile) => among(tile) && floorOf(tile, painter.grid) === OPAQUE_FLOOR;
    this.overview = new Overview(painter, this.only);
  }

  write(out: QuadWriter, at: Placement): void {
    this.painter.write(out, at, undefined, this.only);
  }

  draw(at: Placement, easel: Easel): void {
    if (this.isFar(at) && this.overview.draw(at, easel, true)) return;
    if (this.isNeeded(at)) drawAssembled(this, at, easel, assemblyFor(this.painter, at));
  }

  isFar(at: Placement): boolean {
    return zoomOf(at) < this.painter.density && this.isNeeded(at) && this.overview.isPossible;
  }

  private isNeeded(at: Placement): boolean {
    // Anything translucent would be doubled.
    if (at.color >>> 24 < 255 || at.blend !== NORMAL || !mayShowSeams(this.painter, at)) return false;
    return this.painter.kinds.some(this.only);
  }
}

function isFar(
  { grid, density }: LayerPainter,
  { a, b, c, d }: AffineTransform,
  mostCell: number,
  times: number,
): boolean {
  const zoom = Math.sqrt(Math.abs(a * d - b * c)) * times;
  return zoom < density * FAR && grid.pitch * grid.lineHeight * zoom * zoom < mostCell * mostCell;
}

/** Whether a y-sorted layer's lines are drawn as part of its ground, under a matrix to device pixels. */
export function isTiny(painter: LayerPainter, standing: Overview, at: AffineTransform): boolean {
  return isFar(painter, at, TINY_CELL, 1) && standing.isPossible;
}

function hasFloor({ kinds, grid }: LayerPainter, only: TileTest | undefined, least: number): boolean {
  for (let i = 0; i < kinds.length; i++)
    if ((!only || only(kinds[i])) && floorOf(kinds[i], grid) >= least) return true;
  return false;
}

function later(one: number, other: number): number {
  return isLater(one, other) ? one : other;
}

/** A node that flashes is drawn to a layer, which takes its opacity and blend mode out of its placement. */
function isSeenThrough(node: Node): boolean {
  return node.flashAmount > 0 && (node.getDisplayedOpacity() < 255 || node.blendMode !== 'normal');
}

/** Upright squares snap to pixels at any scale. Other shapes interlock only pixel for pixel. */
function mayShowSeams({ grid, density }: LayerPainter, at: Placement): boolean {
  return !at.upright || (!grid.isSquare && (Math.abs(at.a) !== density || Math.abs(at.d) !== density));
}

function zoomOf({ a, b, c, d }: Placement): number {
  return Math.sqrt(Math.min(a * a + b * b, c * c + d * d));
}

function assemblyFor({ grid, density, textures }: LayerPainter, at: Placement): Assembly {
  how.isHard = true;
  for (let i = 0; i < textures.length; i++) if (isSmoothed(textures[i], at.pixelArt)) how.isHard = false;
  how.hasHardTiles = false;
  if (grid.isSquare) {
    how.scaleX = Math.sqrt(at.a * at.a + at.b * at.b);
    how.scaleY = Math.sqrt(at.c * at.c + at.d * at.d);
    return how;
  }
  // Taking every second pixel of each tile keeps them interlocked, as long as all begin on an even one.
  const sizes = (grid.pitch / 2) | grid.lineHeight | grid.cellWidth | grid.cellHeight;
  const zoom = zoomOf(at);
  let scale = density;
  for (let every = 2; scale > zoom * 2 && sizes % every === 0; every *= 2) scale /= 2;
  how.scaleX = how.scaleY = scale;
  how.hasHardTiles = scale < density;
  return how;
}
