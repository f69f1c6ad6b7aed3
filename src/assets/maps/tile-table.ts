// A map's tiles, by gid. Each is made when it is first asked for, so a large tileset costs only what is used.
import type { Picture } from '../../draw/picture.js';
import type { Point, Size } from '../../geometry.js';
import type { SpriteFrame } from '../sprite-frame.js';
import type { MapProperties, ShapeData } from './map-data.js';

/** One kind of tile. Every cell that shows it gives the same object. */
export interface Tile {
  /** Its number in this map, counted from 1 across all the tilesets. */
  readonly gid: number;
  /** Its number in its tileset, as Tiled shows it. */
  readonly id: number;
  /** Its tileset's name and custom properties. */
  readonly tileset: { readonly name: string; readonly properties: MapProperties };
  /** Its class in Tiled, or empty. */
  readonly className: string;
  /** Its custom properties. */
  readonly properties: MapProperties;
  /** Its picture, for `new Sprite`. */
  readonly frame: SpriteFrame;
  /** @internal */
  readonly $picture: Picture;
  /** @internal */
  readonly $set: Tileset;
  /** @internal From the top left of its picture. */
  readonly $shapes: readonly ShapeData[];
  /** @internal */
  readonly $animation: TileAnimation | null;
  /** @internal Whether it is still, and is drawn at its own size on its cell's corner, as most are. */
  readonly $isPlain: boolean;
  /** @internal The frame's, where the drawing loop can read them at once. */
  readonly $width: number;
  /** @internal */
  readonly $height: number;
}

export interface TileAnimation {
  frames: SpriteFrame[];
  /** When each frame ends, in milliseconds. Infinity for one that is held for ever. */
  ends: number[];
}

/** What a tileset's file says about one tile, beyond its picture. */
export interface TileNotes {
  className: string;
  properties: MapProperties;
  shapes: ShapeData[];
  animation: TileAnimation | null;
}

export interface Tileset {
  name: string;
  properties: MapProperties;
  /** One more than its highest id. */
  idCount: number;
  offset: Point;
  /** The point of a tile object that its position places, in fractions from the bottom left. */
  objectAnchor: Point | null;
  fillsCell: boolean;
  keepsAspect: boolean;
  /** Set if its collision shapes were drawn on an isometric grid, of cells this size. */
  shapeGrid: Size | null;
  notes: Map<number, TileNotes>;
  frameOf(id: number): SpriteFrame | undefined;
  /** The error that names the file, if a tile has no frame because that file is missing. */
  whyMissing?(id: number): Error | undefined;
}

export const NO_PROPERTIES: MapProperties = /* @__PURE__ */ Object.freeze({});

export class TileTable {
  /** In order of first gid. */
  readonly sets: { firstGid: number; tileset: Tileset }[] = [];
  /** By gid. It holds every tile that is in any cell. */
  readonly made: (Tile | undefined)[] = [];

  /** By default, after all the others. Returns the first gid. */
  add(tileset: Tileset, firstGid?: number): number {
    const last = this.sets.at(-1);
    firstGid ??= last ? last.firstGid + last.tileset.idCount : 1;
    this.sets.push({ firstGid, tileset });
    this.sets.sort((a, b) => a.firstGid - b.firstGid);
    return firstGid;
  }

  /** Throws LOAD_FAILED if the tile's file is missing. */
  get(gid: number): Tile | undefined {
    return this.made[gid] ?? this.make(gid);
  }

  private make(gid: number): Tile | undefined {
    const set = this.sets.findLast(({ firstGid }) => firstGid <= gid);
    const frame = set?.tileset.frameOf(gid - set.firstGid);
    const missing = set?.tileset.whyMissing?.(gid - set.firstGid);
    if (missing) throw missing;
    if (!set || !frame) return undefined;
    const { tileset } = set;
    const id = gid - set.firstGid;
    const notes = tileset.notes.get(id);
    // V8 turns an array into a slow table if it is written far past its end.
    if (gid < 1 << 16) while (this.made.length < gid) this.made.push(undefined);
    return (this.made[gid] = {
      gid,
      id,
      tileset,
      className: notes?.className ?? '',
      properties: notes?.properties ?? NO_PROPERTIES,
      frame,
      $picture: frame.$picture,
      $set: tileset,
      $shapes: notes?.shapes ?? [],
      $animation: notes?.animation ?? null,
      $isPlain: !notes?.animation && !tileset.fillsCell && !tileset.offset.x && !tileset.offset.y,
      $width: frame.width,
      $height: frame.height,
    });
  }
}
