// A tileset: one image cut into a grid, or a collection of images.
import type { Point } from '../../geometry.js';
import { checkLimit, invalidFile } from '../formats/limits.js';
import { readFields } from '../formats/sheet.js';
import { keepIfMissing, naming } from '../load-errors.js';
import { SpriteFrame } from '../sprite-frame.js';
import type { Texture } from '../texture.js';
import { Entry } from './entry.js';
import type { MapFiles } from './map-files.js';
import { readDescription, readProperties } from './properties.js';
import { readObject } from './read-object.js';
import type { TileAnimation, TileNotes, Tileset } from './tile-table.js';

const MAX_TILES = 1_048_576;
/** In pixels. Drawing searches this far outside the view. */
const MAX_OFFSET = 16_384;

/** After the first, left to right and top to bottom. */
const ALIGNMENTS = 'unspecified topleft top topright left center right bottomleft bottom bottomright';

type Frames = Pick<Tileset, 'idCount' | 'frameOf' | 'whyMissing'>;

/** `url` is the file that holds it, which its images are beside. */
export async function readTileset(files: MapFiles, url: string, entry: Entry): Promise<Tileset> {
  const tiles = await naming(url, () => listTiles(entry));
  const [sheet, ...images] = await Promise.all(
    [entry, ...tiles].map((each) => files.image(url, each).catch(keepIfMissing)),
  );
  return naming(url, () => {
    const frames =
      sheet instanceof Error ? lacking(sheet) : sheet ? cutSheet(entry, sheet) : collect(tiles, images);
    const offset = (axis: string): number =>
      entry.child('tileoffset').number(axis, 0, -MAX_OFFSET, MAX_OFFSET);
    return {
      ...frames,
      name: entry.text('name', ''),
      properties: readProperties(entry),
      offset: { x: offset('x'), y: offset('y') },
      objectAnchor: readAnchor(entry),
      fillsCell: entry.choice('tilerendersize', ['tile', 'grid']) === 'grid',
      keepsAspect: entry.choice('fillmode', ['stretch', 'preserve-aspect-fit']) !== 'stretch',
      shapeGrid: readShapeGrid(entry.child('grid')),
      notes: new Map(tiles.map((tile) => [tile.whole('id'), readNotes(tile, frames)])),
    };
  });
}

/** Stands for a tileset whose file is missing. As in Tiled, the rest of the map is none the worse. */
export async function missingTileset(files: MapFiles, error: Error): Promise<Tileset> {
  return { ...(await readTileset(files, '', new Entry('the tileset', {}))), ...lacking(error) };
}

function lacking(error: Error): Frames {
  return { idCount: MAX_TILES, frameOf: () => undefined, whyMissing: () => error };
}

function listTiles(tileset: Entry): Entry[] {
  const kind = `${tileset.what}'s tile`;
  if (Array.isArray(tileset.fields.tiles)) return tileset.list('tiles', kind);
  // Before Tiled 1.2, JSON held the tiles by id, and their properties apart.
  const tiles = tileset.child('tiles').fields;
  const properties = tileset.child('tileproperties').fields;
  return Object.keys({ ...tiles, ...properties }).map(
    (id) => new Entry(kind, { ...readFields(kind, tiles[id] ?? {}), id, properties: properties[id] }),
  );
}

function cutSheet(tileset: Entry, texture: Texture): Frames {
  const width = tileset.whole('tilewidth', undefined, 1);
  const height = tileset.whole('tileheight', undefined, 1);
  const margin = tileset.whole('margin', 0);
  const spacing = tileset.whole('spacing', 0);
  const fit = (room: number, size: number): number =>
    Math.max(0, Math.floor((room - margin + spacing) / (size + spacing)));
  const columns = fit(texture.width, width);
  const savedWidth = tileset.whole('imagewidth', 0) || texture.width;
  if (fit(savedWidth, width) !== columns) {
    invalidFile(
      `${tileset.what} was saved for an image ${savedWidth} pixels wide, but its image is ${texture.width} wide, ` +
        'so its tiles would be mixed up. Open the map in Tiled, let it adjust the tiles, and save.',
    );
  }
  const idCount = columns * fit(texture.height, height);
  checkLimit('tiles in a tileset', idCount, MAX_TILES);
  const frames = new Map<number, SpriteFrame>();
  const frameOf = (id: number): SpriteFrame | undefined => {
    if (id < idCount && !frames.has(id)) {
      const x = margin + (id % columns) * (width + spacing);
      const y = margin + Math.floor(id / columns) * (height + spacing);
      frames.set(id, new SpriteFrame(texture, { x, y, width, height }));
    }
    return frames.get(id);
  };
  return { idCount, frameOf };
}

function collect(tiles: Entry[], images: (Texture | Error | null)[]): Frames {
  const missing = new Map<number, Error>();
  const frames = new Map<number, SpriteFrame>();
  let idCount = 0;
  for (const [index, tile] of tiles.entries()) {
    const texture = images[index];
    if (!texture) continue;
    const id = tile.whole('id', undefined, 0, MAX_TILES);
    idCount = Math.max(idCount, id + 1);
    if (texture instanceof Error) {
      missing.set(id, texture);
      continue;
    }
    const x = tile.whole('x', 0, 0, texture.width - 1);
    const y = tile.whole('y', 0, 0, texture.height - 1);
    const width = tile.whole('width', texture.width - x, 1, texture.width - x);
    const height = tile.whole('height', texture.height - y, 1, texture.height - y);
    frames.set(id, new SpriteFrame(texture, { x, y, width, height }));
  }
  // A tile that plays a missing one cannot be used either.
  for (const tile of missing.size > 0 ? tiles : []) {
    const played = tile
      .list('animation', `a frame of ${tile.what}`)
      .map((step) => missing.get(step.whole('tileid')));
    const error = played.find(Boolean);
    if (error && frames.delete(tile.whole('id'))) missing.set(tile.whole('id'), error);
  }
  return { idCount, frameOf: (id) => frames.get(id), whyMissing: (id) => missing.get(id) };
}

function readAnchor(tileset: Entry): Point | null {
  const names = ALIGNMENTS.split(' ');
  const index = names.indexOf(tileset.choice('objectalignment', names)) - 1;
  return index < 0 ? null : { x: (index % 3) / 2, y: 1 - Math.floor(index / 3) / 2 };
}

function readShapeGrid(grid: Entry): Tileset['shapeGrid'] {
  if (grid.text('orientation', '') !== 'isometric') return null;
  return { width: grid.whole('width', undefined, 1), height: grid.whole('height', undefined, 1) };
}

function readNotes(tile: Entry, frames: Frames): TileNotes {
  const { className, properties } = readDescription(tile, 'type');
  const objects = tile.child('objectgroup').list('objects', `${tile.what}'s shape`);
  const shapes = objects.map((object) => {
    const shape = readObject(object, null);
    return {
      ...shape,
      className: shape.className || className,
      properties: { ...properties, ...shape.properties },
    };
  });
  return { className, properties, shapes, animation: readAnimation(tile, frames) };
}

function readAnimation(tile: Entry, { frameOf, whyMissing }: Frames): TileAnimation | null {
  if (whyMissing?.(tile.whole('id'))) return null;
  const animation: TileAnimation = { frames: [], ends: [] };
  for (const step of tile.list('animation', `a frame of ${tile.what}`)) {
    const id = step.whole('tileid');
    animation.frames.push(frameOf(id) ?? invalidFile(`${tile.what} plays the tile ${id}, which is missing.`));
    // Tiled stops at a frame that has no duration.
    animation.ends.push((animation.ends.at(-1) ?? 0) + (step.whole('duration') || Infinity));
  }
  return animation.frames.length > 0 ? animation : null;
}
