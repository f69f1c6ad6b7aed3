// Makes a map from a seed, with its tilesets, template and images. It mixes all that Tiled 1.8 draws but text.
import { deflateSync, gzipSync } from 'node:zlib';
import { createCanvas } from '@napi-rs/canvas';
import { toTmx } from './to-tmx.js';

/** tmxrasterizer leaves room for the largest layer offset each way, which two empty layers set to this. */
export const MARGIN = 64;

const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal'];
const CHUNK = 16;

/** `files` holds text and PNG bytes by name, and `name` is the map's. `seconds` is a time to draw it at. */
export function seededMap(seed) {
  const maker = new MapMaker(seed);
  const name = maker.save('map', maker.map(ORIENTATIONS[seed % 4]), ['tmx', 'tmj']);
  // Frames last for multiples of 10 ms, so this is never the moment at which one ends.
  const seconds = (maker.whole(0, 90) * 10 + 5) / 1000;
  return { name, files: maker.files, seconds, hasSlant: maker.slanted > 0 || maker.turnsHexagons };
}

class MapMaker {
  files = {};
  gids = [];
  lastId = 0;
  slanted = 0;
  turnsHexagons = false;

  constructor(seed) {
    this.state = Math.imul(seed, 0x9e3779b1);
    this.isXml = this.chance(0.6);
    this.infinite = this.chance(0.3);
  }

  fraction() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0;
    return (Math.imul(this.state ^ (this.state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  }

  whole(least, most) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  chance(probability) {
    return this.fraction() < probability;
  }

  pick(...choices) {
    return choices[this.whole(0, choices.length - 1)];
  }

  color(least = 0) {
    return `#${Buffer.from([0, 1, 2].map(() => this.whole(least, 255))).toString('hex')}`;
  }

  save(stem, json, [xmlEnding, jsonEnding]) {
    const name = `${stem}.${this.isXml ? xmlEnding : jsonEnding}`;
    this.files[name] = this.isXml ? toTmx(json) : JSON.stringify(json);
    return name;
  }

  map(orientation) {
    // tmxrasterizer frames an infinite isometric map correctly only if its height is the sum of its ends.
    const size = { width: this.whole(4, 9), height: this.infinite ? CHUNK : this.whole(4, 9) };
    const cell = { tilewidth: this.pick(16, 24, 32), tileheight: this.pick(12, 16, 20) };
    Object.assign(this, { orientation, size, cell });
    const tall = [cell.tilewidth + this.pick(0, 8), cell.tileheight + this.pick(8, 20)];
    const tilesets = [this.sheet('ground', cell.tilewidth, cell.tileheight), this.sheet('tall', ...tall)];
    tilesets.push(this.collection());
    const margins = [-MARGIN, MARGIN].map((offset) => ({
      ...this.named('objectgroup'),
      offsetx: offset,
      offsety: offset,
      objects: [],
    }));
    return {
      type: 'map',
      version: '1.8',
      orientation,
      ...size,
      ...cell,
      infinite: this.infinite,
      renderorder: this.pick('right-down', 'right-up', 'left-down', 'left-up'),
      staggeraxis: this.pick('x', 'y'),
      staggerindex: this.pick('odd', 'even'),
      hexsidelength: orientation === 'hexagonal' ? this.pick(4, 6, 8) : undefined,
      tilesets,
      layers: [this.tileLayer(0.9), ...this.layers(0), ...margins],
    };
  }

  /** Each box gets a picture that looks different in all eight flips, and has a hole. */
  image(name, width, height, boxes, transparentcolor) {
    const canvas = createCanvas(width, height);
    const context = canvas.getContext('2d');
    for (const [x, y, across, down] of boxes) {
      const parts = [
        [this.color(), 0, 0, across, down],
        [this.color(), 0, 0, across >> 1, down >> 2],
        [transparentcolor ?? this.color(), across - 4, down - 6, 4, 6],
      ];
      for (const [color, left, top, ...size] of parts) {
        context.fillStyle = color;
        context.fillRect(x + left, y + top, ...size);
      }
      context.clearRect(x + 2, y + (down >> 1), 4, 4);
    }
    this.files[`${name}.png`] = canvas.toBuffer('image/png');
    return { image: `${name}.png`, imagewidth: width, imageheight: height, transparentcolor };
  }

  sheet(name, tilewidth, tileheight) {
    const [margin, spacing] = [this.whole(0, 2), this.whole(0, 3)];
    const place = (index, length) => margin + index * (length + spacing);
    const ids = [0, 1, 2, 3, 4, 5];
    const boxes = ids.map((id) => [
      place(id % 3, tilewidth),
      place(Math.floor(id / 3), tileheight),
      tilewidth,
      tileheight,
    ]);
    const size = [place(3, tilewidth) - spacing + margin, place(2, tileheight) - spacing + margin];
    const animation = [4, 1, 5].map((tileid) => ({ tileid, duration: this.whole(5, 30) * 10 }));
    return this.tileset(ids, {
      name,
      tilewidth,
      tileheight,
      margin,
      spacing,
      columns: 3,
      ...this.image(name, ...size, boxes, this.pick(undefined, '#ff00ff')),
      tiles: [{ id: 4, animation }],
    });
  }

  collection() {
    const ids = [0, 2, 7];
    const tiles = ids.map((id) => {
      const size = [this.whole(5, 20) * 2, this.whole(5, 20) * 2];
      return { id, ...this.image(`thing-${id}`, ...size, [[0, 0, ...size]]) };
    });
    return this.tileset(ids, { name: 'things', tilewidth: 40, tileheight: 40, columns: 0, tiles });
  }

  tileset(ids, fields) {
    const firstgid = (this.gids.at(-1) ?? 0) + 1;
    this.gids.push(...ids.map((id) => firstgid + id));
    const tileset = {
      ...fields,
      tilecount: ids.length,
      tileoffset: this.chance(0.4) ? { x: this.whole(-6, 6), y: this.whole(-6, 6) } : undefined,
      objectalignment: this.pick(undefined, undefined, 'topleft', 'center', 'bottom', 'right'),
    };
    if (this.chance(0.5)) return { firstgid, ...tileset };
    const source = this.save(fields.name, { type: 'tileset', ...tileset }, ['tsx', 'tsj']);
    const object = { gid: 1, width: 32, height: 48 };
    // tmxrasterizer 1.8 reads only those templates that are JSON.
    this.template = 'template.tj';
    this.files[this.template] = JSON.stringify({
      type: 'template',
      tileset: { firstgid: 1, source },
      object,
    });
    return { firstgid, source };
  }

  named(type) {
    return { type, id: ++this.lastId, name: `${type} ${this.lastId}`, visible: true, opacity: 1 };
  }

  layers(depth) {
    const kinds = [
      () => this.tileLayer(0.25),
      () => this.objectLayer(),
      () => this.imageLayer(),
      () => (depth < 2 ? { ...this.named('group'), layers: this.layers(depth + 1) } : this.tileLayer(0.1)),
    ];
    return Array.from({ length: this.whole(2, 4 - depth) }, () => ({
      ...this.pick(...kinds)(),
      visible: this.chance(0.9),
      opacity: this.pick(1, 1, 0.8, 0.6),
      tintcolor: this.chance(0.3) ? this.color(100) : undefined,
      offsetx: this.pick(0, this.whole(-20, 20)),
      offsety: this.pick(0, this.whole(-20, 20)),
    }));
  }

  /** `flips` has a bit for each of the gid's top four that may be set. */
  gid(flips) {
    const gid = this.pick(...this.gids);
    const bits = this.chance(0.3) ? this.whole(0, 15) & flips : 0;
    // The low two turn a hexagon by 60 and 120 degrees.
    this.turnsHexagons ||= this.orientation === 'hexagonal' && (bits & 3) > 0;
    return (gid | (bits << 28)) >>> 0;
  }

  tileLayer(fullness) {
    const encoding = this.pick('csv', 'base64', 'base64', undefined);
    const compression = encoding === 'base64' ? this.pick(undefined, 'zlib', 'gzip', 'zstd') : undefined;
    const flips = () => (this.orientation === 'hexagonal' ? this.pick(12, 12, 12, 15) : 14);
    const piece = (box) => {
      const gids = Array.from({ length: box.width * box.height }, () =>
        this.chance(fullness) ? this.gid(flips()) : 0,
      );
      return { ...box, data: encoding === 'base64' ? pack(gids, compression).toString('base64') : gids };
    };
    const layer = { ...this.named('tilelayer'), encoding, compression };
    if (!this.infinite) return { ...layer, ...piece(this.size) };
    const corners = [-CHUNK, this.orientation === 'isometric' ? CHUNK : 0].map((x) => ({ x, y: x }));
    return {
      ...layer,
      ...this.size,
      chunks: corners.map((at) => piece({ ...at, width: CHUNK, height: CHUNK })),
    };
  }

  objectLayer() {
    const objects = Array.from({ length: this.whole(2, 6) }, () => {
      const place = { id: ++this.lastId, x: this.whole(0, 24) * 4, y: this.whole(0, 24) * 4 };
      if (this.template && this.chance(0.3)) return { ...place, template: this.template };
      // At these sizes no pixel's centre falls just between two texels, where renderers choose differently.
      const size = { width: this.whole(1, 3) * 16, height: this.whole(1, 3) * 16 };
      const angle = this.pick(0, 0, 90, 180, this.whole(0, 359));
      // Slanted edges are antialiased here and not in Tiled, so many would use up a small map's allowance.
      const rotation = angle % 90 && this.slanted++ > 0 ? 270 : angle;
      return { ...place, ...size, gid: this.gid(12), rotation, visible: this.chance(0.9) };
    });
    const layer = { ...this.named('objectgroup'), draworder: this.pick('topdown', 'index'), objects };
    // On an isometric map tmxrasterizer sorts by the grid's y, and the editor, like the library, by the screen's.
    return this.orientation === 'isometric' ? { ...layer, draworder: 'index' } : layer;
  }

  imageLayer() {
    const layer = this.named('imagelayer');
    const image = this.image(`image-${layer.id}`, 40, 36, [[4, 2, 20, 24]]);
    // Tiled 1.8 reads repeats from XML only.
    const [repeatx, repeaty] = [0, 1].map(() => this.chance(0.3) && this.isXml);
    return { ...layer, ...image, repeatx, repeaty };
  }
}

function pack(gids, compression) {
  const bytes = Buffer.from(Uint32Array.from(gids).buffer);
  if (compression === 'zlib') return deflateSync(bytes);
  if (compression === 'gzip') return gzipSync(bytes);
  if (compression !== 'zstd') return bytes;
  // Node 20 cannot compress with zstd, so this is a frame of RFC 8878 that holds one raw block.
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0, 0, 0, 0]);
  header.writeUInt32LE(bytes.length, 5);
  header.writeUIntLE((bytes.length << 3) | 1, 9, 3);
  return Buffer.concat([header, bytes]);
}
