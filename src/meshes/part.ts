// Textured triangles, as nodes describe them.
import { NORMAL } from '../draw/blend.js';
import type { Picture } from '../draw/picture.js';
import { WHITE } from '../draw/placement.js';
import { NO_STAMP } from '../draw/stamp.js';
import type { Described } from '../paint/kind.js';

/** Triangles that share a picture, a tint and a blend mode. The arrays may be longer than the counts. */
export class Part {
  picture!: Picture;
  /** X and y for each vertex, in the node's space. */
  positions!: ArrayLike<number>;
  /** From the top left of the picture's untrimmed box, which is 1 by 1. */
  uvs!: ArrayLike<number>;
  /** Red, green, blue and opacity for each vertex. */
  colors: ArrayLike<number> | null = null;
  indices!: ArrayLike<number>;
  vertexCount = 0;
  indexCount = 0;
  /** A stamp that stands for its uvs, colours and indices, if those never change. */
  shape = NO_STAMP;
  /** Packed colours, which white and black texels turn into. */
  light = WHITE;
  dark = 0;
  /** Any but NORMAL takes the place of the node's. */
  blend = NORMAL;
  /** Whether smaller copies of the picture stand in for it when it is shrunk. */
  halves = true;
  /** Whether the uvs may reach into a margin that was trimmed away, which must then be clear. */
  reachesMargin = true;
}

export interface PartWriter {
  /** It keeps nothing of the part, which can be reused at once. */
  add(part: Part): void;
}

/** Its kind is TRIANGLES. */
export interface Triangles extends Described {
  /** Adds the parts, back to front. */
  write(out: PartWriter): void;
}

/** Whether any of its triangles holds a point, or has it on an edge. */
export function holds({ positions, indices, indexCount }: Part, x: number, y: number): boolean {
  for (let i = 0; i < indexCount; i += 3) {
    let sides = 0;
    for (let corner = 0; corner < 3; corner++) {
      const from = indices[i + corner]! * 2;
      const to = indices[i + ((corner + 1) % 3)]! * 2;
      const turn =
        (positions[from]! - x) * (positions[to + 1]! - y) - (positions[from + 1]! - y) * (positions[to]! - x);
      sides |= turn > 0 ? 1 : turn < 0 ? 2 : 0;
    }
    if (sides === 1 || sides === 2) return true;
  }
  return false;
}
