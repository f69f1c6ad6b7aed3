import { ProgressBar, type Atlas, type Point } from 'zelkova2d';
import { ROSE } from '../look.js';
import { Figure } from './figure.js';

const FULL_HEALTH = 100;
/** How long after a bite no other hurts. */
const SAFE_SECONDS = 0.5;

/** The fox, and the powers that each level adds to. */
export class Hero extends Figure {
  readonly powers = {
    /** Units a second. */
    speed: 135,
    swords: 2,
    damage: 12,
    /** From the hero to a sword's point. */
    reach: 92,
    /** Of the swords, in turns a second. */
    spin: 0.65,
    /** How far away a gem is drawn in. */
    pull: 105,
    /** How far a thunderclap carries. */
    thunder: 0,
  };

  private health = FULL_HEALTH;
  private safeFor = 0;
  private readonly bar = this.addChild(new ProgressBar({ width: 40, height: 6, color: ROSE, value: 1 }));

  constructor(atlas: Atlas) {
    super(atlas, 14);
    this.name = 'hero';
    this.body.play('fox-stand');
    // The bar shows above the monsters that stand in front of it.
    this.bar.attr({ y: -12, globalZOrder: 1 });
  }

  get isAlive(): boolean {
    return this.health > 0;
  }

  /** `direction` is at most 1 long. */
  run({ x, y }: Point, dt: number): void {
    const { speed } = this.powers;
    this.walk(x * speed * dt, y * speed * dt);
    this.body.play(x || y ? 'fox-run' : 'fox-stand');
    this.safeFor -= dt;
  }

  /** Returns whether it hurt. */
  suffer(damage: number): boolean {
    if (this.safeFor > 0) return false;
    this.safeFor = SAFE_SECONDS;
    this.heal(-damage);
    this.flash(ROSE);
    return true;
  }

  heal(amount: number): void {
    this.health = Math.min(Math.max(this.health + amount, 0), FULL_HEALTH);
    this.bar.value = this.health / FULL_HEALTH;
  }
}
