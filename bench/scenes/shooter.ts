// An ordinary game: a scrolling background, ships of mixed sizes, glowing explosions and a HUD.

import { createRandom } from '../../demo/scenes/random.js';
import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { BALL, fillDisc, paint, paintBall } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Kit, type Step } from '../page/kit.js';

/** Ships take these sizes in turn, in pixels. Every third one turns. */
const SIZES = [16, 16, 16, 16, 32, 32, 32, 48, 64, 128];
const EXPLOSIONS = 30;
const EXPLOSION_FRAMES = 40;
const GLOW_SIZE = 96;
const LIVES = 3;
const SCROLL_A_FRAME = 1.7;
const FRAMES_BETWEEN_SCORES = 6;

function paintSky(): ImageBitmap {
  const random = createRandom(4);
  return paint(VIEW.width, VIEW.height, (pen) => {
    pen.fillStyle = '#10162e';
    pen.fillRect(0, 0, VIEW.width, VIEW.height);
    for (let i = 0; i < 300; i++) {
      const [radius, color] = i < 30 ? [40 + 120 * random(), '#5a3c9630'] : [1 + 2 * random(), '#c8d2ff'];
      fillDisc(pen, random() * VIEW.width, random() * VIEW.height, radius, color);
    }
  });
}

function paintGlow(): ImageBitmap {
  return paint(GLOW_SIZE, GLOW_SIZE, (pen) => {
    const middle = GLOW_SIZE / 2;
    const light = pen.createRadialGradient(middle, middle, 0, middle, middle, middle);
    light.addColorStop(0, '#ffe0a0');
    light.addColorStop(1, '#ff400000');
    pen.fillStyle = light;
    pen.fillRect(0, 0, GLOW_SIZE, GLOW_SIZE);
  });
}

export default function shooter(kit: Kit, { sprites }: { sprites: number }): Step {
  const layer = kit.layer();
  const sky = kit.texture(paintSky());
  const skies = [0, 1].map(() => kit.add(layer, sky, 0, 0));

  const hulls = new Map(
    SIZES.map((size) => [size, kit.texture(paintBall(size, `hsl(${size * 5} 60% 55%)`))]),
  );
  const motion = new SwarmMotion({ ...VIEW, count: sprites + EXPLOSIONS });
  const { x, y } = motion;
  const ships = Array.from({ length: sprites }, (_, i) =>
    kit.add(layer, hulls.get(SIZES[i % SIZES.length]!), 0, 0),
  );

  const glow = kit.texture(paintGlow());
  const explosions = Array.from({ length: EXPLOSIONS }, () => kit.add(layer, glow, 0, 0));
  for (const explosion of explosions) kit.glow!(explosion);

  const life = kit.texture(BALL);
  for (let i = 1; i <= LIVES; i++) kit.add(layer, life, VIEW.width - 40 * i, VIEW.height - 30);
  kit.label!(layer, 'Wave 3', VIEW.width / 2, VIEW.height - 30);
  const score = kit.label!(layer, 'Score 0', 90, VIEW.height - 30);
  kit.show(layer);

  let frames = 0;
  return () => {
    frames++;
    const skyY = VIEW.height / 2 - ((frames * SCROLL_A_FRAME) % VIEW.height);
    kit.move(skies[0], VIEW.width / 2, skyY);
    kit.move(skies[1], VIEW.width / 2, skyY + VIEW.height);
    motion.step(FRAME_SECONDS);
    for (let i = 0; i < sprites; i++) {
      kit.move(ships[i], x[i]!, y[i]!);
      if (i % 3 === 0) kit.turn!(ships[i], (i * 137.5 + frames * 1.5) % 360);
    }
    for (let i = 0; i < EXPLOSIONS; i++) {
      const age = ((frames + i * 7) % EXPLOSION_FRAMES) / EXPLOSION_FRAMES;
      kit.move(explosions[i], x[sprites + i]!, y[sprites + i]!);
      kit.scale!(explosions[i], 0.4 + age);
      kit.fade!(explosions[i], 1 - age);
    }
    if (frames % FRAMES_BETWEEN_SCORES === 0) kit.setText!(score, `Score ${frames * 25}`);
  };
}
