// Some slots of a skeleton, as triangles. Their vertices are made only while they are being drawn or hit.
import { SkeletonClipping } from '@esotericsoftware/spine-core';
import { NO_STAMP } from '../draw/stamp.js';
import { Figure } from '../meshes/figure.js';
import { Part, type PartWriter } from '../meshes/part.js';
import type { Cutout } from './cutouts.js';
import { BONE_NUMBERS, type Shown, type Survey } from './survey.js';

const part = /* @__PURE__ */ Object.assign(/* @__PURE__ */ new Part(), { reachesMargin: false });
let positions = /* @__PURE__ */ new Float32Array(1024);
let moved = /* @__PURE__ */ new Float64Array(0);
let clipper: SkeletonClipping | undefined;

export class Slice extends Figure {
  /** Places in the draw order. */
  first = 0;
  end: number;
  readonly survey: Survey;

  constructor(survey: Survey) {
    super();
    this.survey = survey;
    this.end = survey.places.length;
    this.textures = survey.textures;
  }

  write(out: PartWriter): void {
    const { skeleton, places, matrices } = this.survey;
    const clips = (clipper ??= new SkeletonClipping());
    try {
      // From the very first, as a clip may start in an earlier slice.
      for (let i = 0; i < this.end; i++) {
        const shown = places[i]!;
        if (shown.cutout && i >= this.first) out.add(partOf(shown, shown.cutout, matrices, clips));
        clips.clipEnd(shown.slot);
        if (shown.clip) clips.clipStart(skeleton, shown.slot, shown.clip);
      }
    } finally {
      clips.clipEnd();
      // It would keep the page alive.
      part.picture = undefined!;
    }
  }
}

function partOf(shown: Shown, cutout: Cutout, matrices: Float64Array, clips: SkeletonClipping): Part {
  const { uvs, indices } = cutout;
  if (positions.length < uvs.length) positions = new Float32Array(uvs.length * 2);
  if (cutout.bones) placeWeighted(shown, cutout, matrices);
  else placeOnBone(shown, cutout, matrices);

  const isCut = clips.isClipping() && clips.clipTrianglesUnpacked(positions, 0, indices, indices.length, uvs);
  part.positions = isCut ? clips.clippedVerticesTyped : positions;
  part.uvs = isCut ? clips.clippedUVsTyped : uvs;
  part.indices = isCut ? clips.clippedTrianglesTyped : indices;
  part.shape = isCut ? NO_STAMP : cutout.picture.stamp;
  part.vertexCount = part.uvs.length >> 1;
  part.indexCount = part.indices.length;
  part.picture = cutout.picture;
  part.halves = cutout.halves;
  part.light = shown.light;
  part.dark = shown.dark;
  // Spine numbers its four blend modes as we do.
  part.blend = shown.slot.data.blendMode;
  return part;
}

// Spine-core can place vertices too, but from the bones themselves, which is slower.
function placeOnBone(
  { slot, deform, deformCount }: Shown,
  { vertices }: Cutout,
  matrices: Float64Array,
): void {
  const local = deformCount ? deform : vertices;
  const bone = slot.data.boneData.index * BONE_NUMBERS;
  const out = positions;
  for (let i = 0; i < vertices.length; i += 2) {
    out[i] = local[i]! * matrices[bone]! + local[i + 1]! * matrices[bone + 1]! + matrices[bone + 4]!;
    out[i + 1] = local[i]! * matrices[bone + 2]! + local[i + 1]! * matrices[bone + 3]! + matrices[bone + 5]!;
  }
}

function placeWeighted(shown: Shown, cutout: Cutout, matrices: Float64Array): void {
  const pulls = shown.deformCount ? deformed(shown, cutout) : cutout.vertices;
  const bones = cutout.bones!;
  const out = positions;
  for (let i = 0, vertex = 0, pull = 0; i < bones.length; vertex += 2) {
    let sumX = 0;
    let sumY = 0;
    let left = bones[i++]!;
    do {
      const bone = (bones[i++]! * BONE_NUMBERS) | 0;
      const x = pulls[pull]!;
      const y = pulls[pull + 1]!;
      const weight = pulls[pull + 2]!;
      sumX += (x * matrices[bone]! + y * matrices[bone + 1]! + matrices[bone + 4]!) * weight;
      sumY += (x * matrices[bone + 2]! + y * matrices[bone + 3]! + matrices[bone + 5]!) * weight;
      pull += 3;
    } while (--left > 0);
    out[vertex] = sumX;
    out[vertex + 1] = sumY;
  }
}

function deformed({ deform }: Shown, { vertices }: Cutout): Float64Array {
  if (moved.length < vertices.length) moved = new Float64Array(vertices.length * 2);
  const out = moved;
  for (let i = 0, offset = 0; i < vertices.length; i += 3, offset += 2) {
    out[i] = vertices[i]! + deform[offset]!;
    out[i + 1] = vertices[i + 1]! + deform[offset + 1]!;
    out[i + 2] = vertices[i + 2]!;
  }
  return out;
}
