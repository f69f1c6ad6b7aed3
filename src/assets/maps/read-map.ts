// From a map's address to its data: the file, then its tilesets, templates and images, then its layers.
import type { Rect } from '../../geometry.js';
import { checkLimit, invalidFile, MAX_DEPTH } from '../formats/limits.js';
import { keepIfMissing, naming } from '../load-errors.js';
import type { Source } from '../read.js';
import type { Texture } from '../texture.js';
import { FURTHEST_CELL, GID_BITS } from './cells.js';
import type { Entry } from './entry.js';
import type { TileMapLoadOptions } from './load-tile-map.js';
import {
  LAYER_BLEND_MODES,
  ORIENTATIONS,
  type GridData,
  type LayerContent,
  type LayerData,
  type LayerLook,
  type TileMapData,
} from './map-data.js';
import { MapFiles } from './map-files.js';
import { readDescription } from './properties.js';
import { limitCells, listPieces, readCells, type Piece } from './read-cells.js';
import { readObject, type Template } from './read-object.js';
import { missingTileset, readTileset } from './read-tileset.js';
import { TileTable, type Tileset } from './tile-table.js';

const MAX_LAYERS = 4096;
const MAX_TILESETS = 4096;
const LAYER_TYPES = ['tilelayer', 'objectgroup', 'imagelayer', 'group'] as const;

/** A layer, before anything that it needs has been loaded. */
interface Outline {
  entry: Entry;
  type: (typeof LAYER_TYPES)[number];
  pieces: Piece[];
  objects: Entry[];
  layers: Outline[];
  texture: Texture | null;
}

export function readMap(source: Source, url: string, options: TileMapLoadOptions): Promise<TileMapData> {
  return new MapReader(new MapFiles(source, options), url).read();
}

class MapReader {
  private readonly files: MapFiles;
  private readonly url: string;
  private readonly tiles = new TileTable();
  /** Every layer, at any depth. */
  private readonly outlines: Outline[] = [];
  /** By address. */
  private readonly tilesets = new Map<string, Promise<Tileset>>();
  /** By the name that the map gives them. */
  private readonly templates = new Map<string, Template>();

  constructor(files: MapFiles, url: string) {
    this.files = files;
    this.url = url;
  }

  async read(): Promise<TileMapData> {
    const { files, url, outlines } = this;
    const map = await files.read('map', url);
    const [topLayers, grid] = await naming(url, () => {
      const top = this.outline(map, map);
      const pieces = outlines.map((layer) => layer.pieces);
      limitCells(pieces);
      return [top, readGrid(map, pieces.flat())] as const;
    });
    await Promise.all([
      this.loadTilesets(map).then(() => this.loadTemplates()),
      ...outlines.map(async (layer) => (layer.texture = await files.image(url, layer.entry))),
    ]);
    return naming(url, async () => {
      const { className, properties } = readDescription(map, 'class');
      return {
        properties,
        $className: className,
        $backgroundColor: map.color('backgroundcolor'),
        $grid: grid,
        $parallaxOrigin: { x: map.number('parallaxoriginx', 0), y: map.number('parallaxoriginy', 0) },
        $tiles: this.tiles,
        $layers: await this.readLayers(topLayers),
      };
    });
  }

  private outline(parent: Entry, map: Entry, depth = 0): Outline[] {
    checkLimit('levels of nesting', depth, MAX_DEPTH);
    return parent.list('layers', 'layer').map((entry) => {
      const type = entry.choice('type', LAYER_TYPES);
      const pieces = type === 'tilelayer' ? listPieces(entry, map) : [];
      const objects = entry.list('objects', 'object');
      const layer = {
        entry,
        type,
        pieces,
        objects,
        layers: this.outline(entry, map, depth + 1),
        texture: null,
      };
      checkLimit('layers', this.outlines.push(layer), MAX_LAYERS);
      return layer;
    });
  }

  private async loadTilesets(map: Entry): Promise<void> {
    const entries = await naming(this.url, () => {
      const list = map.list('tilesets', 'tileset');
      checkLimit('tilesets', list.length, MAX_TILESETS);
      return list;
    });
    const loaded = await Promise.all(entries.map((entry) => this.loadTileset(this.url, entry)));
    for (const { tileset, firstGid } of loaded) this.tiles.add(tileset, firstGid);
  }

  private async loadTileset(from: string, entry: Entry): Promise<{ tileset: Tileset; firstGid: number }> {
    const { files, tilesets } = this;
    const firstGid = await naming(from, () => entry.whole('firstgid', undefined, 1, GID_BITS));
    if (!entry.has('source')) return { tileset: await readTileset(files, from, entry), firstGid };
    const url = await naming(from, () => files.locate(from, entry.text('source')));
    if (!tilesets.has(url)) {
      const read = files.read('tileset', url, from).then(
        (file) => readTileset(files, url, file),
        (error: unknown) => missingTileset(files, keepIfMissing(error)),
      );
      tilesets.set(url, read);
    }
    return { tileset: await tilesets.get(url)!, firstGid };
  }

  private async loadTemplates(): Promise<void> {
    const { files, tiles } = this;
    const objects = this.outlines.flatMap((layer) => layer.objects);
    const names = await naming(this.url, () => new Set(objects.map((object) => object.text('template', ''))));
    names.delete('');
    const load = async (name: string) => {
      const url = await naming(this.url, () => files.locate(this.url, name));
      const file = await files.read('template', url, this.url);
      const [object, set] = await naming(url, () => [file.child('object'), file.child('tileset')]);
      return { name, object, own: file.has('tileset') ? await this.loadTileset(url, set) : null };
    };
    for (const { name, object, own } of await Promise.all([...names].map(load))) {
      // A template numbers its tileset by itself, and the map need not list that tileset at all.
      const listed = tiles.sets.find(({ tileset }) => tileset === own?.tileset);
      const gidShift = own ? (listed?.firstGid ?? tiles.add(own.tileset)) - own.firstGid : 0;
      this.templates.set(name, { object, gidShift });
    }
  }

  /** One at a time, so that only one is held inflated. */
  private async readLayers(outlines: Outline[]): Promise<LayerData[]> {
    const layers: LayerData[] = [];
    for (const layer of outlines) layers.push({ ...readLook(layer), ...(await this.readContent(layer)) });
    return layers;
  }

  private async readContent({ entry, type, ...layer }: Outline): Promise<LayerContent> {
    const { tiles, templates } = this;
    if (type === 'tilelayer') return { kind: 'tiles', cells: await readCells(entry, layer.pieces, tiles) };
    if (type === 'group') return { kind: 'group', layers: await this.readLayers(layer.layers) };
    if (type === 'imagelayer') {
      const { texture } = layer;
      return { kind: 'image', texture, repeatsX: entry.flag('repeatx'), repeatsY: entry.flag('repeaty') };
    }
    return {
      kind: 'objects',
      objects: layer.objects.map((each) => readObject(each, tiles, templates.get(each.text('template', '')))),
      topDown: entry.choice('draworder', ['topdown', 'index']) === 'topdown',
    };
  }
}

function readGrid(map: Entry, pieces: Piece[]): GridData {
  if (!map.has('orientation')) invalidFile('it is not a Tiled map: it has no orientation.');
  const orientation = map.choice('orientation', ORIENTATIONS);
  const order = map.choice('renderorder', ['right-down', 'right-up', 'left-down', 'left-up']);
  const infinite = map.flag('infinite');
  const [width, height] = ['width', 'height'].map((key) => map.whole(key, undefined, 0, FURTHEST_CELL));
  const leastSize = orientation === 'orthogonal' ? 1 : 2;
  return {
    orientation,
    tileWidth: map.whole('tilewidth', undefined, leastSize),
    tileHeight: map.whole('tileheight', undefined, leastSize),
    area: infinite ? boxAround(pieces) : { x: 0, y: 0, width, height },
    infinite,
    savedRows: height,
    drawsLeftward: orientation === 'orthogonal' && order.startsWith('left'),
    drawsUpward: orientation === 'orthogonal' && order.endsWith('up'),
    staggerAxis: map.choice('staggeraxis', ['y', 'x']),
    staggerIndex: map.choice('staggerindex', ['odd', 'even']),
    hexSideLength: orientation === 'hexagonal' ? map.whole('hexsidelength', 0) : 0,
  };
}

function boxAround(pieces: Piece[]): Rect {
  let { x: left = 0, y: top = 0 } = pieces.at(0) ?? {};
  let [right, bottom] = [left + 1, top + 1];
  for (const { x, y, width, height } of pieces) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function readLook({ entry, type }: Outline): LayerLook {
  const tint = entry.color('tintcolor') ?? '#ffffff';
  // Before Tiled 0.15, an image layer had a position in place of an offset.
  const offset = (axis: string): number =>
    entry.number(`offset${axis}`, type === 'imagelayer' ? entry.number(axis, 0) : 0);
  return {
    ...readDescription(entry, 'class'),
    visible: entry.flag('visible', true),
    opacity: (entry.number('opacity', 1, 0, 1) * parseInt(tint.slice(7) || 'ff', 16)) / 255,
    tint: parseInt(tint.slice(1, 7), 16),
    blendMode: entry.choice('mode', type === 'group' ? (['normal'] as const) : LAYER_BLEND_MODES),
    offset: { x: offset('x'), y: offset('y') },
    parallax: { x: entry.number('parallaxx', 1), y: entry.number('parallaxy', 1) },
  };
}
