// The yardstick: no scene graph, only the drawImage calls that the picture needs.

import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { FRAME_SECONDS, SPRITE_SIZE, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { SWARM } from '../scenes/swarm.js';

export default function start(image: ImageBitmap): RunningEngine {
  const canvas = Object.assign(document.createElement('canvas'), VIEW);
  const context = canvas.getContext('2d')!;

  /** Scenes give each sprite's centre with y up; the canvas wants its top left with y down. */
  function drawCentred(x: Float64Array, y: Float64Array): void {
    const left = -SPRITE_SIZE / 2;
    const top = VIEW.height - SPRITE_SIZE / 2;
    context.clearRect(0, 0, VIEW.width, VIEW.height);
    for (let i = 0; i < x.length; i++) context.drawImage(image, left + x[i]!, top - y[i]!);
  }

  function swarm(): Frame {
    const motion = new SwarmMotion(SWARM);
    return () => {
      motion.step(FRAME_SECONDS);
      drawCentred(motion.x, motion.y);
    };
  }

  return { canvas, scenes: { swarm } };
}
