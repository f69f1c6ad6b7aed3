import {
  easeSineInOut,
  memoryStats,
  moveTo,
  ParticleSystem,
  repeatForever,
  sequence,
  Sprite,
  Stage,
  Texture,
} from 'zelkova2d';
import { SwarmMotion, type SwarmOptions } from '../../demo/scenes/swarm-motion.js';
import { createSwarm } from '../../demo/scenes/swarm.js';
import { createWorld } from '../../demo/scenes/world.js';
import { FRAME_SECONDS, SPRITE_SIZE, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { startChurn } from '../scenes/churn.js';
import { FOUNTAIN, requireFullFountain } from '../scenes/particles.js';
import { buildRigs, JointAngles } from '../scenes/rigs.js';
import { HUDDLED } from '../scenes/still-huddled.js';
import { SCATTERED, startStill } from '../scenes/still.js';
import { SWARM } from '../scenes/swarm.js';
import { planTrips } from '../scenes/tweens.js';
import { WORLD } from '../scenes/world.js';
import { swarmVariants } from './zelkova2d/swarms.js';

export default function start(image: ImageBitmap, pixelRatio: number): RunningEngine {
  const canvas = document.createElement('canvas');
  const stage = new Stage({ canvas, ...VIEW, pixelRatio });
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

  function still(movers: SwarmOptions): Frame {
    const step = startStill<Sprite>(movers, {
      add: addSprite,
      move: (sprite, x, y) => sprite.setPosition(x, y),
    });
    return () => {
      step();
      stage.render();
    };
  }

  function particles(): Frame {
    const { x, y, lifeSeconds, fillFrames, bornInAFrame, speed, gravity, spin, size, opacity } = FOUNTAIN;
    const fountain = new ParticleSystem(texture, {
      seed: 1,
      rate: bornInAFrame / FRAME_SECONDS,
      maxParticles: bornInAFrame * fillFrames,
      lifetime: lifeSeconds,
      speed: [speed.min, speed.max],
      angle: [0, 360],
      gravity: { x: 0, y: -gravity },
      spin,
      size,
      opacity: { start: opacity.start * 255, end: opacity.end * 255 },
    });
    fountain.setPosition(x, y);
    stage.root.addChild(fountain);
    fountain.setVisible(false);
    for (let i = 0; i < fillFrames; i++) stage.step(FRAME_SECONDS);
    fountain.setVisible(true);
    requireFullFountain(fountain.particleCount);
    return () => stage.step(FRAME_SECONDS);
  }

  return {
    canvas,
    scenes: {
      swarm,
      ...swarmVariants(stage, stage.root, texture),
      still: () => still(SCATTERED),
      'still-huddled': () => still(HUDDLED),
      particles,
      rigs,
      ysort,
      churn,
      tweens,
      world,
      'world-culled': world,
    },
    batched: () => stage.stats.batched,
    wasmBytes: () => memoryStats().wasmBytes,
  };
}
