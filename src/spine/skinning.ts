// Places an attachment's vertices in WebAssembly. Spine-core can too, but that would be a third of a frame on WebGL.
import { BONE_SIZE, PULL_SIZE } from '../../assembly/meshes/layout.js';
import { bytesOf, compile } from '../core/instance.js';
import { SKINNING_WASM } from '../core/skinning-wasm.generated.js';
import { PULL_WORDS, type Cutout } from './cutouts.js';
import type { Shown } from './survey.js';

/** Memory starts with the vertices that were placed last, and has room for the most that a mesh may have. */
export const MOST_VERTICES = 65_536;
const BONES = MOST_VERTICES * 8;
const PAGE = 65_536;

interface Kernel {
  readonly memory: WebAssembly.Memory;
  skin(first: number, end: number, firstBone: number, out: number): void;
}

let kernel: Kernel | undefined;
let f32 = /* @__PURE__ */ new Float32Array(0);
/** Where the bones end. */
let pulls = 0;

export function useBones(matrices: Float32Array): void {
  kernel ??= compile(
    () => new WebAssembly.Instance(new WebAssembly.Module(bytesOf(SKINNING_WASM))).exports,
  ) as unknown as Kernel;
  pulls = BONES + matrices.byteLength;
  makeRoom(pulls);
  f32.set(matrices, BONES / 4);
}

/** Returns an array that starts with an x and a y for each vertex, until the next call. */
export function placeVertices({ slot, deform, deformCount }: Shown, cutout: Cutout): Float32Array {
  const count = cutout.pulls.length / PULL_WORDS;
  makeRoom(pulls + count * PULL_SIZE);
  const memory = f32;
  memory.set(cutout.pulls, pulls / 4);
  for (let i = 0, word = pulls / 4; i < deformCount && i < count * 2; i += 2, word += PULL_WORDS) {
    memory[word]! += deform[i]!;
    memory[word + 1]! += deform[i + 1]!;
  }
  const firstBone = BONES + (cutout.isWeighted ? 0 : slot.data.boneData.index * BONE_SIZE);
  if (count) kernel!.skin(pulls, pulls + count * PULL_SIZE, firstBone, 0);
  return memory;
}

function makeRoom(bytes: number): void {
  if (bytes <= f32.byteLength) return;
  const { memory } = kernel!;
  const missing = bytes - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE));
  f32 = new Float32Array(memory.buffer);
}
