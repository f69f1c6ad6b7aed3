// Paints one patch of a page from the swatches of its cells. No canvas could draw a million tiles in time.
import { blockKey, indexInBlock } from '../../assets/maps/cells.js';
import type { LayerPainter, TileTest } from '../layer-painter.js';
import { PATCH, stepOf, type Level } from './level.js';
import { work } from './pace.js';
import type { Swatch, Swatches } from './swatches.js';

/** What visiting a cell costs, in the units of `work`. */
const VISIT = 2;

/** Premultiplied, in rows of PATCH. */
const painted = /* @__PURE__ */ new Int32Array(PATCH * PATCH);
/** 65,536 over each alpha. */
const INVERSE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, alpha) => 65536 / alpha);

export class Patch {
  /** Its box, in the level's texels. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** What `paint` found: whether it has any tile, and the bits of those that are animated. */
  hasTiles = false;
  animations = 0;

  /** Tiles go on in the order in which they are drawn from close by. */
  paint(painter: LayerPainter, level: Level, swatches: Swatches, only: TileTest | undefined): void {
    const { grid, reach } = painter;
    const { across, down } = level;
    const { blocks } = painter.cells;
    const { listed, flipped } = swatches;
    const { columnStep, rowStep } = grid;
    const { texels, every } = across;
    const left = this.x << across.halvings;
    const top = this.y << down.halvings;
    const width = this.width << across.halvings;
    const height = this.height << down.halvings;
    // The steps at which a tile could reach the patch.
    const step = stepOf(grid);
    const firstX = (Math.floor(left / texels - (across.rest + reach.x + reach.width) / step) + 1) | 0;
    const lastX = (Math.ceil((left + width) / texels - (across.rest + reach.x) / step) - 1) | 0;
    const firstY = Math.floor(top / down.texels - (down.rest - reach.y) / grid.lineHeight) + 1;
    const lastY =
      Math.ceil((top + height) / down.texels - (down.rest - reach.y - reach.height) / grid.lineHeight) - 1;
    const shift = grid.isSquare ? 0 : 1;
    const stride = (grid.data.drawsLeftward ? -1 : 1) << shift;
    let key = 0;
    let block = blocks.get(key);
    let animations = 0;
    let cost = 0;
    let visits = 0;
    painted.fill(0, 0, height * PATCH);

    for (let lines = 0; lines <= lastY - firstY; lines++) {
      const stepY = (grid.data.drawsUpward ? lastY - lines : firstY + lines) | 0;
      const line = stepY * down.every - down.start;
      const start = across.start + grid.halvesOf(line);
      const firstColumn = grid.firstColumn(line);
      const firstRow = grid.firstRow(line);
      const y = stepY * down.texels - top;
      const first = (firstX + ((firstX + across.start + grid.halvesOf(stepY - down.start)) & shift)) | 0;
      const count = ((lastX - first) >> shift) + 1;
      let stepX = stride > 0 ? first : first + ((count - 1) << shift);
      visits += count;
      for (let toDo = count; toDo > 0; toDo--, stepX += stride) {
        const index = (stepX * every - start) >> shift;
        const column = firstColumn + index * columnStep;
        const row = firstRow + Math.imul(index, rowStep);
        if (blockKey(column, row) !== key) block = blocks.get((key = blockKey(column, row)));
        const gid = block ? block[indexInBlock(column, row)] : 0;
        if (gid === 0) continue;
        const swatch =
          (gid > 0 && gid < listed.length ? listed[gid] : flipped.get(gid)) ??
          swatches.add(gid, painter, level, only);
        animations |= swatch.animation;
        const x = stepX * texels - left;
        cost +=
          swatch.texels.length === 1 ? dot(swatch, x, y, width, height) : lay(swatch, x, y, width, height);
      }
    }
    this.hasTiles = cost > 0;
    this.animations = animations;
    work.done += cost + visits * VISIT;
  }

  /** Puts what was painted among a page's texels, which are not premultiplied. */
  store({ across, down }: Level, texels: Int32Array, first: number, stride: number): void {
    const { width, height } = this;
    for (let y = 0; y < height; y++) {
      const to = first + y * stride;
      if (across.halvings || down.halvings) storeMeans(texels, to, y, width, across.halvings, down.halvings);
      else storeRow(texels, to, y * PATCH, width);
    }
    work.done += (width * height) << (across.halvings + down.halvings);
  }
}

/** Returns how many texels that took. */
function lay(swatch: Swatch, x: number, y: number, width: number, height: number): number {
  const { texels, interlocks, width: stride } = swatch;
  const left = x + swatch.left;
  const top = y + swatch.top;
  const firstX = left < 0 ? 0 : left;
  const firstY = top < 0 ? 0 : top;
  const across = Math.min(left + stride, width) - firstX;
  const down = Math.min(top + swatch.height, height) - firstY;
  if (across <= 0 || down <= 0) return 0;
  let from = (firstY - top) * stride + firstX - left;
  for (let row = firstY * PATCH + firstX, end = row + down * PATCH; row < end; row += PATCH, from += stride) {
    for (let i = 0; i < across; i++) {
      const texel = texels[from + i];
      const under = painted[row + i];
      painted[row + i] = under === 0 || texel >> 24 === -1 ? texel : mix(texel, under, interlocks);
    }
  }
  return across * down;
}

/** The same for a swatch of one texel, of which there can be millions. */
function dot(
  { texels, left, top, interlocks }: Swatch,
  x: number,
  y: number,
  width: number,
  height: number,
): number {
  if ((x + left) >>> 0 >= width || (y + top) >>> 0 >= height) return 0;
  const at = (y + top) * PATCH + x + left;
  painted[at] = painted[at] === 0 ? texels[0] : mix(texels[0], painted[at], interlocks);
  return 1;
}

/** Tiles that interlock each cover their own part of a texel. Laid over one another, they would leave a seam. */
function mix(texel: number, under: number, interlocks: boolean): number {
  const open = 255 - (texel >>> 24);
  if (texel === 0 || (interlocks && under >>> 24 <= open)) return (texel + under) | 0;
  const kept = (open * INVERSE[interlocks ? under >>> 24 : 255]) >> 8;
  const redAndBlue = ((Math.imul(under & 0xff00ff, kept) + 0x800080) >>> 8) & 0xff00ff;
  const greenAndAlpha = (Math.imul((under >>> 8) & 0xff00ff, kept) + 0x800080) & 0xff00ff00;
  const mixed = (texel + redAndBlue + greenAndAlpha) | 0;
  return interlocks || under >> 24 === -1 ? mixed | 0xff000000 : mixed;
}

function storeRow(texels: Int32Array, to: number, from: number, count: number): void {
  for (let i = 0; i < count; i++) {
    const texel = painted[from + i];
    const alpha = texel >>> 24;
    if (alpha === 0 || alpha === 255) texels[to + i] = texel;
    else {
      const gain = INVERSE[alpha] * 255;
      const red = (Math.imul(texel & 255, gain) + 0x8000) >> 16;
      const green = (Math.imul((texel >> 8) & 255, gain) + 0x8000) >> 16;
      const blue = (Math.imul((texel >> 16) & 255, gain) + 0x8000) >> 16;
      texels[to + i] = red | (green << 8) | (blue << 16) | (alpha << 24);
    }
  }
}

function storeMeans(
  texels: Int32Array,
  to: number,
  y: number,
  count: number,
  across: number,
  down: number,
): void {
  for (let x = 0; x < count; x++) {
    let red = 0;
    let green = 0;
    let blue = 0;
    let alpha = 0;
    for (let row = y << down; row < (y + 1) << down; row++) {
      for (let from = row * PATCH + (x << across), end = from + (1 << across); from < end; from++) {
        const texel = painted[from];
        red += texel & 255;
        green += (texel >> 8) & 255;
        blue += (texel >> 16) & 255;
        alpha += texel >>> 24;
      }
    }
    const gain = 255 / (alpha || 1);
    const cover = (alpha + (1 << (across + down - 1))) >> (across + down);
    texels[to + x] =
      (red * gain + 0.5) | ((green * gain + 0.5) << 8) | ((blue * gain + 0.5) << 16) | (cover << 24);
  }
}
