// zelkova2d alone: a moving crowd, seen through views that lie side by side. Each shows its own half of the crowd.

import { View } from 'zelkova2d';
import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import type { OurKit } from '../engines/zelkova2d.js';
import { BALL } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Step } from '../page/kit.js';

const HALF = { width: VIEW.width / 2, height: VIEW.height };

export default function splitScreen(kit: OurKit, options: { sprites: number; views: number }): Step {
  const motion = new SwarmMotion({ ...VIEW, count: options.sprites });
  const { x, y } = motion;
  const ball = kit.texture(BALL);
  const world = kit.layer();
  const sprites = Array.from(x, () => kit.add(world, ball, 0, 0));
  world.visible = false;
  for (let i = 0; i < options.views; i++) {
    const view = world.parent!.addChild(new View(world, HALF));
    view.x = i * HALF.width;
    view.camera.lookAt({ x: view.x + HALF.width / 2, y: HALF.height / 2 });
  }
  kit.show(world);

  return () => {
    motion.step(FRAME_SECONDS);
    for (let i = 0; i < sprites.length; i++) kit.move(sprites[i]!, x[i]!, y[i]!);
  };
}
