// The yardstick: no scene graph, only the drawImage calls that the picture needs.

import { SwarmMotion, type SwarmOptions } from '../../demo/scenes/swarm-motion.js';
import { FRAME_SECONDS, SPRITE_SIZE, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { startChurn } from '../scenes/churn.js';
import { buildRigs, JointAngles } from '../scenes/rigs.js';
import { HUDDLED } from '../scenes/still-huddled.js';
import { SCATTERED, startStill } from '../scenes/still.js';
import { FEW } from '../scenes/swarm-few.js';
import { ROTATED } from '../scenes/swarm-rotated.js';
import { TRANSLUCENT } from '../scenes/swarm-translucent.js';
import { WHOLE_PIXELS } from '../scenes/swarm-whole.js';
import { poseSwarm, SWARM, type SwarmVariant } from '../scenes/swarm.js';
import { packWorld, touchesView } from '../scenes/world.js';

const HALF = SPRITE_SIZE / 2;

export default function start(image: ImageBitmap, pixelRatio: number): RunningEngine {
  const canvas = document.createElement('canvas');
  canvas.width = VIEW.width * pixelRatio;
  canvas.height = VIEW.height * pixelRatio;
  const context = canvas.getContext('2d')!;
  context.scale(pixelRatio, pixelRatio);
  const clear = (): void => context.clearRect(0, 0, VIEW.width, VIEW.height);

  /** Scenes give each sprite's centre with y up; the canvas wants its top left with y down. */
  function draw(x: number, y: number): void {
    context.drawImage(image, x - HALF, VIEW.height - HALF - y);
  }

  function swarm(variant: SwarmVariant = {}): Frame {
    const { x, y, step } = poseSwarm(variant);
    context.globalAlpha = variant.opacity ?? 1;
    return () => {
      step();
      clear();
      for (let i = 0; i < x.length; i++) draw(x[i]!, y[i]!);
    };
  }

  function rotatedSwarm(): Frame {
    const { x, y, angles, step } = poseSwarm(ROTATED);
    return () => {
      step();
      context.resetTransform();
      clear();
      for (let i = 0; i < x.length; i++) {
        const radians = (angles[i]! * Math.PI) / 180;
        const cos = Math.cos(radians);
        const sin = Math.sin(radians);
        context.setTransform(cos, sin, -sin, cos, x[i]!, VIEW.height - y[i]!);
        context.drawImage(image, -HALF, -HALF);
      }
    };
  }

  function still(movers: SwarmOptions): Frame {
    const sprites: { x: number; y: number }[] = [];
    const step = startStill(movers, {
      add: (x, y) => sprites[sprites.push({ x, y }) - 1]!,
      move(sprite, x, y) {
        sprite.x = x;
        sprite.y = y;
      },
    });
    return () => {
      step();
      clear();
      for (const { x, y } of sprites) draw(x, y);
    };
  }

  function rigs(): Frame {
    const joints = new JointAngles(2 * Math.PI);
    const view = { x: 0, y: VIEW.height as number, angle: 0, cos: 1, sin: 0 };
    type Part = typeof view & { parent: typeof view; offsetX: number; offsetY: number };
    const parts = buildRigs<Part>(({ parent, x, y }) => ({
      ...view,
      parent: parent ?? view,
      offsetX: x,
      offsetY: -y,
    }));
    return () => {
      joints.step();
      context.resetTransform();
      clear();
      for (let i = 0; i < parts.length; i++) {
        const part = parts[i]!;
        const { parent, offsetX, offsetY } = part;
        part.x = parent.x + parent.cos * offsetX - parent.sin * offsetY;
        part.y = parent.y + parent.sin * offsetX + parent.cos * offsetY;
        part.angle = parent.angle + joints.angles[i]!;
        part.cos = Math.cos(part.angle);
        part.sin = Math.sin(part.angle);
        context.setTransform(part.cos, part.sin, -part.sin, part.cos, part.x, part.y);
        context.drawImage(image, -HALF, -HALF);
      }
    };
  }

  /** A bucket sort: each whole-number y heads a chain of its sprites, which -1 ends. */
  function ysort(): Frame {
    const motion = new SwarmMotion(SWARM);
    const first = new Int32Array(VIEW.height + 1);
    const next = new Int32Array(SWARM.count);
    return () => {
      motion.step(FRAME_SECONDS);
      const { x, y } = motion;
      first.fill(-1);
      for (let i = y.length - 1; i >= 0; i--) {
        next[i] = first[y[i]! | 0]!;
        first[y[i]! | 0] = i;
      }
      clear();
      for (let z = 0; z < first.length; z++) {
        for (let i = first[z]!; i >= 0; i = next[i]!) draw(x[i]!, y[i]!);
      }
    };
  }

  function churn(): Frame {
    const sprites: { x: number; y: number; removed: boolean }[] = [];
    const replaceSome = startChurn({
      add: (x, y) => sprites[sprites.push({ x, y, removed: false }) - 1]!,
      remove: (sprite) => (sprite.removed = true),
    });
    return () => {
      replaceSome();
      clear();
      let kept = 0;
      for (const sprite of sprites) {
        if (sprite.removed) continue;
        sprites[kept++] = sprite;
        draw(sprite.x, sprite.y);
      }
      sprites.length = kept;
    };
  }

  function world(): Frame {
    const { layout, x, y } = packWorld();
    return () => {
      layout.step(FRAME_SECONDS);
      const { layerX, layerY } = layout;
      clear();
      for (let i = 0; i < x.length; i++) {
        if (touchesView(x[i]! + layerX, y[i]! + layerY)) draw(x[i]! + layerX, y[i]! + layerY);
      }
    };
  }

  return {
    canvas,
    scenes: {
      swarm,
      'swarm-whole': () => swarm(WHOLE_PIXELS),
      'swarm-rotated': rotatedSwarm,
      'swarm-few': () => swarm(FEW),
      'swarm-translucent': () => swarm(TRANSLUCENT),
      'swarm-2x': swarm,
      still: () => still(SCATTERED),
      'still-huddled': () => still(HUDDLED),
      rigs,
      ysort,
      churn,
      world,
      'world-culled': world,
    },
  };
}
