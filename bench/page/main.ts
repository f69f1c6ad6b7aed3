// The browser's half of a trial: one engine, one scene. bench/driver/trial.js calls these steps in order.

import { imagesDrawn, stubCanvas } from './canvas-stubs.js';
import type { Engine, Frame, RunningEngine, Scene } from './plugin.js';
import type { ScaledWorld } from './scale-world.js';
import { createSpriteImage } from './sprite-image.js';
import { timeFrames, type Budget } from './timing.js';

const engineFiles = import.meta.glob<Engine>('../engines/*.ts', { import: 'default' });
const sceneFiles = import.meta.glob<Scene>('../scenes/*.ts', { import: 'default' });

let engine: RunningEngine;
let frame: Frame;
let world: ScaledWorld;
let flush: (() => void) | undefined;

function loadScene(name: string): Promise<Scene> {
  return sceneFiles[`../scenes/${name}.ts`]!();
}

async function loadEngine(name: string, pixelRatio = 1): Promise<RunningEngine> {
  if (!crossOriginIsolated)
    throw new Error('The page is not cross-origin isolated, so its timer is too coarse.');
  const start = await engineFiles[`../engines/${name}.ts`]!();
  return start(createSpriteImage(), pixelRatio);
}

/** The scenes that an engine implements, by name. */
async function listScenes(engineName: string): Promise<Record<string, Scene>> {
  const names = Object.keys((await loadEngine(engineName)).scenes);
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await loadScene(name)])));
}

async function startEngine(name: string, sceneName: string, stubbed: boolean): Promise<void> {
  engine = await loadEngine(name, (await loadScene(sceneName)).pixelRatio);
  if (stubbed) return stubCanvas();
  const context = engine.canvas.getContext('2d')!;
  // A canvas only records its calls until something needs the pixels.
  flush = () => context.getImageData(0, 0, 1, 1);
}

async function buildScene(name: string): Promise<Scene> {
  frame = engine.scenes[name]!();
  return loadScene(name);
}

async function buildWorld(count: number): Promise<void> {
  world = (await import('./scale-world.js')).buildWorld(count);
  frame = world.frame;
}

async function buildHitWorld(count: number, tests: number): Promise<void> {
  frame = (await import('./scale-hits.js')).buildHitWorld(count, tests);
}

/** Runs frames with nothing between them, so that a profile holds only their work. */
function runFrames(count: number): void {
  for (let i = 0; i < count; i++) {
    frame();
    flush?.();
  }
}

Object.assign(globalThis, {
  bench: {
    startEngine,
    listScenes,
    buildScene,
    runFrames,
    timeFrames: (budget: Budget) => timeFrames(() => runFrames(1), budget),
    buildWorld,
    buildHitWorld,
    startWalkers: () => world.startWalkers(),
    countWorldCalls: () => world.countCalls(),
    measureSiblings: async (few: number, many: number) =>
      (await import('./scale-siblings.js')).measureSiblings(few, many),
    imagesDrawn,
    wasmBytes: (): number => engine.wasmBytes?.() ?? 0,
    batched: (): number | undefined => engine.batched?.(),
    picture: (): string => engine.canvas.toDataURL(),
  },
});
