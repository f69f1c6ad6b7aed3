import {
  easeSineOut,
  moveBy,
  outline,
  ProgressBar,
  removeSelf,
  scaleTo,
  sequence,
  type Atlas,
  type Point,
} from 'zelkova2d';
import { GOLD, ROSE } from '../look.js';
import { Figure } from './figure.js';

/** `recoil` is how far a blow throws it back. */
const BREEDS = {
  blob: { health: 9, speed: 40, radius: 10, bite: 6, recoil: 26, isElite: false },
  bat: { health: 5, speed: 74, radius: 9, bite: 4, recoil: 34, isElite: false },
  toadstool: { health: 26, speed: 32, radius: 12, bite: 10, recoil: 22, isElite: false },
  stump: { health: 220, speed: 58, radius: 26, bite: 22, recoil: 12, isElite: true },
};
const ELITE_FILTERS = [outline({ width: 2.5, color: GOLD })];
const POP = sequence(scaleTo(0.06, 1.4, 0.7), scaleTo(0.12, 0), removeSelf());

export type Breed = keyof typeof BREEDS;

export class Monster extends Figure {
  readonly traits: (typeof BREEDS)[Breed];

  private readonly fullHealth: number;
  private health: number;
  private bar: ProgressBar | undefined;

  /** `toughness` multiplies the breed's health. */
  constructor(atlas: Atlas, breed: Breed, toughness: number) {
    super(atlas, BREEDS[breed].radius);
    this.name = breed;
    this.traits = BREEDS[breed];
    this.health = this.fullHealth = this.traits.health * toughness;
    this.body.play(breed);
    if (this.traits.isElite) this.markAsElite();
  }

  get isAlive(): boolean {
    return this.health > 0;
  }

  /** Walks straight at its prey, and returns how far away that was. */
  chase(prey: Point, dt: number): number {
    const across = prey.x - this.x;
    const up = prey.y - this.y;
    const distance = Math.sqrt(across * across + up * up);
    const share = (this.traits.speed * dt) / distance;
    if (distance > this.radius) this.walk(across * share, up * share);
    return distance;
  }

  /** `angle` is the way that the blow throws it, in radians. */
  wound(damage: number, angle: number): void {
    const { recoil } = this.traits;
    this.health -= damage;
    this.flash('white');
    this.runAction(moveBy(0.18, Math.cos(angle) * recoil, Math.sin(angle) * recoil).easing(easeSineOut));
    if (this.isAlive) this.showHealth(ROSE);
    else this.runAction(POP);
  }

  /** What makes an elite stand out in the crowd. */
  private markAsElite(): void {
    // On the body alone, so that all elites share one outlined picture of each frame.
    this.body.filters = ELITE_FILTERS;
    this.showHealth(GOLD);
  }

  private showHealth(color: string): void {
    this.bar ??= this.addChild(new ProgressBar({ width: this.radius * 2.2, height: 4, color }));
    this.bar.y = this.body.height * 0.9;
    this.bar.value = this.health / this.fullHealth;
  }
}
