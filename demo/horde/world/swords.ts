import { Node, Sprite, Trail, type Atlas, type Colliders } from 'zelkova2d';
import { bearing } from '../../scenes/geometry.js';
import type { Hero } from './hero.js';
import type { Monster } from './monster.js';

const TURN = 2 * Math.PI;
/** How far above the ground they fly. */
const HEIGHT = 14;
/** The share of their reach that lies between the hero and a hilt. */
const GAP = 0.25;
/** The share of a sword, from its point, that leaves a streak. */
const STREAK = 0.6;

/** The swords that wheel round the hero, evenly spaced. */
export class Swords extends Node {
  private readonly blades: { blade: Sprite; trail: Trail }[] = [];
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
    while (this.blades.length < swords) {
      // The others jump aside to make room, which must leave no streak.
      for (const { trail } of this.blades) trail.clear();
      this.blades.push(this.forge());
    }
    this.setPosition(this.hero.x, this.hero.y + HEIGHT);
    this.blades.forEach(({ blade, trail }, index) => {
      // Rotation is in degrees, clockwise.
      blade.rotation = -360 * (this.angle / TURN + index / swords);
      blade.scale = (reach * (1 - GAP)) / blade.width;
      trail.thickness = reach * (1 - GAP) * STREAK;
    });
  }

  /** A sword turns about a point behind its hilt, where the hero is. */
  private forge(): { blade: Sprite; trail: Trail } {
    const blade = this.addChild(new Sprite(this.atlas.getFrame('sword')));
    blade.setAnchorPoint(-GAP / (1 - GAP), 0.5);
    const edge = blade.addChild(new Node()).attr({ x: blade.width * (1 - STREAK / 2), y: blade.height / 2 });
    const trail = this.addChild(new Trail(this.atlas.getFrame('streak'), edge, { duration: 0.2 }), -1);
    trail.attr({ color: '#9fd0ec', blendMode: 'add' });
    // It is about to be turned to its place.
    trail.clear();
    return { blade, trail };
  }
}
