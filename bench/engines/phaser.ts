import type Phaser from 'phaser';
import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { FRAME_SECONDS, SPRITE_SIZE, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { startChurn } from '../scenes/churn.js';
import { FOUNTAIN, requireFullFountain } from '../scenes/particles.js';
import { buildRigs, JointAngles } from '../scenes/rigs.js';
import { SWARM } from '../scenes/swarm.js';
import { planTrips } from '../scenes/tweens.js';
import { startHandCulledWorld } from '../scenes/world-culled.js';
import { startWorld } from '../scenes/world.js';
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

  function tweens(): Frame {
    for (const { x, y, toX, toY, seconds } of planTrips()) {
      scene.tweens.add({
        targets: addImage(x, y),
        x: toX,
        y: VIEW.height - toY,
        duration: seconds * 1000,
        ease: 'Sine.easeInOut',
        yoyo: true,
        repeat: -1,
      });
    }
    // Phaser's tweens read the wall clock, not the game's step, and spend their first tick reading start values.
    scene.tweens.getDelta = () => FRAME_SECONDS * 1000;
    scene.tweens.tick();
    return render;
  }

  function particles(): Frame {
    const { x, y, lifeSeconds, fillFrames, bornInAFrame, speed, gravity, spin, size, opacity } = FOUNTAIN;
    const fountain = scene.add.particles(x, VIEW.height - y, TEXTURE_KEY, {
      frequency: 0,
      quantity: bornInAFrame,
      reserve: bornInAFrame * fillFrames,
      lifespan: lifeSeconds * 1000,
      speed,
      angle: { min: 0, max: 360 },
      gravityY: gravity,
      rotate: { start: 0, end: spin * lifeSeconds },
      scale: { start: size.start / SPRITE_SIZE, end: size.end / SPRITE_SIZE },
      alpha: opacity,
    });
    fountain.setVisible(false);
    for (let i = 0; i < fillFrames; i++) render();
    fountain.setVisible(true);
    requireFullFountain(fountain.getAliveParticleCount());
    return render;
  }

  /** `scene.add` searches the whole list for each new image, which makes a world very slow to build. */
  function appendImage(x: number, y: number): Image {
    const sprite = scene.make.image({ key: TEXTURE_KEY }, false).setPosition(x, VIEW.height - y);
    scene.children.list.push(sprite);
    return sprite;
  }

  function world(): Frame {
    const camera = scene.cameras.main;
    const { sprites, scroll } = startWorld({
      add: appendImage,
      moveLayer: (x, y) => camera.setScroll(-x, y),
    });
    return () => {
      scroll();
      // The renderer never calls the camera's cull, so it is given only what that keeps.
      scene.children.list = camera.cull(sprites);
      render();
    };
  }

  function handCulledWorld(): Frame {
    const scroll = startHandCulledWorld({
      add: (x, y) => appendImage(x, y).setVisible(false),
      setVisible: (sprite, visible) => sprite.setVisible(visible),
      moveLayer: (x, y) => scene.cameras.main.setScroll(-x, y),
    });
    return () => {
      scroll();
      render();
    };
  }

  return {
    canvas,
    scenes: {
      swarm,
      rigs,
      ysort: () => swarm(true),
      churn,
      tweens,
      particles,
      world,
      'world-culled': handCulledWorld,
    },
  };
}
