// Reads a skeleton with spine-core, which takes a file on trust, and so checks it before and after.
import {
  AtlasAttachmentLoader,
  MeshAttachment,
  Physics,
  RegionAttachment,
  Skeleton,
  SkeletonBinary,
  SkeletonJson,
  VertexAttachment,
  type Attachment,
  type SkeletonData,
  type TextureAtlas,
} from '@esotericsoftware/spine-core';
import { checkLimit, invalidFile } from '../assets/formats/limits.js';
import { decodeText, parseJson } from '../assets/formats/text.js';
import { reasonOf } from '../assets/load-errors.js';
import { show } from '../checks.js';
import { ZelkovaError } from '../errors.js';
import { MOST_VERTICES } from './skinning.js';

/** That of the peer dependency. The format changes with each such version. */
const VERSION = '4.3';
/** A binary file starts with a hash, and then its version as a length and text. Before 4.0 the hash was text too. */
// oxlint-disable-next-line no-control-regex -- The length is a small byte.
const BINARY_START = /^(?:[^]{8}|[\x1b-\x1d][\w+/]{26,28})[\x04-\x1f](\d\.\d+(?:\.\d+)?)/;

/** Throws INVALID_FILE. */
export function readSkeleton(bytes: Uint8Array, atlas: TextureAtlas, scale: number): SkeletonData {
  const binaryVersion = BINARY_START.exec(String.fromCharCode(...bytes.subarray(0, 64)))?.[1];
  const json = binaryVersion ? null : readJson(bytes);
  const version = binaryVersion ?? json!.skeleton?.spine;
  if (version !== undefined && /^\d+\.\d+/.exec(`${version}`)?.[0] !== VERSION)
    invalidFile(
      `it is from Spine ${show(version)}, but this runtime reads Spine ${VERSION}. Export it from ${VERSION}.`,
    );

  const attachments = new AtlasAttachmentLoader(atlas);
  try {
    const data = json
      ? Object.assign(new SkeletonJson(attachments), { scale }).readSkeletonData(json)
      : Object.assign(new SkeletonBinary(attachments), { scale }).readSkeletonData(bytes);
    check(data);
    return data;
  } catch (cause) {
    if (cause instanceof ZelkovaError) throw cause;
    const isDamage = cause instanceof RangeError || cause instanceof TypeError;
    invalidFile(isDamage ? `it is damaged or truncated (${cause.message})` : reasonOf(cause), cause);
  }
}

function readJson(bytes: Uint8Array): { skeleton?: { spine?: unknown } } {
  const root = parseJson(decodeText(bytes)) as { bones?: unknown; skeleton?: object } | null;
  if (!Array.isArray(root?.bones)) invalidFile('it has no bones, so it is not a Spine skeleton.');
  return root;
}

function check(data: SkeletonData): void {
  for (const skin of data.skins)
    for (const { attachment } of skin.getAttachments()) checkAttachment(attachment, data.bones.length);
  for (const { name, timelines } of data.animations)
    for (const { frames } of timelines) checkFinite(`animation ${show(name)}`, frames);
  const skeleton = new Skeleton(data);
  skeleton.updateWorldTransform(Physics.none);
  for (const { data: bone, pose } of skeleton.bones)
    checkFinite(`bone ${show(bone.name)}`, [
      pose.x,
      pose.y,
      pose.rotation,
      pose.scaleX,
      pose.scaleY,
      pose.shearX,
      pose.shearY,
    ]);
}

function checkAttachment(attachment: Attachment, boneCount: number): void {
  const what = `attachment ${show(attachment.name)}`;
  if (attachment instanceof RegionAttachment) checkFinite(what, attachment.sequence.offsets!.flat());
  if (!(attachment instanceof VertexAttachment)) return;
  const { bones, vertices, worldVerticesLength } = attachment;
  checkFinite(what, vertices);
  let count = bones ? 0 : vertices.length / 2;
  // For each vertex: how many bones it has, and then which.
  for (let i = 0; bones && i < bones.length; count++) {
    const end = i + 1 + bones[i]!;
    if (!(end > i + 1 && end <= bones.length))
      invalidFile(`${what} has a vertex whose weights are cut short.`);
    for (i++; i < end; i++) checkIndex(what, 'bone', bones[i]!, boneCount);
  }
  if (count * 2 !== worldVerticesLength)
    invalidFile(`${what} has ${count} vertices, but should have ${worldVerticesLength / 2}.`);
  if (!(attachment instanceof MeshAttachment)) return;
  checkLimit('vertices in a mesh', count, MOST_VERTICES);
  checkFinite(what, attachment.regionUVs);
  if (attachment.triangles.length % 3) invalidFile(`${what} has a triangle that is cut short.`);
  for (const index of attachment.triangles) checkIndex(what, 'vertex', index, count);
}

function checkIndex(what: string, kind: string, index: number, count: number): void {
  if (!(Number.isInteger(index) && index >= 0 && index < count))
    invalidFile(`${what} uses ${kind} ${show(index)}, but there are only ${count}.`);
}

function checkFinite(what: string, numbers: ArrayLike<number>): void {
  for (let i = 0; i < numbers.length; i++)
    if (!Number.isFinite(numbers[i]))
      invalidFile(`${what} has ${show(numbers[i])} where a finite number should be.`);
}
