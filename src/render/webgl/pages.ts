// Small images share large textures, in rows, so that any number of them can be drawn by one call.
// They need no gaps between them, as the shader never looks outside a picture.
import { Surface, type Device } from './surface.js';

const PAGE_SIDE = 1024;
const TALLEST = 256;

interface Page {
  readonly surface: Surface;
  readonly rows: Row[];
  /** Where the next row would start. */
  bottom: number;
  /** How many calls of `releaseEmpty` in a row have found it empty. */
  timesEmpty: number;
}

interface Row {
  readonly page: Page;
  readonly y: number;
  readonly height: number;
  /** From left to right. */
  readonly cells: Cell[];
  /** No gap is wider than this, which saves looking through a row that is full. */
  widestGap: number;
}

/** A place in a page. */
export interface Cell {
  readonly row: Row;
  readonly x: number;
  readonly width: number;
}

export function isSmall(width: number, height: number): boolean {
  return width <= PAGE_SIDE && height <= TALLEST;
}

export class Pages {
  private readonly device: Device;
  private readonly pages: Page[] = [];

  constructor(device: Device) {
    this.device = device;
  }

  get count(): number {
    return this.pages.length;
  }

  /** For a size that `isSmall`. Null if no page has room. */
  allocate(width: number, height: number): Cell | null {
    const rowHeight = roundUp(height);
    for (const { rows } of this.pages) {
      for (const row of rows) {
        const suits = row.height === rowHeight || (row.height > rowHeight && !row.cells.length);
        const cell = suits && width <= row.widestGap && addCell(row, width);
        if (cell) return cell;
      }
    }
    const page = this.pages.find(({ bottom }) => bottom + rowHeight <= PAGE_SIDE);
    if (!page) return null;
    const row: Row = { page, y: page.bottom, height: rowHeight, cells: [], widestGap: PAGE_SIDE };
    page.rows.push(row);
    page.bottom += rowHeight;
    return addCell(row, width);
  }

  allocateOnNewPage(width: number, height: number): Cell {
    this.pages.push({
      surface: new Surface(this.device, PAGE_SIDE, PAGE_SIDE),
      rows: [],
      bottom: 0,
      timesEmpty: 0,
    });
    return this.allocate(width, height)!;
  }

  free(cell: Cell): void {
    const { cells, page } = cell.row;
    cells.splice(cells.indexOf(cell), 1);
    cell.row.widestGap = PAGE_SIDE;
    while (page.rows.at(-1)?.cells.length === 0) page.bottom = page.rows.pop()!.y;
  }

  /** @param patience - How many calls a page may stay empty for, since one that is soon filled again is worth keeping. */
  releaseEmpty(patience = 0): void {
    const { pages } = this;
    for (let i = pages.length - 1; i >= 0; i--) {
      const page = pages[i]!;
      page.timesEmpty = page.rows.length ? 0 : page.timesEmpty + 1;
      if (page.timesEmpty > patience) pages.splice(i, 1)[0]!.surface.release();
    }
  }
}

/** In the first gap that is wide enough, if there is one. */
function addCell(row: Row, width: number): Cell | null {
  const { cells } = row;
  let widestGap = 0;
  for (let i = 0, x = 0; i <= cells.length; i++) {
    const next = cells[i];
    widestGap = Math.max(widestGap, (next?.x ?? PAGE_SIDE) - x);
    if (widestGap >= width) {
      const cell = { row, x, width };
      cells.splice(i, 0, cell);
      return cell;
    }
    if (next) x = next.x + next.width;
  }
  row.widestGap = widestGap;
  return null;
}

/** By at most a quarter, so that images of about one height share rows. */
function roundUp(height: number): number {
  const step = Math.max(8, 2 ** (29 - Math.clz32(height)));
  return Math.ceil(height / step) * step;
}
