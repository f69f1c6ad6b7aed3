// What is worked out once about each picture that an attachment can show.
import {
  MeshAttachment,
  RegionAttachment,
  TextureFilter,
  type FakeTexture,
  type NumberArrayLike,
  type SlotPose,
  type TextureAtlasRegion,
} from '@esotericsoftware/spine-core';
import { PULL_BONE, PULL_SIZE, PULL_WEIGHT } from '../../assembly/meshes/layout.js';
import { Texture } from '../assets/texture.js';
import { Picture } from '../draw/picture.js';
import { fail } from '../checks.js';

export const PULL_WORDS = PULL_SIZE / 4;

// A reach is a box in one bone's space, around the vertices that the bone moves.
export const REACH_BONE = 0;
export const REACH_X = 1;
export const REACH_Y = 2;
export const REACH_HALF_WIDTH = 3;
export const REACH_HALF_HEIGHT = 4;
export const REACH_NUMBERS = 5;

const TWO_TRIANGLES = /* @__PURE__ */ new Uint16Array([0, 1, 2, 2, 3, 0]);

export interface Cutout {
  readonly attachment: RegionAttachment | MeshAttachment;
  /** The part of the page that it samples. The picture's trim is its place there, as the uvs are the page's. */
  readonly picture: Picture;
  /** Whether the atlas asks for mipmaps. */
  readonly halves: boolean;
  /** The attachment's own, by which it is known. */
  readonly source: NumberArrayLike;
  // Copies, each in one kind of array, which keeps the loops that read them quick.
  readonly uvs: Float32Array;
  /** As assembly/meshes/layout.ts has them. Unless it is weighted, each vertex has one, by the slot's bone. */
  readonly pulls: Float32Array;
  readonly isWeighted: boolean;
  readonly indices: Uint16Array;
  readonly reaches: Float64Array;
}

/** By their uvs, which spine-core replaces whenever an attachment is given another region or shape. */
const cutouts = /* @__PURE__ */ new WeakMap<NumberArrayLike, Cutout>();

/** What a slot shows, if anything. It is likely to be what it showed last. */
export function cutoutOf(pose: SlotPose, last: Cutout | null): Cutout | null {
  const { attachment } = pose;
  if (last?.attachment === attachment && pose.sequenceIndex < 0) {
    const { sequence } = last.attachment;
    if (sequence.getUVs(sequence.setupIndex) === last.source) return last;
  }
  if (!(attachment instanceof MeshAttachment || attachment instanceof RegionAttachment)) return null;
  const { sequence } = attachment;
  const index = sequence.resolveIndex(pose);
  const uvs = sequence.getUVs(index);
  let cutout = cutouts.get(uvs);
  if (cutout) return cutout;
  const region = sequence.regions[index] as TextureAtlasRegion | null;
  if (!region) return null;
  const texture: unknown = (region.texture as FakeTexture | null)?.getImage?.();
  if (!(texture instanceof Texture))
    fail(
      'INVALID_ARGUMENT',
      `Attachment "${attachment.name}"`,
      'its region must be from an atlas that loadSpine gave.',
    );
  const isMesh = attachment instanceof MeshAttachment;
  const bones = isMesh ? attachment.bones : null;
  const pulls = pullsOf(isMesh ? attachment.vertices : attachment.getOffsets(pose), bones);
  cutout = {
    attachment,
    picture: pictureAround(texture, uvs),
    halves: region.page.minFilter > TextureFilter.Linear,
    source: uvs,
    uvs: Float32Array.from(uvs),
    pulls,
    isWeighted: !!bones,
    indices: isMesh ? Uint16Array.from(attachment.triangles) : TWO_TRIANGLES,
    reaches: reachesOf(pulls),
  };
  cutouts.set(uvs, cutout);
  return cutout;
}

/** With a texel more on each side, which filtering reaches. */
function pictureAround(texture: Texture, uvs: NumberArrayLike): Picture {
  const [, u, v, halfWidth, halfHeight] = reachesOf(pullsOf(uvs, null));
  const along = (middle: number, half: number, size: number): [start: number, length: number] => {
    const start = Math.min(Math.max(Math.floor((middle - half) * size) - 1, 0), size - 1);
    return [start, Math.max(Math.min(Math.ceil((middle + half) * size) + 1, size) - start, 1)];
  };
  const [x, width] = along(u, halfWidth, texture.width);
  const [y, height] = along(v, halfHeight, texture.height);
  const place = {
    x: x / texture.width,
    y: y / texture.height,
    width: width / texture.width,
    height: height / texture.height,
  };
  return new Picture(texture, { x, y, width, height }, null, place);
}

/** `bones` has, for each vertex, how many pull it and then which. With it, each x and y is followed by a weight. */
function pullsOf(vertices: NumberArrayLike, bones: readonly number[] | null): Float32Array {
  const size = bones ? 3 : 2;
  const pulls = new Float32Array(Math.floor(vertices.length / size) * PULL_WORDS);
  const words = new Int32Array(pulls.buffer);
  for (let word = 0, at = 0, i = 0, left = 0; word < pulls.length; word += PULL_WORDS, at += size) {
    left ||= bones ? bones[i++]! : 1;
    pulls[word] = vertices[at]!;
    pulls[word + 1] = vertices[at + 1]!;
    pulls[word + PULL_WEIGHT / 4] = bones ? vertices[at + 2]! : 1;
    words[word + PULL_BONE / 4] = (bones ? bones[i++]! * 2 : 0) + (--left ? 0 : 1);
  }
  return pulls;
}

function reachesOf(pulls: Float32Array): Float64Array {
  const words = new Int32Array(pulls.buffer);
  const boxes = new Map<number, number[]>();
  for (let word = 0; word < pulls.length; word += PULL_WORDS) {
    const [x, y, bone] = [pulls[word]!, pulls[word + 1]!, words[word + PULL_BONE / 4]! >> 1];
    const [left, bottom, right, top] = boxes.get(bone) ?? [x, y, x, y];
    boxes.set(bone, [Math.min(left, x), Math.min(bottom, y), Math.max(right, x), Math.max(top, y)]);
  }
  return new Float64Array(
    [...boxes].flatMap(([bone, [left, bottom, right, top]]) => [
      bone,
      (left + right) / 2,
      (bottom + top) / 2,
      (right - left) / 2,
      (top - bottom) / 2,
    ]),
  );
}
