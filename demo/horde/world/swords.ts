import { Node, Sprite, type Atlas, type Colliders } from 'zelkova2d';
import { bearing } from '../../scenes/geometry.js';
import type { Hero } from './hero.js';
import type { Monster } from './monster.js';

const TURN = 2 * Math.PI;
/** How far above the ground they fly. */
const HEIGHT = 14;
/** The share of their reach that lies between the hero and a hilt. */
const GAP = 0.25;

/** The swords that wheel round the hero, evenly spaced. */
export class Swords extends Node {
  private readonly blades: Sprite[] = [];
  /** Of the first sword, in radians. */
  private angle = 0;

  constructor(
    private readonly atlas: Atlas,
    private readonly hero: Hero,
  ) {
    super();
    this.name = 'swords';
    this.place();
  }

  /** Turns for a step, and strikes every monster that a sword has passed over, however long the step. */
  swing(dt: number, monsters: Colliders<Monster>, strike: (monster: Monster) => void): void {
    const { hero } = this;
    const { swords, spin, reach } = hero.powers;
    const swept = spin * TURN * dt;
    this.angle = (this.angle + swept) % TURN;
    monsters.forEachInCircle(hero.getPosition(), reach, (monster) => {
      const behindSword = (TURN + this.angle - bearing(hero, monster)) % (TURN / swords);
      if (behindSword < swept) strike(monster);
    });
    this.place();
  }

  private place(): void {
    const { swords, reach } = this.hero.powers;
    while (this.blades.length < swords) this.blades.push(this.forge());
    this.setPosition(this.hero.x, this.hero.y + HEIGHT);
    this.blades.forEach((blade, index) => {
      // Rotation is in degrees, clockwise.
      blade.rotation = -360 * (this.angle / TURN + index / swords);
      blade.scale = (reach * (1 - GAP)) / blade.width;
    });
  }

  /** A sword turns about a point behind its hilt, where the hero is. */
  private forge(): Sprite {
    const blade = this.addChild(new Sprite(this.atlas.getFrame('sword')));
    blade.setAnchorPoint(-GAP / (1 - GAP), 0.5);
    return blade;
  }
}
