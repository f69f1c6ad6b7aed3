// Some slots of a skeleton, as triangles. Their vertices are made only while they are being drawn or hit.
import { SkeletonClipping } from '@esotericsoftware/spine-core';
import { NO_STAMP } from '../draw/stamp.js';
import { Figure } from '../meshes/figure.js';
import { Part, type PartWriter } from '../meshes/part.js';
import type { Cutout } from './cutouts.js';
import { placeVertices, useBones } from './skinning.js';
import type { Shown, Survey } from './survey.js';

const part = /* @__PURE__ */ Object.assign(/* @__PURE__ */ new Part(), { reachesMargin: false });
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
    useBones(matrices);
    try {
      // From the very first, as a clip may start in an earlier slice.
      for (let i = 0; i < this.end; i++) {
        const shown = places[i]!;
        if (shown.cutout && i >= this.first) out.add(partOf(shown, shown.cutout, clips));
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

function partOf(shown: Shown, cutout: Cutout, clips: SkeletonClipping): Part {
  const { uvs, indices } = cutout;
  const positions = placeVertices(shown, cutout);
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
