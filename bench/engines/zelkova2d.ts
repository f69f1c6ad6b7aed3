import { memoryStats, Stage, Texture } from 'zelkova2d';
import { createSwarm } from '../../demo/scenes/swarm.js';
import { FRAME_SECONDS, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { SWARM } from '../scenes/swarm.js';

export default function start(image: ImageBitmap): RunningEngine {
  const canvas = document.createElement('canvas');
  const stage = new Stage({ canvas, ...VIEW, pixelRatio: 1 });
  const texture = Texture.from(image);

  function swarm(): Frame {
    const sprites = createSwarm(stage.root, texture, SWARM);
    return () => {
      sprites.step(FRAME_SECONDS);
      stage.render();
    };
  }

  return { canvas, scenes: { swarm }, wasmBytes: () => memoryStats().wasmBytes };
}
