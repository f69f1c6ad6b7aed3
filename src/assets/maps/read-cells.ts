// A tile layer's data, in every encoding, into Cells.
import { show } from '../../checks.js';
import type { Rect } from '../../geometry.js';
import { decodeBase64, inflate } from '../formats/inflate.js';
import { checkLimit, invalidFile } from '../formats/limits.js';
import { readList } from '../formats/sheet.js';
import { BLOCK_CELLS, BLOCK_SHIFT, Cells, FURTHEST_CELL, GID_BITS } from './cells.js';
import type { Entry } from './entry.js';
import type { TileTable } from './tile-table.js';

/** In all of a map's layers together. At four bytes a cell, this also limits what is inflated. */
const MAX_CELLS = 67_108_864;

/** The whole of a layer or, in an infinite map, one chunk. */
export interface Piece extends Rect {
  data: unknown;
}

export function listPieces(layer: Entry, map: Entry): Piece[] {
  const sizeOf = (entry: Entry, key: string): number =>
    entry.whole(key, entry === layer ? map.whole(key, 0) : undefined, 0, FURTHEST_CELL);
  const pieceOf = (entry: Entry): Piece => {
    const [width, height] = [sizeOf(entry, 'width'), sizeOf(entry, 'height')];
    const x = entry.whole('x', 0, -FURTHEST_CELL, FURTHEST_CELL - width);
    const y = entry.whole('y', 0, -FURTHEST_CELL, FURTHEST_CELL - height);
    return { x, y, width, height, data: entry.fields.data };
  };
  if (layer.has('chunks')) return layer.list('chunks', `a chunk of ${layer.what}`).map(pieceOf);
  const { data = '' } = layer.fields;
  const isBlank = typeof data === 'string' ? !data.trim() : Array.isArray(data) && data.length === 0;
  return isBlank && map.flag('infinite') ? [] : [pieceOf(layer)];
}

/** Goes by the sizes that the file declares, so that it can refuse before anything is inflated. */
export function limitCells(layers: Piece[][]): void {
  let declared = 0;
  let stored = 0;
  for (const pieces of layers) {
    const blocks = new Set<string>();
    for (const { x, y, width, height } of pieces) {
      checkLimit('cells', (declared += width * height), MAX_CELLS);
      // Thin or scattered pieces take whole blocks. The slack is for the edges of a map at the limit.
      for (let row = y >> BLOCK_SHIFT; row << BLOCK_SHIFT < y + height && width > 0; row++) {
        for (let column = x >> BLOCK_SHIFT; column << BLOCK_SHIFT < x + width; column++)
          blocks.add(`${column},${row}`);
      }
      checkLimit('cells', ((stored + blocks.size) * BLOCK_CELLS) / 2, MAX_CELLS);
    }
    stored += blocks.size;
  }
}

export async function readCells(layer: Entry, pieces: Piece[], tiles: TileTable): Promise<Cells> {
  const cells = new Cells();
  for (const piece of pieces) {
    const { x, y, width, height } = piece;
    const gids = await decode(layer, piece);
    const unknown = findUnknown(gids, tiles);
    if (unknown >= 0) {
      const place = `column ${x + (unknown % width)}, row ${y + Math.floor(unknown / width)}`;
      invalidFile(`${layer.what} has the gid ${gids[unknown] & GID_BITS} at ${place}, which no tileset has.`);
    }
    for (let row = 0; row < height && width > 0; row++)
      cells.setRow(x, y + row, gids.subarray(row * width, (row + 1) * width));
  }
  return cells;
}

/** Also clears the flip bits that an empty cell can be left with. */
function findUnknown(gids: Int32Array, tiles: TileTable): number {
  for (let i = 0; i < gids.length; i++) {
    const gid = gids[i] & GID_BITS;
    if (gid === 0) gids[i] = 0;
    else if (!tiles.get(gid)) return i;
  }
  return -1;
}

async function decode(layer: Entry, { width, height, data }: Piece): Promise<Int32Array> {
  const checkCount = (count: number): void => {
    if (count === width * height) return;
    const problem =
      count < width * height ? `is truncated: it has ${Math.floor(count)}` : 'has more than all';
    invalidFile(`${layer.what} ${problem} of its ${width}x${height} cells.`);
  };
  if (layer.choice('encoding', ['csv', 'base64']) === 'base64' && typeof data === 'string') {
    const bytes = await unpack(layer, data, width * height * 4);
    checkCount(bytes.length / 4);
    return new Int32Array(bytes.buffer, 0, width * height);
  }
  const list = typeof data === 'string' ? parseCsv(layer, data) : readList(`the data of ${layer.what}`, data);
  checkCount(list.length);
  const gids = new Int32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const gid = list[i];
    if (typeof gid !== 'number' || gid >>> 0 !== gid)
      invalidFile(`${layer.what} holds ${show(gid)}, which is not a gid.`);
    gids[i] = gid;
  }
  return gids;
}

function parseCsv(layer: Entry, text: string): unknown[] {
  const stray = /[^\d,\s]/.exec(text);
  if (stray) invalidFile(`the CSV of ${layer.what} holds ${show(stray[0])}, which is not part of a gid.`);
  try {
    return JSON.parse(`[${text.trimEnd().replace(/,$/, '')}]`) as unknown[];
  } catch (cause) {
    invalidFile(`the CSV of ${layer.what} is not numbers with a comma between each two.`, cause);
  }
}

async function unpack(layer: Entry, text: string, size: number): Promise<Uint8Array> {
  const compression = layer.choice('compression', ['none', 'zlib', 'gzip', 'zstd']);
  // Outside the `try`, because failing to download the library is no fault of the file's.
  const zstd = compression === 'zstd' ? await import('./zstd.js') : null;
  try {
    const bytes = decodeBase64(text);
    if (compression === 'none') return bytes;
    // One byte more than is needed shows that there was too much.
    const out = new Uint8Array(size + 1);
    const format = compression === 'gzip' ? 'gzip' : 'deflate';
    return out.subarray(0, zstd ? zstd.inflateZstd(bytes, out) : await inflate(bytes, format, out));
  } catch (cause) {
    const kind = compression === 'none' ? 'base64' : compression;
    invalidFile(`the ${kind} data of ${layer.what} is truncated or damaged.`, cause);
  }
}
