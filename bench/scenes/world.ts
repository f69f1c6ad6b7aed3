import { WorldLayout, type WorldOptions } from '../../demo/scenes/world-layout.js';
import { FRAME_SECONDS, SPRITE_SIZE, VIEW, type Scene } from '../page/plugin.js';

export const WORLD: WorldOptions = { ...VIEW, count: 200_000, seed: 1 };

/** How an engine that does not cull by itself builds and steers the world. Positions have y up. */
export interface HandCulledWorld<S> {
  /** Adds a hidden sprite with this centre. */
  add(x: number, y: number): S;
  setVisible(sprite: S, visible: boolean): void;
  moveLayer(x: number, y: number): void;
}

/**
 * Builds the world. The function returned scrolls it and hides what is out of view, as cheaply as can be done
 * without a spatial index: it scans packed positions, and calls the engine only when a sprite comes or goes.
 */
export function startHandCulledWorld<S>({ add, setVisible, moveLayer }: HandCulledWorld<S>): () => void {
  const { layout, x, y } = packWorld();
  const sprites = Array.from(x, (_, i) => add(x[i]!, y[i]!));
  const shown = new Uint8Array(sprites.length);

  return () => {
    layout.step(FRAME_SECONDS);
    const { layerX, layerY } = layout;
    moveLayer(layerX, layerY);
    for (let i = 0; i < sprites.length; i++) {
      const visible = touchesView(x[i]! + layerX, y[i]! + layerY);
      if (visible === shown[i]) continue;
      shown[i] = visible;
      setVisible(sprites[i]!, visible === 1);
    }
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
