import type Phaser from 'phaser';
import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { FRAME_SECONDS, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { startChurn } from '../scenes/churn.js';
import { buildRigs, JointAngles } from '../scenes/rigs.js';
import { SWARM } from '../scenes/swarm.js';
import { startHandCulledWorld } from '../scenes/world.js';
import { startGame, TEXTURE_KEY } from './phaser/game.js';

type Image = Phaser.GameObjects.Image;
type Container = Phaser.GameObjects.Container;

export default async function start(image: ImageBitmap): Promise<RunningEngine> {
  const { canvas, scene, render } = await startGame(image);
  const addImage = (x: number, y: number): Image => scene.add.image(x, VIEW.height - y, TEXTURE_KEY);

  function swarm(sorted = false): Frame {
    const motion = new SwarmMotion(SWARM);
    const sprites = Array.from(motion.x, () => addImage(0, 0));
    return () => {
      motion.step(FRAME_SECONDS);
      const { x, y } = motion;
      for (let i = 0; i < sprites.length; i++) {
        const sprite = sprites[i]!;
        sprite.x = x[i]!;
        sprite.y = VIEW.height - y[i]!;
        if (sorted) sprite.depth = y[i]! | 0;
      }
      render();
    };
  }

  function rigs(): Frame {
    const joints = new JointAngles(2 * Math.PI);
    const parts = buildRigs<Image | Container>(({ parent, x, y, hasChildren }) => {
      const picture = scene.make.image({ key: TEXTURE_KEY }, false);
      const part = hasChildren ? scene.make.container({}, false).add(picture) : picture;
      part.setPosition(x, parent ? -y : VIEW.height - y);
      if (parent) (parent as Container).add(part);
      else scene.add.existing(part);
      return part;
    });
    return () => {
      joints.step();
      const { angles } = joints;
      for (let i = 0; i < parts.length; i++) parts[i]!.rotation = angles[i]!;
      render();
    };
  }

  function churn(): Frame {
    const replaceSome = startChurn({ add: addImage, remove: (sprite) => sprite.destroy() });
    return () => {
      replaceSome();
      render();
    };
  }

  function world(): Frame {
    const scroll = startHandCulledWorld({
      add: (x, y) => addImage(x, y).setVisible(false),
      setVisible: (sprite, visible) => sprite.setVisible(visible),
      moveLayer: (x, y) => scene.cameras.main.setScroll(-x, y),
    });
    return () => {
      scroll();
      render();
    };
  }

  return { canvas, scenes: { swarm, rigs, ysort: () => swarm(true), churn, world } };
}
