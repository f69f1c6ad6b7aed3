// zelkova2d with a SpriteBatchNode as the sprites' parent, and nothing else changed.

import { SpriteBatchNode, Stage, Texture } from 'zelkova2d';
import { createSwarm } from '../../demo/scenes/swarm.js';
import { createWorld } from '../../demo/scenes/world.js';
import { FRAME_SECONDS, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { SWARM } from '../scenes/swarm.js';
import { WORLD } from '../scenes/world.js';
import { swarmVariants } from './zelkova2d/swarms.js';

export default function start(image: ImageBitmap, pixelRatio: number): RunningEngine {
  const canvas = document.createElement('canvas');
  const stage = new Stage({ canvas, ...VIEW, pixelRatio });
  const texture = Texture.from(image);
  const batch = new SpriteBatchNode();
  stage.root.addChild(batch);

  function play(scene: { step(dt: number): void }): Frame {
    return () => {
      scene.step(FRAME_SECONDS);
      stage.render();
    };
  }

  const swarm = (): Frame => play(createSwarm(batch, texture, SWARM));
  const world = (): Frame => play(createWorld(stage.root, texture, WORLD, new SpriteBatchNode()));

  return {
    canvas,
    scenes: { swarm, ...swarmVariants(stage, batch, texture), world, 'world-culled': world },
    batched: () => stage.stats.batched,
  };
}
