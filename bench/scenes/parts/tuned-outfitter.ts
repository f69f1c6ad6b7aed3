// The dressed crowd as an expert would tune it for a peer: one flat list with no containers, bars that are two
// images, text in bitmap fonts, and a pool of numbers that are moved by hand.

import { paint } from '../../page/art.js';
import { paintGlyphSheet } from '../../page/glyph-sheet.js';
import { FRAME_SECONDS, type Kit } from '../../page/kit.js';
import { BAR, DAMAGE, SHADOW_DROP, TAG, type Outfitter } from '../../page/outfitter.js';

/** That of a zelkova2d ProgressBar. */
const TRACK_COLOR = 'rgb(104 120 110)';
const DIGITS = '0123456789';
const DAMAGE_FRAMES = Math.round(DAMAGE.seconds / FRAME_SECONDS);
/** A walker's depth is DEEPEST less its y. What it wears is too near that for another walker to come between. */
const DEEPEST = 10_000;
const NEXT_DEPTH = 1e-7;

class Worn {
  dx = 0;

  constructor(
    readonly sprite: unknown,
    readonly walker: number,
    readonly dy: number,
    readonly depth: number,
  ) {}
}

interface Damage {
  text: unknown;
  x: number;
  y: number;
  age: number;
}

function paintPlate(color: string): ImageBitmap {
  return paint(BAR.width, BAR.height, (pen) => {
    pen.fillStyle = color;
    pen.roundRect(0, 0, BAR.width, BAR.height, BAR.height / 2);
    pen.fill();
  });
}

export function tunedOutfitter(kit: Kit, layer: unknown): Outfitter {
  const [track, fill] = [TRACK_COLOR, BAR.color].map((color) => kit.texture(paintPlate(color)));
  const writeTag = kit.bitmapFont!(layer, paintGlyphSheet('tag', `Goblin ${DIGITS}`, TAG.style));
  const writeDamage = kit.bitmapFont!(layer, paintGlyphSheet('damage', DIGITS, DAMAGE.style));
  const walkers: unknown[] = [];
  const worn: Worn[] = [];
  // Oldest first, so the first is the next to be used again.
  const numbers: Damage[] = [];
  let hits = 0;

  function wear(walker: unknown, sprite: unknown, dy: number, steps: number): Worn {
    return worn[worn.push(new Worn(sprite, walkers.indexOf(walker), dy, steps * NEXT_DEPTH)) - 1]!;
  }

  return {
    walker: (texture) => walkers[walkers.push(kit.add(layer, texture, 0, 0)) - 1],
    bar(walker) {
      wear(walker, kit.add(layer, track, 0, 0), BAR.rise, 1);
      const filled = wear(walker, kit.add(layer, fill, 0, 0), BAR.rise, 2);
      return (value) => {
        kit.stretch!(filled.sprite, value);
        filled.dx = ((value - 1) * BAR.width) / 2;
      };
    },
    tag: (walker, name) => void wear(walker, writeTag(name), TAG.rise, 1),
    shadow: (walker, texture) =>
      kit.multiply!(wear(walker, kit.add(layer, texture, 0, 0), -SHADOW_DROP, -1).sprite),
    damage(amount, x, y) {
      const spent = numbers.length > 0 && numbers[0]!.age >= DAMAGE_FRAMES;
      const text = spent ? numbers.shift()!.text : writeDamage('');
      kit.setText!(text, `${amount}`);
      kit.setDepth!(text, 2 * DEEPEST + hits++);
      numbers.push({ text, x, y, age: 0 });
    },
    update(x, y) {
      for (let i = 0; i < walkers.length; i++) {
        kit.move(walkers[i], x[i]!, y[i]!);
        kit.setDepth!(walkers[i], DEEPEST - y[i]!);
      }
      for (const { sprite, walker, dx, dy, depth } of worn) {
        kit.move(sprite, x[walker]! + dx, y[walker]! + dy);
        kit.setDepth!(sprite, DEEPEST - y[walker]! + depth);
      }
      for (const number of numbers) {
        const share = Math.min(++number.age / DAMAGE_FRAMES, 1);
        kit.move(number.text, number.x, number.y + share * DAMAGE.rise);
        kit.fade!(number.text, 1 - share);
      }
    },
  };
}
