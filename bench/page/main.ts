// The browser's half of a trial: one engine, one scene. bench/driver/trial.js calls these steps in order.

import { imagesDrawn, stubCanvas } from './canvas-stubs.js';
import { quadsDrawn, stubGl } from './gl-stubs.js';
import type { Engine, Kit, Scene, Setup, Step } from './kit.js';
import { timeFrames, warmUp, type Budget } from './timing.js';

const engineFiles = import.meta.glob<Engine>('../engines/*.ts', { import: 'default' });
const sceneFiles = import.meta.glob<Scene>('../scenes/*.ts', { import: 'default' });

let kit: Kit;
let scene: Scene;
let step: Step;
let gl: WebGLRenderingContext | WebGL2RenderingContext | null = null;
let finish: () => void;

async function start(engine: string, sceneFile: string, setup: Setup & { gpu: boolean }): Promise<void> {
  if (!crossOriginIsolated)
    throw new Error('The page is not cross-origin isolated, so its timer is too coarse.');
  scene = await sceneFiles[`../scenes/${sceneFile}.ts`]!();
  kit = await (await engineFiles[`../engines/${engine}.ts`]!())(setup);
  if (setup.webgl) {
    gl = kit.canvas.getContext('webgl2') ?? kit.canvas.getContext('webgl');
    if (!gl) throw new Error('The engine is not drawing with WebGL.');
  }
  finish = pixelReader(setup.gpu);
}

/** A canvas only records its calls until something needs the pixels, so this returns what reads one. */
function pixelReader(gpu: boolean): () => void {
  if (gl) {
    const pixel = new Uint8Array(4);
    return () => gl!.readPixels(0, 0, 1, 1, gl!.RGBA, gl!.UNSIGNED_BYTE, pixel);
  }
  if (!gpu) return () => kit.canvas.getContext('2d')!.getImageData(0, 0, 1, 1);
  // Chromium moves a canvas that is read often to software, so a copy is read instead.
  const copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: false })!;
  return () => {
    copy.clearRect(0, 0, 1, 1);
    copy.drawImage(kit.canvas, 0, 0);
    copy.getImageData(0, 0, 1, 1);
  };
}

function stub(): void {
  if (gl) stubGl(gl);
  else stubCanvas();
  // Asking for an error waits until the GPU process has taken every upload, so none is left for the next frame.
  finish = () => gl?.getError();
}

function frame(): string | void {
  const phase = step();
  kit.render();
  // The browser would lay out a stage's elements after the frame, where it would not be timed.
  if (kit.canvas.isConnected) kit.canvas.getBoundingClientRect();
  return phase;
}

/** Runs frames with nothing between them, so that a profile of allocations holds only theirs. */
function runFrames(count: number): void {
  for (let i = 0; i < count; i++) frame();
}

/** WebGL keeps its picture only until the task ends, so this runs the frames too. */
function pictureAfter(frames: number): string {
  runFrames(frames);
  return kit.canvas.toDataURL();
}

Object.assign(globalThis, {
  bench: {
    start,
    build: async (options: object): Promise<void> => void (step = await scene(kit, options)),
    pictureAfter,
    stub,
    runFrames,
    warmUp: (budget: Budget) => warmUp({ frame, finish }, budget),
    timeFrames: (budget: Budget) => timeFrames({ frame, finish }, budget),
    counters: () => ({
      drawn: imagesDrawn() + quadsDrawn(),
      wasmBytes: kit.wasmBytes?.() ?? 0,
      batched: kit.batched?.(),
    }),
  },
});
