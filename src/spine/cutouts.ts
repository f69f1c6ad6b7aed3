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
import { Texture } from '../assets/texture.js';
import { Picture } from '../draw/picture.js';
import { fail } from '../checks.js';

// A reach is a box in one bone's space, around the vertices that the bone moves.
export const REACH_BONE = 0;
export const REACH_X = 1;
export const REACH_Y = 2;
export const REACH_HALF_WIDTH = 3;
export const REACH_HALF_HEIGHT = 4;
export const REACH_NUMBERS = 5;
/** Stands for the slot's own bone. */
export const OWN_BONE = -1;

const TWO_TRIANGLES = /* @__PURE__ */ new Uint16Array([0, 1, 2, 2, 3, 0]);

export interface Cutout {
  readonly attachment: RegionAttachment | MeshAttachment;
  /** The part of the page that it samples. The picture's trim is its place there, as the uvs are the page's. */
  readonly picture: Picture;
  /** Whether the atlas asks for mipmaps. */
  readonly halves: boolean;
  readonly uvs: NumberArrayLike;
  /** One kind of array for all, which keeps the loops that read them quick. */
  readonly indices: Uint16Array;
  readonly reaches: Float64Array;
}

/** By their uvs, which spine-core replaces whenever an attachment is given another region or shape. */
const cutouts = /* @__PURE__ */ new WeakMap<NumberArrayLike, Cutout>();

/** What a slot shows, if anything. */
export function cutoutOf(pose: SlotPose): Cutout | null {
  const { attachment } = pose;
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
  cutout = {
    attachment,
    picture: pictureAround(texture, uvs),
    halves: region.page.minFilter > TextureFilter.Linear,
    uvs,
    indices: isMesh ? Uint16Array.from(attachment.triangles) : TWO_TRIANGLES,
    reaches: isMesh
      ? reachesOf(attachment.vertices, attachment.bones)
      : reachesOf(attachment.getOffsets(pose), null),
  };
  cutouts.set(uvs, cutout);
  return cutout;
}

/** With a texel more on each side, which filtering reaches. */
function pictureAround(texture: Texture, uvs: NumberArrayLike): Picture {
  const [, u, v, halfWidth, halfHeight] = reachesOf(uvs, null);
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

/** With `bones`, the vertices are weighted: x, y and a weight for each bone of each. */
function reachesOf(vertices: NumberArrayLike, bones: readonly number[] | null): Float64Array {
  const boxes = new Map<number, number[]>();
  const add = (bone: number, at: number): void => {
    const [x, y] = [vertices[at]!, vertices[at + 1]!];
    const [left, bottom, right, top] = boxes.get(bone) ?? [x, y, x, y];
    boxes.set(bone, [Math.min(left, x), Math.min(bottom, y), Math.max(right, x), Math.max(top, y)]);
  };
  if (!bones) for (let at = 0; at < vertices.length; at += 2) add(OWN_BONE, at);
  for (let i = 0, at = 0; bones && i < bones.length;)
    for (let left = bones[i++]!; left > 0; left--, at += 3) add(bones[i++]!, at);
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
