// The gids of one tile layer, in square blocks. An empty block takes no memory, so an infinite map can be sparse.

/** A gid's top four bits. On a hexagonal map the last two turn the tile by 60 and by 120 degrees. */
export const GID_FLIP_X = 1 << 31;
export const GID_FLIP_Y = 1 << 30;
export const GID_FLIP_DIAGONAL = 1 << 29;
export const GID_TURN_120 = 1 << 28;
export const GID_BITS = GID_TURN_120 - 1;

/** No column or row is further than this from 0, which keeps a block's key a small integer. */
export const FURTHEST_CELL = 500_000;

export const BLOCK_SHIFT = 5;
export const BLOCK_MASK = (1 << BLOCK_SHIFT) - 1;
export const BLOCK_CELLS = 1 << (BLOCK_SHIFT * 2);

export function blockKey(column: number, row: number): number {
  return ((row >> BLOCK_SHIFT) << 15) + (column >> BLOCK_SHIFT);
}

/** The first cell of the block with this key. */
export function blockOrigin(key: number): { column: number; row: number } {
  const row = Math.round(key / (1 << 15));
  return { column: (key - (row << 15)) << BLOCK_SHIFT, row: row << BLOCK_SHIFT };
}

export function indexInBlock(column: number, row: number): number {
  return ((row & BLOCK_MASK) << BLOCK_SHIFT) | (column & BLOCK_MASK);
}

/** How many columns or rows, from this one on and `step` apart, lie in its block. */
export function stepsInBlock(from: number, step: number): number {
  if (step === 0) return BLOCK_MASK + 1;
  return ((((step > 0 ? ~from : from) & BLOCK_MASK) / Math.abs(step)) | 0) + 1;
}

export class Cells {
  /** Signed, because V8 would box an unsigned gid whose top bit is set. */
  readonly blocks: Map<number, Int32Array>;
  /** Each gid that a cell has held, with its flip bits. */
  readonly used: Set<number>;
  private readonly original: Cells | undefined;

  /** A copy shares each block with its original until it writes to it. */
  constructor(original?: Cells) {
    this.original = original;
    this.blocks = new Map(original?.blocks);
    this.used = new Set(original?.used);
  }

  get(column: number, row: number): number {
    return this.blocks.get(blockKey(column, row))?.[indexInBlock(column, row)] ?? 0;
  }

  set(column: number, row: number, gid: number): void {
    if (gid !== 0) this.used.add(gid);
    this.blockToWrite(blockKey(column, row))[indexInBlock(column, row)] = gid;
  }

  /** Sets a stretch of one row. */
  setRow(column: number, row: number, gids: Int32Array): void {
    for (let from = 0, to = 0; from < gids.length; from = to) {
      to = Math.min(((column + from) | BLOCK_MASK) + 1 - column, gids.length);
      let block: Int32Array | undefined;
      for (let i = from; i < to; i++) {
        if (gids[i] === 0) continue;
        if (i === 0 || gids[i] !== gids[i - 1]) this.used.add(gids[i]);
        block ??= this.blockToWrite(blockKey(column + from, row));
        block[indexInBlock(column + i, row)] = gids[i];
      }
    }
  }

  private blockToWrite(key: number): Int32Array {
    const block = this.blocks.get(key);
    if (block && block !== this.original?.blocks.get(key)) return block;
    const own = block?.slice() ?? new Int32Array(BLOCK_CELLS);
    this.blocks.set(key, own);
    return own;
  }
}
