// Small maps, written in the shape of Tiled's JSON and loaded with no files.
import { gridAtlas, loadTileMap, Texture, TileMap } from 'zelkova2d';

export const FLIP_X = 2 ** 31;
export const FLIP_Y = 2 ** 30;
export const FLIP_DIAGONAL = 2 ** 29;

export const asUrl = (file) =>
  `data:,${encodeURIComponent(typeof file === 'string' ? file : JSON.stringify(file))}`;

/** An image of equal blocks of colour, given in rows from the top. */
export function blocks(createCanvas, rows: string[][], width = 10, height = width) {
  const canvas = createCanvas(rows[0].length * width, rows.length * height);
  const context = canvas.getContext('2d');
  for (const [y, row] of rows.entries()) {
    for (const [x, color] of row.entries()) {
      context.fillStyle = color;
      context.fillRect(x * width, y * height, width, height);
    }
  }
  return Texture.from(canvas);
}

/** A lime tile whose pixels are those of a grid's cell. */
export function floorTile(createCanvas, orientation, color = 'lime') {
  const canvas = createCanvas(32, 16);
  const context = canvas.getContext('2d');
  context.fillStyle = color;
  for (let y = 0; y < 16; y++) {
    const fromEdge = Math.min(y, 15 - y);
    const half = {
      orthogonal: 16,
      isometric: fromEdge * 2 + 1,
      hexagonal: Math.min(fromEdge * 4 + 2, 16),
    }[orientation];
    context.fillRect(16 - half, y, half * 2, 1);
  }
  return gridAtlas(Texture.from(canvas), { frameWidth: 32, frameHeight: 16 });
}

export const tileLayer = (name, rows: number[][], fields = {}) => ({
  type: 'tilelayer',
  name,
  width: rows[0].length,
  height: rows.length,
  data: rows.flat(),
  ...fields,
});

export const objectLayer = (name, objects, fields = {}) => ({
  type: 'objectgroup',
  name,
  objects,
  ...fields,
});

export const filled = (columns, rows, cell) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (__, column) => (typeof cell === 'function' ? cell(column, row) : cell)),
  );

/** Ten cells each way, of ten units, with one tileset. `tileset` and the other fields override that. */
export function mapFile({ tileset = {}, ...fields }) {
  const cell = { tilewidth: 10, tileheight: 10 };
  const { width = 10, height = 10 } = fields.layers?.[0] ?? {};
  const tilesets = [{ firstgid: 1, name: 'set', image: 'set.png', ...cell, ...tileset }];
  return { type: 'map', orientation: 'orthogonal', width, height, ...cell, tilesets, ...fields };
}

export async function makeMap(image: Texture, fields, options?) {
  return new TileMap(await loadTileMap(asUrl(mapFile(fields)), { image }), options);
}

/** Loads a map from text and bytes that are given by file name. */
export function loadFiles(name: string, contents: Record<string, unknown>) {
  const urlOf = (content) =>
    content instanceof Uint8Array ? `data:;base64,${btoa(String.fromCharCode(...content))}` : asUrl(content);
  const files = Object.fromEntries(Object.entries(contents).map(([file, content]) => [file, urlOf(content)]));
  return loadTileMap(files[name], { files, image: files });
}
