// Some slots of a skeleton, as triangles. Their vertices are made only while they are being drawn or hit.
import {
  ClippingAttachment,
  RegionAttachment,
  SkeletonClipping,
  type Skeleton,
  type Slot,
} from '@esotericsoftware/spine-core';
import { Figure } from '../meshes/figure.js';
import { Part, type PartWriter } from '../meshes/part.js';
import { cutoutOf, type Cutout } from './cutouts.js';

const part = /* @__PURE__ */ new Part();
let positions = /* @__PURE__ */ new Float32Array(1024);
let clipper: SkeletonClipping | undefined;

export class Slice extends Figure {
  /** Places in the draw order. */
  first = 0;
  end = Infinity;
  private readonly skeleton: Skeleton;

  constructor(skeleton: Skeleton) {
    super();
    this.skeleton = skeleton;
  }

  write(out: PartWriter): void {
    const { skeleton } = this;
    const slots = skeleton.drawOrder.appliedPose;
    const clips = (clipper ??= new SkeletonClipping());
    try {
      // From the very first, as a clip may start in an earlier slice.
      for (let i = 0; i < slots.length && i < this.end; i++) {
        const slot = slots[i]!;
        const pose = slot.appliedPose;
        const cutout = slot.bone.active && i >= this.first && pose.color.a > 0 ? cutoutOf(pose) : null;
        if (cutout) writeSlot(out, skeleton, slot, cutout, clips);
        clips.clipEnd(slot);
        if (slot.bone.active && pose.attachment instanceof ClippingAttachment)
          clips.clipStart(skeleton, slot, pose.attachment);
      }
    } finally {
      clips.clipEnd();
      // It would keep the page alive.
      part.picture = undefined!;
    }
  }
}

function writeSlot(
  out: PartWriter,
  skeleton: Skeleton,
  slot: Slot,
  cutout: Cutout,
  clips: SkeletonClipping,
): void {
  const { attachment, uvs, indices } = cutout;
  const pose = slot.appliedPose;
  if (positions.length < uvs.length) positions = new Float32Array(uvs.length * 2);
  if (attachment instanceof RegionAttachment)
    attachment.computeWorldVertices(slot, attachment.getOffsets(pose), positions, 0, 2);
  else attachment.computeWorldVertices(skeleton, slot, 0, uvs.length, positions, 0, 2);

  const isCut = clips.isClipping() && clips.clipTrianglesUnpacked(positions, 0, indices, indices.length, uvs);
  part.positions = isCut ? clips.clippedVerticesTyped : positions;
  part.uvs = isCut ? clips.clippedUVsTyped : uvs;
  part.indices = isCut ? clips.clippedTrianglesTyped : indices;
  part.vertexCount = part.uvs.length >> 1;
  part.indexCount = part.indices.length;
  part.picture = cutout.picture;
  part.halves = cutout.halves;
  part.reachesMargin = false;
  // Spine numbers its four blend modes as we do.
  part.blend = slot.data.blendMode;

  const { color: whole } = skeleton;
  const { color: own, darkColor: dark } = pose;
  const { color: tint } = attachment;
  part.light =
    (whole.r * own.r * tint.r * 255 + 0.5) |
    ((whole.g * own.g * tint.g * 255 + 0.5) << 8) |
    ((whole.b * own.b * tint.b * 255 + 0.5) << 16) |
    ((whole.a * own.a * tint.a * 255 + 0.5) << 24);
  part.dark = dark ? (dark.r * 255 + 0.5) | ((dark.g * 255 + 0.5) << 8) | ((dark.b * 255 + 0.5) << 16) : 0;
  out.add(part);
}
