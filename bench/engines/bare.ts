// The yardstick: no scene graph, only the drawImage calls that the picture needs.

import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { FRAME_SECONDS, SPRITE_SIZE, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { startChurn } from '../scenes/churn.js';
import { buildRigs, JointAngles } from '../scenes/rigs.js';
import { SWARM } from '../scenes/swarm.js';
import { packWorld, touchesView } from '../scenes/world.js';

const HALF = SPRITE_SIZE / 2;

export default function start(image: ImageBitmap): RunningEngine {
  const canvas = Object.assign(document.createElement('canvas'), VIEW);
  const context = canvas.getContext('2d')!;
  const clear = (): void => context.clearRect(0, 0, VIEW.width, VIEW.height);

  /** Scenes give each sprite's centre with y up; the canvas wants its top left with y down. */
  function draw(x: number, y: number): void {
    context.drawImage(image, x - HALF, VIEW.height - HALF - y);
  }

  function swarm(): Frame {
    const motion = new SwarmMotion(SWARM);
    return () => {
      motion.step(FRAME_SECONDS);
      const { x, y } = motion;
      clear();
      for (let i = 0; i < x.length; i++) draw(x[i]!, y[i]!);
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

  return { canvas, scenes: { swarm, rigs, ysort, churn, world, 'world-culled': world } };
}
