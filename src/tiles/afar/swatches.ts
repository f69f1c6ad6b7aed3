// Tiles as they look at one level: flipped, placed in their cell, and averaged down to a few texels.
import { GID_BITS } from '../../assets/maps/cells.js';
import { fail } from '../../checks.js';
import type { Picture } from '../../draw/picture.js';
import { invert, transformRect, type AffineTransform } from '../../geometry.js';
import * as cache from '../../paint/pixel-cache.js';
import { pixelsOf } from '../../paint/reading.js';
import { floorOf } from '../floors.js';
import type { LayerPainter, TileTest } from '../layer-painter.js';
import { UNIT_SQUARE } from '../tile-matrix.js';
import type { Level } from './level.js';
import { work } from './pace.js';

/** What reading a tile's pixels costs, in the units of `work`. */
const READING = 10_000;
/** Keeps samples off the lines between pixels, where two tiles could both take or both miss them. */
const NUDGE = 1e-4;
/** Gids up to this are found in an array. */
const MOST_LISTED = 1 << 16;

export class Swatch {
  /** In texels from its cell's step. */
  left = 0;
  top = 0;
  width = 0;
  height = 0;
  /** Premultiplied, with red in the low byte. */
  texels = new Int32Array(0);
  /** Whether a faint texel is one that it partly covers, and a neighbour may cover the rest. If not, it is a veil. */
  interlocks = true;
  /** From `LayerChanges.bitOf`, or 0. */
  animation = 0;
}

const NOTHING = /* @__PURE__ */ new Swatch();

/** It refers to no tile or texture, as it lies in the pixel cache. */
export class Swatches extends cache.Entry {
  /** What each gid shows now. A list is much quicker, but flipped gids do not fit in one. */
  readonly listed: (Swatch | undefined)[] = [];
  readonly flipped = new Map<number, Swatch>();
  /** The stamp of the textures that they were read from, and of the animations' frames that are listed. */
  readAt = 0;
  listedAt = 0;
  /** By gid and picture. */
  private readonly all = new Map<string, Swatch>();

  forgetFrames(): void {
    this.listed.fill(undefined);
    this.flipped.clear();
  }

  /** For a gid that is not listed. Throws if its image cannot be read. */
  add(gid: number, painter: LayerPainter, level: Level, only: TileTest | undefined): Swatch {
    const tile = painter.tiles.made[gid & GID_BITS]!;
    const frame = level.isStill ? (tile.$animation?.frames[0] ?? tile.frame) : painter.frameOf(tile);
    const name = `${gid} ${frame.$picture.stamp}`;
    let swatch = only && !only(tile) ? NOTHING : this.all.get(name);
    if (!swatch) {
      const pixels =
        pixelsOf(frame.$picture) ?? fail('UNREADABLE_IMAGE', 'A tile', 'its image cannot be read.');
      work.done += READING;
      swatch = average(pixels, frame.$picture, painter.matrixInCell(tile, frame, gid), level);
      swatch.interlocks = isMostlyOpaque(pixels) || floorOf(tile, painter.grid) > 0;
      swatch.animation = level.isStill ? 0 : painter.changes.bitOf(tile);
      this.all.set(name, swatch);
    }
    if (gid < 0 || gid >= MOST_LISTED) this.flipped.set(gid, swatch);
    else {
      while (this.listed.length < gid) this.listed.push(undefined);
      this.listed[gid] = swatch;
    }
    return swatch;
  }
}

function isMostlyOpaque({ data }: ImageData): boolean {
  let lead = 0;
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha]) lead += data[alpha] === 255 ? 1 : -1;
  return lead >= 0;
}

/** Every tile is sampled at the same points of a texel, so the shares of tiles that interlock add up to all of it. */
function average(pixels: ImageData, picture: Picture, inCell: AffineTransform, level: Level): Swatch {
  const toTexels = placeInTexels(picture, inCell, level);
  const toUnit = invert(toTexels);
  const swatch = new Swatch();
  if (!toUnit) return swatch;
  const box = transformRect(toTexels, UNIT_SQUARE);
  const left = (swatch.left = Math.floor(box.x + NUDGE) | 0);
  const top = (swatch.top = Math.floor(box.y + NUDGE) | 0);
  const width = (swatch.width = (Math.ceil(box.x + box.width - NUDGE) - left) | 0);
  const height = (swatch.height = (Math.ceil(box.y + box.height - NUDGE) - top) | 0);
  swatch.texels = new Int32Array(width * height);

  const [a, c, tx] = [toUnit.a, toUnit.c, toUnit.tx].map((value) => value * picture.width);
  const [b, d, ty] = [toUnit.b, toUnit.d, toUnit.ty].map((value) => value * picture.height);
  const [across, down] = [samplesFor(Math.hypot(a, b)), samplesFor(Math.hypot(c, d))];
  const [restX, restY, count] = [picture.x % 1, picture.y % 1, across * down];
  const { data, width: stride } = pixels;
  for (let texel = 0; texel < width * height; texel++) {
    let red = 0;
    let green = 0;
    let blue = 0;
    let alpha = 0;
    for (let j = 0; j < down; j++) {
      const y = top + Math.floor(texel / width) + (j + 0.5 + NUDGE) / down;
      for (let i = 0; i < across; i++) {
        const x = left + (texel % width) + (i + 0.5 + NUDGE) / across;
        const u = a * x + c * y + tx;
        const v = b * x + d * y + ty;
        if (u < 0 || v < 0 || u >= picture.width || v >= picture.height) continue;
        const at = (((v + restY) | 0) * stride + ((u + restX) | 0)) * 4;
        const weight = data[at + 3];
        red += data[at] * weight;
        green += data[at + 1] * weight;
        blue += data[at + 2] * weight;
        alpha += weight;
      }
    }
    // It is rounded up, so that shares never fall short of opaque.
    const cover = Math.ceil(alpha / count);
    const share = cover / 255 / (alpha || 1);
    swatch.texels[texel] =
      Math.round(red * share) |
      (Math.round(green * share) << 8) |
      (Math.round(blue * share) << 16) |
      (cover << 24);
  }
  work.done += width * height * count * 2;
  return swatch;
}

/** One for each pixel, or more where pixels do not fit a texel evenly. */
function samplesFor(pixels: number): number {
  return Math.abs(pixels - Math.round(pixels)) < 1e-6 ? Math.round(pixels) || 1 : Math.ceil(pixels * 2);
}

/** From the unit square of the picture's pixels to texels from its cell's step. */
function placeInTexels({ trim }: Picture, inCell: AffineTransform, { across, down }: Level): AffineTransform {
  const { a, b, c, d, tx, ty } = inCell;
  const { x, y, width, height } = trim ?? UNIT_SQUARE;
  return {
    a: a * width * across.paintedScale,
    b: -b * width * down.paintedScale,
    c: c * height * across.paintedScale,
    d: -d * height * down.paintedScale,
    tx: (across.rest + tx + a * x + c * y) * across.paintedScale,
    ty: (down.rest - ty - b * x - d * y) * down.paintedScale,
  };
}
