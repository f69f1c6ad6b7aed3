// What a tile layer, or a part of a y-sorted one, gives its node to show. Drawing it changes nothing, so any number of
// views can show it. Whoever keeps its pixels asks what has changed since.
import { NORMAL } from '../draw/blend.js';
import type { QuadSource, QuadWriter } from '../draw/content.js';
import { isSmoothed, type PixelSource } from '../draw/picture.js';
import type { Placement } from '../draw/placement.js';
import type { Rect } from '../geometry.js';
import type { Described, Easel, Kind } from '../paint/kind.js';
import { drawQuads } from '../paint/kinds.js';
import type { Node } from '../scene/node.js';
import { Assembly, drawAssembled } from './assembled.js';
import { FLOOR, floorOf, OPAQUE_FLOOR } from './floors.js';
import type { LayerPainter, TileTest } from './layer-painter.js';

/** In device pixels to a pixel of the art. From further away, putting tiles together at full size costs too much. */
const LEAST_ASSEMBLED = 0.5;

const how = /* @__PURE__ */ new Assembly();

/** Some of a layer's tiles: those of one line, measured from its foot, or those that pass a test. */
class Tiles implements Described, QuadSource {
  readonly kind: Kind<Tiles> = OWN_DRAWING;
  readonly seamless = true;
  readonly boxy: boolean;
  readonly textures: readonly PixelSource[];
  protected readonly painter: LayerPainter;
  protected readonly only: TileTest | undefined;
  protected readonly line: number | undefined;

  constructor(painter: LayerPainter, only?: TileTest, line?: number) {
    this.painter = painter;
    this.only = only;
    this.line = line;
    this.boxy = painter.boxy;
    this.textures = painter.textures;
  }

  write(out: QuadWriter, at: Placement): void {
    this.painter.write(out, at, this.line, this.only);
  }

  draw(at: Placement, easel: Easel): void {
    const { painter } = this;
    const { isSquare } = painter.grid;
    // A line of diamonds or hexagons meets the next one, which only the ground under them can mend.
    if (mayShowSeams(painter, at) && (isSquare || (this.line === undefined && this.hasFloor(FLOOR)))) {
      if (!isSquare && zoomOf(at) < painter.density * LEAST_ASSEMBLED) this.drawUnderlay(at, easel);
      else if (drawAssembled(this, at, easel, assemblyFor(painter, at))) return;
    }
    const mayKeep = at.upright && this.boxy && this.line === undefined && !easel.isKeeping;
    if (!mayKeep || !easel.backend.keptQuads?.(this, painter.changedAt, at))
      drawQuads(easel.backend, this, at);
  }

  /** Fills the seams between tiles that are about to be drawn apart, by drawing the floor among them as one picture. */
  drawUnderlay(at: Placement, easel: Easel): void {
    // Anything translucent would be doubled.
    if (at.color >>> 24 < 255 || at.blend !== NORMAL || !this.hasFloor(OPAQUE_FLOOR)) return;
    drawAssembled(this.underlay, at, easel, assemblyFor(this.painter, at));
  }

  private readonly isUnderlaid: TileTest = (tile) =>
    (!this.only || this.only(tile)) && floorOf(tile, this.painter.grid) === OPAQUE_FLOOR;

  private readonly underlay: QuadSource = {
    seamless: true,
    write: (out, at) => this.painter.write(out, at, undefined, this.isUnderlaid),
  };

  private hasFloor(least: number): boolean {
    const { kinds, grid } = this.painter;
    for (let i = 0; i < kinds.length; i++)
      if ((!this.only || this.only(kinds[i])) && floorOf(kinds[i], grid) >= least) return true;
    return false;
  }
}

const OWN_DRAWING: Kind<Tiles> = { draw: (tiles, at, easel) => tiles.draw(at, easel) };

/** A whole layer, or one line of it. */
export class ChangingTiles extends Tiles {
  get changedAt(): number {
    return this.painter.changedAt;
  }

  findChanges(at: Placement, since: number, damage: (box: Rect) => void): void {
    this.painter.findChanges(at, this.line, since, damage);
  }
}

/** What lies under all the rows of a y-sorted layer. They report its changes, as each covers every cell of its line. */
export class Ground extends Tiles {
  private readonly standing: Tiles;

  constructor(painter: LayerPainter, isFlat: TileTest, stands: TileTest) {
    super(painter, isFlat);
    this.standing = new Tiles(painter, stands);
  }

  override draw(at: Placement, easel: Easel): void {
    if (this.painter.kinds.some(this.only!)) super.draw(at, easel);
    if (mayShowSeams(this.painter, at) && !isSeenThrough(at.owner as Node))
      this.standing.drawUnderlay(at, easel);
  }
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
