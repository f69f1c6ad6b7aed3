// How zelkova2d's frame grows with the size of a world, when as many sprites stay in view.

import { Stage, Texture, type Node } from 'zelkova2d';
import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { TOUR_RADIUS } from '../../demo/scenes/world-layout.js';
import { createWorld } from '../../demo/scenes/world.js';
import { countCanvasCalls, stubCanvas } from './canvas-stubs.js';
import { FRAME_SECONDS, VIEW, type Frame } from './plugin.js';
import { createSpriteImage } from './sprite-image.js';
import { timeFrames } from './timing.js';

const MOVER_COUNT = 1000;
const WARM_UP = { minFrames: 5, frames: 600, ms: 700 };
const TIMING = { minFrames: 5, frames: 1000, ms: 1000 };

export interface WorldCosts {
  /** Each frame's milliseconds. */
  still: number[];
  moving: number[];
  /** Canvas calls in a frame that scrolls, and in the idle frame after it. */
  busyCalls: number;
  idleCalls: number;
}

export async function measureWorld(count: number): Promise<WorldCosts> {
  const texture = Texture.from(createSpriteImage());
  stubCanvas();
  const stage = new Stage({ canvas: document.createElement('canvas'), ...VIEW, pixelRatio: 1 });
  const world = createWorld(stage.root, texture, { ...VIEW, count });

  function scroll(): void {
    world.step(FRAME_SECONDS);
    stage.render();
  }
  const still = await timeWarm(scroll);

  world.layer.ySort = true;
  const walk = startWalking(world.layer);
  const moving = await timeWarm(() => {
    walk();
    scroll();
  });

  const callsIn = countCanvasCalls();
  return { still, moving, busyCalls: callsIn(scroll), idleCalls: callsIn(() => stage.render()) };
}

/** The walkers start where the camera tours, so that as many are in view in a world of any size. */
function startWalking(layer: Node): () => void {
  const width = 2 * TOUR_RADIUS + VIEW.width;
  const height = 2 * TOUR_RADIUS + VIEW.height;
  const motion = new SwarmMotion({ count: MOVER_COUNT, width, height });
  const walkers = layer.children.slice(0, MOVER_COUNT);
  return () => {
    motion.step(FRAME_SECONDS);
    const { x, y } = motion;
    for (let i = 0; i < walkers.length; i++) walkers[i]!.setPosition(x[i]! - width / 2, y[i]! - height / 2);
  };
}

async function timeWarm(frame: Frame): Promise<number[]> {
  await timeFrames(frame, WARM_UP);
  return timeFrames(frame, TIMING);
}
