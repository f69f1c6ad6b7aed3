// A y-sorted crowd on a ground, with what every game puts among it.

import { createRandom } from '../../demo/scenes/random.js';
import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { BALL, fillDisc, paint } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Kit, type Step } from '../page/kit.js';
import { DAMAGE } from '../page/outfitter.js';
import { tunedOutfitter } from './parts/tuned-outfitter.js';

export interface DressedOptions {
  sprites: number;
  wearing: ('bars' | 'tags' | 'shadows' | 'numbers' | 'outlines' | 'trails')[];
}

/** One walker in this many has a bar, another a tag, and a third a shadow. Two have an outline, and one a trail. */
const EVERY = 30;
const NUMBERS_A_FRAME = 4;
const BARS_CHANGED_A_FRAME = 2;

export function paintGround(): ImageBitmap {
  const random = createRandom(6);
  return paint(VIEW.width, VIEW.height, (pen) => {
    pen.fillStyle = '#b8a878';
    pen.fillRect(0, 0, VIEW.width, VIEW.height);
    for (let i = 0; i < 200; i++)
      fillDisc(pen, random() * VIEW.width, random() * VIEW.height, 4 + 30 * random(), '#8a7a5040');
  });
}

function paintShadow(): ImageBitmap {
  return paint(40, 16, (pen) => {
    pen.scale(40, 16);
    fillDisc(pen, 0.5, 0.5, 0.48, '#50506ec0');
  });
}

export default function dressed(kit: Kit, { sprites: count, wearing }: DressedOptions): Step {
  const random = createRandom(7);
  const motion = new SwarmMotion({ ...VIEW, count });
  const { x, y } = motion;
  const layer = kit.layer();
  kit.show(layer);
  const outfitter = kit.outfitter?.(layer) ?? tunedOutfitter(kit, layer);
  const bars: ((value: number) => void)[] = [];
  const hitsAFrame = wearing.includes('numbers') ? NUMBERS_A_FRAME : 0;
  const pick = (choices: number): number => Math.floor(random() * choices);

  function step(): void {
    motion.step(FRAME_SECONDS);
    for (let i = 0; i < hitsAFrame; i++) {
      const victim = pick(count);
      outfitter.damage(1 + pick(999), x[victim]!, y[victim]!);
    }
    if (bars.length > 0) for (let i = 0; i < BARS_CHANGED_A_FRAME; i++) bars[pick(bars.length)]!(random());
    outfitter.update(x, y);
  }

  // Before the crowd is there to slow it, play until as many numbers go as come.
  for (let seconds = 0; seconds < DAMAGE.seconds; seconds += FRAME_SECONDS) {
    step();
    // An engine's own actions need its loop.
    if (kit.outfitter) kit.render();
  }

  const [ground, ball, shadow] = [paintGround(), BALL, paintShadow()].map((image) => kit.texture(image));
  kit.add(layer, ground, VIEW.width / 2, VIEW.height / 2);
  for (let i = 0; i < count; i++) {
    const walker = outfitter.walker(ball);
    const place = i % EVERY;
    if (place === 0 && wearing.includes('bars')) bars.push(outfitter.bar(walker));
    if (place % 15 === 5 && wearing.includes('outlines')) kit.outline!(walker);
    if (place === 10 && wearing.includes('tags')) outfitter.tag(walker, `Goblin ${Math.ceil(i / EVERY)}`);
    if (place === 20 && wearing.includes('shadows')) outfitter.shadow(walker, shadow);
    if (place === 25 && wearing.includes('trails')) outfitter.trail!(walker, ball);
  }
  for (const setValue of bars) setValue(random());
  return step;
}
