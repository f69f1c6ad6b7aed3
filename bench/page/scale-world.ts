// How zelkova2d's frame grows with the size of a world, when as many sprites stay in view.

import { Stage, Texture, type Node } from 'zelkova2d';
import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { TOUR_RADIUS } from '../../demo/scenes/world-layout.js';
import { createWorld } from '../../demo/scenes/world.js';
import { countCanvasCalls, stubCanvas } from './canvas-stubs.js';
import { FRAME_SECONDS, VIEW, type Frame } from './plugin.js';
import { createSpriteImage } from './sprite-image.js';

const MOVER_COUNT = 1000;

export interface ScaledWorld {
  frame: Frame;
  /** From now on, some sprites move under ySort. */
  startWalkers(): void;
  /** Canvas calls in a frame that scrolls, and in the idle frame after it. Spoils any later timing. */
  countCalls(): { busy: number; idle: number };
}

export function buildWorld(count: number): ScaledWorld {
  const texture = Texture.from(createSpriteImage());
  stubCanvas();
  const stage = new Stage({ canvas: document.createElement('canvas'), ...VIEW, pixelRatio: 1 });
  const world = createWorld(stage.root, texture, { ...VIEW, count });

  let walk: (() => void) | undefined;

  function frame(): void {
    walk?.();
    world.step(FRAME_SECONDS);
    stage.render();
  }

  return {
    frame,
    startWalkers() {
      world.layer.ySort = true;
      walk = startWalking(world.layer);
    },
    countCalls() {
      const callsIn = countCanvasCalls();
      return { busy: callsIn(frame), idle: callsIn(() => stage.render()) };
    },
  };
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
