// What the filters are tried on: monsters that walk round a fox, on a moor.

import { AnimatedSprite, Node, TilingSprite, type Label } from 'zelkova2d';
import type { Art } from '../horde/art.js';
import { GOLD, text } from '../horde/look.js';

/** The shorter side of the view, in the parade's own units. */
export const PARADE_SIZE = 330;
const GROUND_SIZE = 4000;
const BREEDS = ['stump', 'blob', 'toadstool', 'bat'];
const COUNT = 12;

/** Its origin is its middle. */
export class Parade extends Node {
  readonly monsters: AnimatedSprite[];
  readonly title: Label;
  private turn = 0;

  constructor({ atlas, ground }: Art) {
    super();
    this.name = 'parade';
    this.addChild(new TilingSprite(ground, GROUND_SIZE, GROUND_SIZE)).setTileScale(0.5);
    const crowd = this.addChild(new Node()).attr({ name: 'crowd', ySort: true });
    const join = (animation: string): AnimatedSprite => {
      const sprite = crowd.addChild(new AnimatedSprite(atlas, { secondsPerFrame: 0.07 }));
      sprite.setAnchorPoint(0.5, 0.1);
      sprite.play(animation);
      return sprite;
    };
    join('fox-stand').y = -60;
    this.monsters = Array.from({ length: COUNT }, (_, i) => join(BREEDS[i % BREEDS.length]!));
    this.title = this.addChild(text('zelkova2d', 44, GOLD)).attr({ y: 128 });
    this.update(0);
    this.scheduleUpdate();
  }

  override update(dt: number): void {
    this.turn += dt * 0.3;
    for (let i = 0; i < COUNT; i++) {
      const angle = this.turn + (i / COUNT) * 2 * Math.PI;
      this.monsters[i]!.setPosition(Math.cos(angle) * 145, Math.sin(angle) * 85 - 55);
      this.monsters[i]!.flippedX = Math.sin(angle) > 0;
    }
  }
}
