import {
  callFunc,
  Colliders,
  delayTime,
  easeBackIn,
  fadeOut,
  jumpBy,
  Node,
  removeSelf,
  sequence,
  Sprite,
  tween,
  type Atlas,
  type Point,
} from 'zelkova2d';
import type { Hero } from './hero.js';

/** What each kind gives. */
const PRIZES = {
  gem: { experience: 1, health: 0 },
  'big-gem': { experience: 40, health: 0 },
  heart: { experience: 0, health: 15 },
};
const LIE_AND_FADE = sequence(jumpBy(0.35, 0, 0, 18), delayTime(20), fadeOut(2), removeSelf());

type Kind = keyof typeof PRIZES;
export type Prize = (typeof PRIZES)[Kind];

/** What the fallen leave behind. */
export class Loot extends Node {
  private readonly lying = new Colliders(this);

  constructor(private readonly atlas: Atlas) {
    super();
    this.name = 'loot';
  }

  drop(kind: Kind, { x, y }: Point): void {
    const item = this.addChild(new Sprite(this.atlas.getFrame(kind)));
    item.attr({ name: kind, x, y }).runAction(LIE_AND_FADE);
    this.lying.add(item);
  }

  /** Whatever is near enough flies to the hero, and is collected when it arrives. */
  attract(hero: Hero, collect: (prize: Prize) => void): void {
    this.lying.forEachInCircle(hero.getPosition(), hero.powers.pull, (item) => {
      const { x, y } = item;
      const fly = tween(0.4, 0, 1, (share) =>
        item.setPosition(x + (hero.x - x) * share, y + (hero.y - y) * share),
      );
      const arrive = callFunc(() => collect(PRIZES[item.name as Kind]));
      this.lying.remove(item);
      item.stopAllActions();
      item.runAction(sequence(fly.easing(easeBackIn), arrive, removeSelf()));
    });
  }
}
