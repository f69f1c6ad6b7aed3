// The browser's half of a trial: one engine, one scene. bench/driver/trial.js calls these steps in order.

import { imagesDrawn, stubCanvas } from './canvas-stubs.js';
import type { Engine, Frame, RunningEngine, Scene } from './plugin.js';
import { createSpriteImage } from './sprite-image.js';

/** A run of frames ends at whichever of these comes first. */
interface Budget {
  frames: number;
  ms: number;
}

/** However slow the engine, a run has this many frames. The driver's time limit ends a hopeless one. */
const MIN_FRAMES = 5;

const engineFiles = import.meta.glob<Engine>('../engines/*.ts', { import: 'default' });
const sceneFiles = import.meta.glob<Scene>('../scenes/*.ts', { import: 'default' });

let engine: RunningEngine;
let frame: Frame;
let flush: (() => void) | undefined;

async function startEngine(name: string, stubbed: boolean): Promise<void> {
  if (!crossOriginIsolated)
    throw new Error('The page is not cross-origin isolated, so its timer is too coarse.');
  const image = createSpriteImage();
  if (stubbed) stubCanvas();
  const start = await engineFiles[`../engines/${name}.ts`]!();
  engine = await start(image);
  if (stubbed) return;
  const context = engine.canvas.getContext('2d')!;
  // A canvas only records its calls until something needs the pixels.
  flush = () => context.getImageData(0, 0, 1, 1);
}

/** Returns null if the engine does not implement the scene. */
async function buildScene(name: string): Promise<Scene | null> {
  const build = engine.scenes[name];
  if (!build) return null;
  frame = build();
  return sceneFiles[`../scenes/${name}.ts`]!();
}

/** Runs frames with nothing between them, so that a profile holds only their work. */
function runFrames(count: number): void {
  for (let i = 0; i < count; i++) {
    frame();
    flush?.();
  }
}

/** Returns each frame's milliseconds. Every frame is a task of its own, as in a game. */
async function timeFrames(budget: Budget): Promise<number[]> {
  const times: number[] = [];
  const deadline = performance.now() + budget.ms;
  while (times.length < MIN_FRAMES || (times.length < budget.frames && performance.now() < deadline)) {
    await nextTask();
    const start = performance.now();
    runFrames(1);
    times.push(performance.now() - start);
  }
  return times;
}

const taskChannel = new MessageChannel();
taskChannel.port1.start();

/** Unlike setTimeout, a message has no minimum delay. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    taskChannel.port1.addEventListener('message', resolve, { once: true });
    taskChannel.port2.postMessage(null);
  });
}

Object.assign(globalThis, {
  bench: {
    startEngine,
    buildScene,
    runFrames,
    timeFrames,
    imagesDrawn,
    wasmBytes: (): number => engine.wasmBytes?.() ?? 0,
    picture: (): string => engine.canvas.toDataURL(),
  },
});
