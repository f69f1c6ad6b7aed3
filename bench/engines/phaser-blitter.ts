// A second yardstick: Phaser's flat list of images, which cannot turn, scale, nest or have a depth.

import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { FRAME_SECONDS, SPRITE_SIZE, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { startChurn } from '../scenes/churn.js';
import { SWARM } from '../scenes/swarm.js';
import { startGame, TEXTURE_KEY } from './phaser/game.js';

export default async function start(image: ImageBitmap): Promise<RunningEngine> {
  const { canvas, scene, render } = await startGame(image);
  const blitter = scene.add.blitter(-SPRITE_SIZE / 2, VIEW.height - SPRITE_SIZE / 2, TEXTURE_KEY);

  function swarm(): Frame {
    const motion = new SwarmMotion(SWARM);
    const bobs = Array.from(motion.x, () => blitter.create(0, 0));
    return () => {
      motion.step(FRAME_SECONDS);
      const { x, y } = motion;
      for (let i = 0; i < bobs.length; i++) bobs[i]!.setPosition(x[i]!, -y[i]!);
      render();
    };
  }

  function churn(): Frame {
    const replaceSome = startChurn({ add: (x, y) => blitter.create(x, -y), remove: (bob) => bob.destroy() });
    return () => {
      replaceSome();
      render();
    };
  }

  return { canvas, scenes: { swarm, churn } };
}
