import { WorldLayout, type WorldOptions } from '../../demo/scenes/world-layout.js';
import { FRAME_SECONDS, SPRITE_SIZE, VIEW, type Scene } from '../page/plugin.js';

export const WORLD: WorldOptions = { ...VIEW, count: 200_000, seed: 1 };

/** How a peer builds and steers the world. Positions have y up. */
export interface ScrollingWorld<S> {
  /** Adds a sprite with this centre. */
  add(x: number, y: number): S;
  moveLayer(x: number, y: number): void;
}

/** Builds the world. `scroll` moves it on by one frame, and leaves any culling to the engine. */
export function startWorld<S>({ add, moveLayer }: ScrollingWorld<S>): { sprites: S[]; scroll: () => void } {
  const { layout, x, y } = packWorld();
  return {
    sprites: Array.from(x, (_, i) => add(x[i]!, y[i]!)),
    scroll() {
      layout.step(FRAME_SECONDS);
      moveLayer(layout.layerX, layout.layerY);
    },
  };
}

/** The world's layout, with the sprites' centres in arrays. */
export function packWorld(): { layout: WorldLayout; x: Float64Array; y: Float64Array } {
  const world = {
    layout: new WorldLayout(WORLD),
    x: new Float64Array(WORLD.count),
    y: new Float64Array(WORLD.count),
  };
  world.layout.forEachPlace((x, y, index) => {
    world.x[index] = x;
    world.y[index] = y;
  });
  return world;
}

const REACH_X = (VIEW.width + SPRITE_SIZE) / 2;
const REACH_Y = (VIEW.height + SPRITE_SIZE) / 2;

/** 1 if a sprite with this centre shows, else 0. It has no branch, as random places would defeat prediction. */
export function touchesView(x: number, y: number): number {
  return +(Math.abs(x - VIEW.width / 2) < REACH_X) & +(Math.abs(y - VIEW.height / 2) < REACH_Y);
}

export default {
  description: '200,000 still sprites under one parent, about 2,100 in view, the layer scrolls',
  spriteCount: WORLD.count,
  steady: true,
} satisfies Scene;
