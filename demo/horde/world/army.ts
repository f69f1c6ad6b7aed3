import { Colliders, Node, type Atlas, type Point } from 'zelkova2d';
import type { Dice } from '../../scenes/dice.js';
import { ahead, bearing } from '../../scenes/geometry.js';
import { Monster, type Breed } from './monster.js';

/** From the hero. New monsters come from just out of sight, and stragglers further off are sent round to the front. */
const ARRIVAL = { near: 850, far: 1150 };
const STRAGGLING = 1300;
/** The first ones are in sight from the start. */
const FIRST_RANK = 260;
/** The share of the army that can be replaced in a second. */
const REINFORCEMENT = 0.08;
/** Past this share of the strength that is wanted, monsters are sent home. */
const SURPLUS = 1.1;

/** All the monsters: it keeps their numbers up, and marches them at the hero. */
export class Army extends Node {
  /** Those that are alive. */
  readonly monsters = new Set<Monster>();
  readonly colliders = new Colliders<Monster>(this);
  /** From 0 at dusk to 1 at dawn. Later monsters are tougher and faster. */
  menace = 0;

  private recruitsDue = 0;

  constructor(
    private readonly atlas: Atlas,
    private readonly dice: Dice,
    private readonly prey: Point,
  ) {
    super();
    this.name = 'army';
    // The hero is not a child, but is sorted among them.
    this.joinsYSort = true;
  }

  surround(count: number): void {
    for (let i = 0; i < count; i++) this.enlist(this.pickBreed(), FIRST_RANK);
  }

  /** Marches for a step, and grows or shrinks towards `strength`. */
  march(strength: number, dt: number): void {
    const { monsters, prey } = this;
    if (monsters.size < strength) this.recruitsDue += strength * REINFORCEMENT * dt;
    for (; this.recruitsDue >= 1; this.recruitsDue--) this.enlist(this.pickBreed());

    const pace = 1 + this.menace / 2;
    for (const monster of monsters) {
      const distance = monster.chase(prey, pace * dt);
      if (distance > STRAGGLING) monster.setPosition(ahead(prey, bearing(monster, prey), ARRIVAL.near));
      if (monsters.size > strength * SURPLUS) this.discharge(monster).removeFromParent();
    }
    this.colliders.separate();
  }

  enlist(breed: Breed, near = ARRIVAL.near): void {
    const { dice } = this;
    const monster = this.addChild(new Monster(this.atlas, breed, 1 + 8 * this.menace ** 1.5));
    monster.setPosition(ahead(this.prey, dice.angle(), dice.between(near, ARRIVAL.far)));
    monster.body.animationSpeed = dice.between(0.7, 1.2);
    this.monsters.add(monster);
    this.colliders.add(monster, { radius: monster.radius });
  }

  /** The fallen stay for a moment, but are no longer in anyone's way. */
  discharge(monster: Monster): Monster {
    this.monsters.delete(monster);
    this.colliders.remove(monster);
    return monster;
  }

  private pickBreed(): Breed {
    if (this.dice.chance(0.1 + 0.3 * this.menace)) return 'toadstool';
    return this.dice.chance(0.12) ? 'bat' : 'blob';
  }
}
