import {
  easeSineInOut,
  memoryStats,
  moveTo,
  repeatForever,
  sequence,
  Sprite,
  Stage,
  Texture,
} from 'zelkova2d';
import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { createSwarm } from '../../demo/scenes/swarm.js';
import { createWorld } from '../../demo/scenes/world.js';
import { FRAME_SECONDS, SPRITE_SIZE, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { startChurn } from '../scenes/churn.js';
import { buildRigs, JointAngles } from '../scenes/rigs.js';
import { SWARM } from '../scenes/swarm.js';
import { planTrips } from '../scenes/tweens.js';
import { WORLD } from '../scenes/world.js';

export default function start(image: ImageBitmap): RunningEngine {
  const canvas = document.createElement('canvas');
  const stage = new Stage({ canvas, ...VIEW, pixelRatio: 1 });
  const texture = Texture.from(image);

  function addSprite(x: number, y: number, parent = stage.root): Sprite {
    const sprite = new Sprite(texture);
    sprite.setPosition(x, y);
    parent.addChild(sprite);
    return sprite;
  }

  function swarm(): Frame {
    const sprites = createSwarm(stage.root, texture, SWARM);
    return () => {
      sprites.step(FRAME_SECONDS);
      stage.render();
    };
  }

  function rigs(): Frame {
    const joints = new JointAngles(360);
    // A child's position counts from its parent's bottom left corner.
    const centre = SPRITE_SIZE / 2;
    const parts = buildRigs<Sprite>(({ parent, x, y }) =>
      parent ? addSprite(centre + x, centre + y, parent) : addSprite(x, y),
    );
    return () => {
      joints.step();
      const { angles } = joints;
      for (let i = 0; i < parts.length; i++) parts[i]!.setRotation(angles[i]!);
      stage.render();
    };
  }

  function ysort(): Frame {
    const motion = new SwarmMotion(SWARM);
    const sprites = Array.from(motion.x, () => addSprite(0, 0));
    return () => {
      motion.step(FRAME_SECONDS);
      const { x, y } = motion;
      for (let i = 0; i < sprites.length; i++) {
        sprites[i]!.setPosition(x[i]!, y[i]!);
        sprites[i]!.setLocalZOrder(y[i]! | 0);
      }
      stage.render();
    };
  }

  function churn(): Frame {
    const replaceSome = startChurn<Sprite>({ add: addSprite, remove: (sprite) => sprite.removeFromParent() });
    return () => {
      replaceSome();
      stage.render();
    };
  }

  function tweens(): Frame {
    for (const { x, y, toX, toY, seconds } of planTrips()) {
      const there = moveTo(seconds, toX, toY).easing(easeSineInOut);
      const back = moveTo(seconds, x, y).easing(easeSineInOut);
      addSprite(x, y).runAction(repeatForever(sequence(there, back)));
    }
    return () => stage.step(FRAME_SECONDS);
  }

  function world(): Frame {
    const scenery = createWorld(stage.root, texture, WORLD);
    return () => {
      scenery.step(FRAME_SECONDS);
      stage.render();
    };
  }

  return {
    canvas,
    scenes: { swarm, rigs, ysort, churn, tweens, world, 'world-culled': world },
    wasmBytes: () => memoryStats().wasmBytes,
  };
}
