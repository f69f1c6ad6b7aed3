import { FRAME_SECONDS, type Scene } from '../page/plugin.js';
import world, { packWorld, touchesView } from './world.js';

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

export default {
  ...world,
  description: 'the same world, but the benchmark culls for the peers with a hand-written scan',
} satisfies Scene;
