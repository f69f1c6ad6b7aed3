// Runs a plan on the compositor's images, with the kernels of assembly/effects/. They are compiled on first use.
import { PLANE_SLACK, REACH, ROW_SLACK, SCRATCH_ROWS, SPREAD } from '../../assembly/effects/layout.js';
import { EFFECTS_WASM } from '../core/effects-wasm.generated.js';
import type { Address } from '../core/exports.js';
import { compile, bytesOf } from '../core/instance.js';
import { raster, rasterHeap } from '../core/raster.js';
import { imageSize, newImage } from '../render/compositor/images.js';
import { allocate, forgetters, releaseAtOnce } from '../render/compositor/memory.js';
import { MOST_VALUES, type Plan, type Step } from './plan.js';

interface Kernels {
  run(
    kernel: number,
    input: Address,
    second: Address,
    output: Address,
    values: Address,
    scratch: Address,
  ): void;
  straighten(image: Address): void;
}

let compiled: WebAssembly.Module | undefined;
let started: Kernels | undefined;

/** Takes over the source's image, and returns the result's. That has the last step's size, and is not yet finished. */
export function runKernels({ steps, count, last }: Plan, source: Address): Address {
  steps[0]!.pixels = source;
  try {
    for (let i = 1; i < count; i++) runStep(steps[i]!);
    const image = last.pixels;
    last.pixels = 0;
    return image;
  } finally {
    for (let i = 0; i < count; i++) free(steps[i]!);
  }
}

/** Copies an image of the last step's size to an ImageData's words, and frees it. */
export function takePixels({ last }: Plan, image: Address, words: Int32Array): void {
  kernels().straighten(image);
  const { i32 } = rasterHeap;
  // A view to copy from would be garbage.
  for (let word = 0; word < words.length; word++) words[word] = i32[(image >> 2) + word]!;
  releaseAtOnce(image, imageSize(last.width, last.height));
}

function runStep(step: Step): void {
  const { kernel, values, width, height, second } = step;
  const input = step.input!;
  let bytes = (MOST_VALUES + SCRATCH_ROWS * (width * 2 + ROW_SLACK)) * 4;
  if (kernel === SPREAD)
    bytes += (width + 2 * (values[REACH]! | 0) + PLANE_SLACK) * (height + 2 * (values[REACH + 1]! | 0) + 2);
  const { run } = kernels();
  step.pixels = newImage(width, height);
  const block = allocate(bytes);
  rasterHeap.f32.set(values, block >> 2);
  run(kernel, input.pixels, second?.pixels ?? 0, step.pixels, block, block + MOST_VALUES * 4);
  releaseAtOnce(block, bytes);
  if (input.isLastReadBy(step)) free(input);
  if (second?.isLastReadBy(step)) free(second);
}

function free(step: Step): void {
  if (step.pixels) releaseAtOnce(step.pixels, imageSize(step.width, step.height));
  step.pixels = 0;
}

/** The compositor's memory can be given up for a new one, and they must then be started again. */
function kernels(): Kernels {
  if (started) return started;
  const { exports } = compile(() => {
    compiled ??= new WebAssembly.Module(bytesOf(EFFECTS_WASM));
    return new WebAssembly.Instance(compiled, { env: { memory: raster.memory } });
  });
  forgetters.push(() => (started = undefined));
  return (started = exports as unknown as Kernels);
}
