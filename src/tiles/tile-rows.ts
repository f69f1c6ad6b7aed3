// The parts of a y-sorted layer: a node for each line of tiles, and one under them all for flat tiles.
import { BLOCK_MASK, blockOrigin } from '../assets/maps/cells.js';
import { identity, intersection, invert, multiply, transformRect, type Rect } from '../geometry.js';
import { setContent, setInk } from '../scene/content.js';
import { hitAreaOf, setHitArea } from '../scene/hit-shape.js';
import type { Node } from '../scene/node.js';
import { addPart, ownerOf } from '../scene/parts.js';
import { Overview } from './afar/overview.js';
import type { LayerPainter, TileTest } from './layer-painter.js';
import { MapLayer } from './map-layer.js';
import { Ground, isTiny, Line, Underlay } from './tile-content.js';
import { FLAT_Z, type TileMarks } from './tile-marks.js';
import { tilesIn } from './tiles-in.js';

class Part extends MapLayer {
  override $describe(): string {
    const which = this.ySort ? 'tiles' : this.localZOrder ? 'flat tiles' : `tiles at y ${this.y}`;
    return `${ownerOf(this).$describe()} (its ${which})`;
  }
}

export class TileRows {
  private readonly layer: Node;
  private readonly painter: LayerPainter;
  private readonly flat: TileMarks;
  /** It sorts the rows among themselves, even where nothing above it sorts. */
  private readonly holder: Node;
  private readonly ground: Node;
  private readonly rows = new Map<number, Node>();
  /** The box around the cells that each row was made to hold. */
  private readonly spans = new Map<number, Rect>();
  private readonly isFlat: TileTest = (tile) => this.flat.of(tile) === true;
  private readonly stands: TileTest = (tile) => !this.flat.of(tile);

  /** How the flat tiles and the others are drawn from afar, and the floor among those others. */
  private overviews!: { flat: Overview; standing: Overview; underlay: Underlay };

  constructor(layer: Node, painter: LayerPainter, flat: TileMarks) {
    this.layer = layer;
    this.painter = painter;
    this.flat = flat;
    this.holder = addPart(layer, new Part().attr({ ySort: true, joinsYSort: true }));
    this.ground = addPart(this.holder, new Part(), FLAT_Z);
    this.makeOverviews();
    const { grid, cells, extent } = painter;
    for (const key of cells.blocks.keys()) {
      const { column, row } = blockOrigin(key);
      const last = grid.lineOf(column + BLOCK_MASK, row + BLOCK_MASK) + 1;
      for (let line = grid.lineOf(column, row) - 1; line <= last; line++)
        if (grid.footOf(line) >= extent.bottom && grid.footOf(line) < extent.top) this.rowAt(line);
    }
  }

  /** For a change in which tiles are flat. */
  divide(): void {
    this.makeOverviews();
    this.renew();
  }

  /** For a change in how all its tiles are drawn. */
  renew(): void {
    const { flat, standing, underlay } = this.overviews;
    setContent(this.ground, new Ground(this.painter, flat, standing, underlay));
    this.fitGround();
    for (const line of this.rows.keys()) this.renewRow(line);
  }

  /** Makes sure that a cell, with this box, lies in a row. It costs the same however many rows there are. */
  reach(line: number, box: Rect, isNewGround: boolean): void {
    if (isNewGround) this.fitGround();
    const span = this.spans.get(line);
    if (!span || box.x < span.x || box.x + box.width > span.x + span.width) this.renewRow(line);
  }

  /** The frontmost part that has a tile where another node is. Failing that, the row that is nearest in y. */
  facing(other: Node): Node | undefined {
    const toLayer = invert(this.layer.getNodeToWorldTransform());
    if (!toLayer || this.isFlattened) return this.ground;
    const { width, height } = other;
    const box =
      width && height
        ? transformRect(multiply(toLayer, other.getNodeToWorldTransform()), { x: 0, y: 0, width, height })
        : transformRect(toLayer, other.getBoundingBoxToWorld());
    // A node as large as the map need not cost a visit to every cell.
    const stage = this.layer.stage!;
    const view = transformRect(toLayer, { ...stage.getVisibleOrigin(), ...stage.getVisibleSize() });
    const area = intersection(box, view) ?? box;
    let front: Node | undefined;
    for (const { line } of tilesIn(this.painter, area, this.stands)) front = this.rows.get(line);
    if (front) return front;
    if (!tilesIn(this.painter, area).next().done) return this.ground;
    const distance = (row: Node): number => Math.abs(row.y - area.y);
    return [...this.rows.values()].sort((a, b) => distance(a) - distance(b))[0];
  }

  destroy(): void {
    this.holder.destroy();
  }

  /** Whether the stage shows it from so far that all its tiles lie under what is sorted with them. */
  private get isFlattened(): boolean {
    const viewport = this.layer.stage?.$viewport;
    if (!viewport) return false;
    const toPixels = { ...identity(), a: viewport.scaleX, d: viewport.scaleY };
    return isTiny(
      this.painter,
      this.overviews.standing,
      multiply(toPixels, this.layer.getNodeToWorldTransform()),
    );
  }

  private makeOverviews(): void {
    const { painter, isFlat, stands } = this;
    const [flat, standing] = [new Overview(painter, isFlat), new Overview(painter, stands)];
    this.overviews = { flat, standing, underlay: new Underlay(painter, stands) };
  }

  private rowAt(line: number): Node {
    if (!this.rows.has(line))
      this.rows.set(line, addPart(this.holder, new Part().attr({ y: this.painter.grid.footOf(line) })));
    return this.rows.get(line)!;
  }

  private renewRow(line: number): void {
    const { painter } = this;
    const { grid } = painter;
    const row = this.rowAt(line);
    const only = this.flat.isEmpty ? undefined : this.stands;
    const span = { ...painter.extent.toRect(), y: grid.bottomOf(line) - row.y, height: grid.cellHeight };
    this.spans.set(line, span);
    setContent(row, new Line(painter, this.overviews.standing, only, line));
    this.fit(row, span, (x, y) => painter.covers(x, y + row.y, only, line) && !this.isFlattened);
  }

  private fitGround(): void {
    const { painter } = this;
    this.fit(this.ground, painter.extent.toRect(), (x, y) =>
      this.isFlattened ? painter.covers(x, y) : !this.flat.isEmpty && painter.covers(x, y, this.isFlat),
    );
  }

  /** Its tiles give way to a hit area that the game has set. */
  private fit(part: Node, cells: Rect, covers: (x: number, y: number) => boolean): void {
    const bounds = this.painter.inkAround(cells);
    setInk(part, bounds);
    setHitArea(part, { bounds, contains: (x, y) => !hitAreaOf(this.layer) && covers(x, y) });
  }
}
