// Parts lowered to device space, in the form (assembly/meshes/layout.ts) that both the kernel and WebGL draw.
import * as layout from '../../assembly/meshes/layout.js';
import { ERASE } from '../draw/blend.js';
import { isSmoothed, type Picture } from '../draw/picture.js';
import { RGB, WHITE, type Placement } from '../draw/placement.js';
import { NO_STAMP } from '../draw/stamp.js';
import { halvingsOf, shrunk } from '../paint/shrunk.js';
import type { Part } from './part.js';
import { Words } from './words.js';

export const CORNER_WORDS = layout.CORNER_SIZE / 4;
export const PART_WORDS = layout.PART_SIZE / 4;

/** How far a picture is shrunk is judged by about this many triangles. */
const SAMPLED = 6;
/** In texels, for a side that has no cut. */
const FAR = 1e9;

/** How long a picture's two sides are on the screen, as a matrix. */
const stretch = /* @__PURE__ */ new Float32Array(4);

export class TriangleList {
  readonly points = new Words();
  readonly corners = new Words();
  readonly indices = new Words();
  readonly parts = new Words();
  /** Set whenever corners or indices are written. Those that the last list had in the same place are not. */
  hasNewShapes = false;
  /** For each part: its shape, its picture's stamp, its first vertex and its first index. */
  private readonly shapes = new Words();
  /** How many of those words are the last list's. */
  private lastShapes = 0;
  private readonly all = [this.points, this.corners, this.indices, this.parts, this.shapes];

  clear(): void {
    const { corners, indices, shapes } = this;
    const { length } = shapes;
    for (let i = 0; i < this.all.length; i++) this.all[i]!.clear();
    this.lastShapes = corners.u32.length && indices.u32.length && shapes.u32.length ? length : 0;
  }

  /**
   * Returns the part's first word. Where its pixels are is still to be written.
   * @param picture - The part's own, or a smaller copy.
   */
  add(part: Part, picture: Picture, at: Placement): number {
    const word = this.parts.take(PART_WORDS);
    const base = this.corners.take(part.vertexCount * CORNER_WORDS) / CORNER_WORDS;
    const firstIndex = this.indices.take(part.indexCount);
    this.addPoints(part, at);
    if (this.noteShape(part, picture, base, firstIndex)) {
      this.hasNewShapes = true;
      this.writeCorners(part, picture, base, word / PART_WORDS);
      this.writeIndices(part, base, firstIndex);
    }

    const { u32, f32 } = this.parts;
    const trim = part.reachesMargin ? picture.trim : null;
    const cut = word + layout.PART_CUT / 4;
    f32[cut] = trim && trim.x > 0 ? picture.x % 1 : -FAR;
    f32[cut + 1] = trim && trim.y > 0 ? picture.y % 1 : -FAR;
    f32[cut + 2] = trim && trim.x + trim.width < 0.999_999 ? (picture.x % 1) + picture.width : FAR;
    f32[cut + 3] = trim && trim.y + trim.height < 0.999_999 ? (picture.y % 1) + picture.height : FAR;
    u32[word + layout.PART_LIGHT / 4] = multiplyColors(part.light, at.color);
    u32[word + layout.PART_DARK / 4] = part.dark && multiplyColors(part.dark, at.color) & RGB;
    u32[word + layout.PART_FLAGS / 4] =
      blendOf(part, at) |
      (isSmoothed(picture.texture, at.pixelArt) ? 0 : layout.NEAREST) |
      (trim || part.colors ? layout.SHADED : 0);
    return word;
  }

  /** Returns whether it differs from what the last list had there. */
  private noteShape({ shape }: Part, { stamp }: Picture, base: number, firstIndex: number): boolean {
    const at = this.shapes.take(4);
    const { u32 } = this.shapes;
    const isKnown =
      shape !== NO_STAMP && at < this.lastShapes && (u32[at]! | 0) === shape && (u32[at + 1]! | 0) === stamp;
    if (isKnown && u32[at + 2] === base && u32[at + 3] === firstIndex) return false;
    u32[at] = shape;
    u32[at + 1] = stamp;
    u32[at + 2] = base;
    u32[at + 3] = firstIndex;
    return true;
  }

  private addPoints({ positions, vertexCount }: Part, { a, b, c, d, tx, ty }: Placement): void {
    const first = this.points.take(vertexCount * 2);
    const { f32 } = this.points;
    for (let i = 0; i < vertexCount * 2; i += 2) {
      const x = positions[i]!;
      const y = positions[i + 1]!;
      f32[first + i] = a * x + c * y + tx;
      f32[first + i + 1] = b * x + d * y + ty;
    }
  }

  private writeCorners(
    { uvs, colors, vertexCount }: Part,
    picture: Picture,
    base: number,
    number: number,
  ): void {
    const { trim } = picture;
    const across = trim ? picture.width / trim.width : picture.width;
    const down = trim ? picture.height / trim.height : picture.height;
    const left = (picture.x % 1) - (trim ? trim.x * across : 0);
    const top = (picture.y % 1) - (trim ? trim.y * down : 0);
    const { u32, f32 } = this.corners;
    for (let i = 0, word = base * CORNER_WORDS; i < vertexCount; i++, word += CORNER_WORDS) {
      f32[word + layout.CORNER_U / 4] = uvs[i * 2]! * across + left;
      f32[word + layout.CORNER_U / 4 + 1] = uvs[i * 2 + 1]! * down + top;
      u32[word + layout.CORNER_COLOR / 4] = colors
        ? colors[i * 4]! | (colors[i * 4 + 1]! << 8) | (colors[i * 4 + 2]! << 16) | (colors[i * 4 + 3]! << 24)
        : WHITE;
      u32[word + layout.CORNER_PART / 4] = number;
    }
  }

  private writeIndices({ indices, indexCount, vertexCount }: Part, base: number, first: number): void {
    const { u32 } = this.indices;
    // A game can write to the array at any time, and must not reach another's vertices.
    for (let i = 0; i < indexCount; i++) u32[first + i] = base + Math.min(indices[i]! >>> 0, vertexCount - 1);
  }
}

export function isBlank({ picture, indexCount, light }: Part): boolean {
  return !(indexCount > 0 && light >>> 24 > 0 && picture.width > 0 && picture.height > 0);
}

export function blendOf(part: Part, at: Placement): number {
  return at.blend === ERASE ? ERASE : part.blend || at.blend;
}

/** The picture to draw a part from. It is sharp enough for the most stretched of a few triangles. */
export function pictureFor(part: Part, at: Placement): Picture {
  const { picture, positions, uvs, indices, indexCount } = part;
  if (!part.halves || !isSmoothed(picture.texture, at.pixelArt)) return picture;
  let wide = 0;
  let high = 0;
  for (let i = 0; i < indexCount; i += Math.ceil(indexCount / 3 / SAMPLED) * 3) {
    const first = indices[i]! * 2;
    const second = indices[i + 1]! * 2;
    const third = indices[i + 2]! * 2;
    const u1 = uvs[second]! - uvs[first]!;
    const v1 = uvs[second + 1]! - uvs[first + 1]!;
    const u2 = uvs[third]! - uvs[first]!;
    const v2 = uvs[third + 1]! - uvs[first + 1]!;
    const area = u1 * v2 - u2 * v1;
    if (!area) continue;
    const x1 = (positions[second]! - positions[first]!) / area;
    const y1 = (positions[second + 1]! - positions[first + 1]!) / area;
    const x2 = (positions[third]! - positions[first]!) / area;
    const y2 = (positions[third + 1]! - positions[first + 1]!) / area;
    const acrossX = x1 * v2 - x2 * v1;
    const acrossY = y1 * v2 - y2 * v1;
    const downX = x2 * u1 - x1 * u2;
    const downY = y2 * u1 - y1 * u2;
    wide = Math.max(wide, (at.a * acrossX + at.c * acrossY) ** 2 + (at.b * acrossX + at.d * acrossY) ** 2);
    high = Math.max(high, (at.a * downX + at.c * downY) ** 2 + (at.b * downX + at.d * downY) ** 2);
  }
  if (!(wide > 0 && high > 0)) return picture;
  stretch[0] = Math.sqrt(wide);
  stretch[3] = Math.sqrt(high);
  return shrunk(picture, halvingsOf(picture, stretch, 0, false));
}

function multiplyColors(one: number, other: number): number {
  if (other === WHITE) return one;
  let product = 0;
  for (let shift = 0; shift < 32; shift += 8)
    product |= ((((one >>> shift) & 255) * ((other >>> shift) & 255) + 127) / 255) << shift;
  return product;
}
