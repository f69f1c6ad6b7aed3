// Parts lowered to device space, in the form (assembly/meshes/layout.ts) that both the kernel and WebGL draw.
import * as layout from '../../assembly/meshes/layout.js';
import { ERASE } from '../draw/blend.js';
import { isSmoothed, type Picture } from '../draw/picture.js';
import { RGB, WHITE, type Placement } from '../draw/placement.js';
import { halvingsOf, shrunk } from '../paint/shrunk.js';
import type { Part } from './part.js';

export const VERTEX_WORDS = layout.VERTEX_SIZE / 4;
export const PART_WORDS = layout.PART_SIZE / 4;

/** How far a picture is shrunk is judged by about this many triangles. */
const SAMPLED = 6;
/** In texels, for a side that has no cut. */
const FAR = 1e9;
const LEAST_WORDS = 256;
/** A list of more words than this shrinks, once it has been far too large for so many uses. */
const ROOMY = 1 << 16;
const SLACK_USES = 1000;

/** How long a picture's two sides are on the screen, as a matrix. */
const stretch = /* @__PURE__ */ new Float32Array(4);

export class Words {
  /** Two views of the same words. `take` may replace them. */
  u32 = new Uint32Array(0);
  f32 = new Float32Array(0);
  length = 0;
  /** Views of the first words, by the logarithm of their length. */
  private heads: Uint32Array[] = [];
  private slackUses = 0;

  /** A view of at least the words in use. Few are ever made, as each is garbage. */
  get head(): Uint32Array {
    const bits = 32 - Math.clz32(this.length);
    return (this.heads[bits] ??= this.u32.subarray(0, 2 ** bits));
  }

  /** Returns the first of so many more words. */
  take(count: number): number {
    const first = this.length;
    this.length += count;
    if (this.length > this.u32.length) this.resize(Math.max(this.length * 2, LEAST_WORDS));
    return first;
  }

  clear(): void {
    const { length } = this.u32;
    this.slackUses = length > ROOMY && length > this.length * 8 ? this.slackUses + 1 : 0;
    this.length = 0;
    if (this.slackUses > SLACK_USES) this.resize(0);
  }

  private resize(words: number): void {
    const resized = new Uint32Array(words);
    if (words) resized.set(this.u32);
    this.u32 = resized;
    this.f32 = new Float32Array(resized.buffer);
    this.heads = [];
  }
}

export class TriangleList {
  readonly vertices = new Words();
  readonly indices = new Words();
  readonly parts = new Words();

  clear(): void {
    this.vertices.clear();
    this.indices.clear();
    this.parts.clear();
  }

  /**
   * Returns the part's first word. Where its pixels are is still to be written.
   * @param picture - The part's own, or a smaller copy.
   */
  add(part: Part, picture: Picture, at: Placement): number {
    const word = this.parts.take(PART_WORDS);
    const base = this.vertices.length / VERTEX_WORDS;
    this.addVertices(part, picture, at, word / PART_WORDS);
    this.addIndices(part, base);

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

  private addVertices(part: Part, picture: Picture, at: Placement, number: number): void {
    const { positions, uvs, colors, vertexCount } = part;
    const { a, b, c, d, tx, ty } = at;
    const { trim } = picture;
    const across = trim ? picture.width / trim.width : picture.width;
    const down = trim ? picture.height / trim.height : picture.height;
    const left = (picture.x % 1) - (trim ? trim.x * across : 0);
    const top = (picture.y % 1) - (trim ? trim.y * down : 0);
    const first = this.vertices.take(vertexCount * VERTEX_WORDS);
    const { u32, f32 } = this.vertices;
    for (let i = 0, word = first; i < vertexCount * 2; i += 2, word += VERTEX_WORDS) {
      const x = positions[i]!;
      const y = positions[i + 1]!;
      f32[word + layout.VERTEX_X / 4] = a * x + c * y + tx;
      f32[word + layout.VERTEX_X / 4 + 1] = b * x + d * y + ty;
      f32[word + layout.VERTEX_U / 4] = uvs[i]! * across + left;
      f32[word + layout.VERTEX_U / 4 + 1] = uvs[i + 1]! * down + top;
      u32[word + layout.VERTEX_COLOR / 4] = WHITE;
      u32[word + layout.VERTEX_PART / 4] = number;
    }
    if (!colors) return;
    for (let i = 0, word = first + layout.VERTEX_COLOR / 4; i < vertexCount * 4; i += 4, word += VERTEX_WORDS)
      u32[word] = colors[i]! | (colors[i + 1]! << 8) | (colors[i + 2]! << 16) | (colors[i + 3]! << 24);
  }

  private addIndices({ indices, indexCount, vertexCount }: Part, base: number): void {
    const first = this.indices.take(indexCount);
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
