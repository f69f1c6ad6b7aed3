// The rules. Beetles come ever faster, and the wren throws seeds at the nearest, but only in flight.

import { Colliders, moveTo, removeSelf, sequence, type Node, type Point } from 'zelkova2d';
import type { Context } from '../context.js';
import { EMBER, GOLD, TEAL } from '../palette.js';
import { Beetle } from './beetle.js';
import { burst, floatPoints, glow } from './effects.js';
import { ahead, bearing } from '../../scenes/geometry.js';
import { Grove } from './grove.js';
import { Wren } from './wren.js';

export const LIVES = 3;
const SPAWN_DISTANCE = 760;
const WREN_RADIUS = 20;
const BEAK_LENGTH = 50;
const SEED_RADIUS = 10;
const SEED_RANGE = 520;
const SEED_SECONDS = 0.55;
const THROW_INTERVAL = 0.15;
/** Each seed of a volley, in radians off the aim. */
const VOLLEY = [-0.24, 0, 0.24];
/** How far above the ground the seeds fly, and the beetles' shells are. */
const SEED_HEIGHT = 30;
const SHELL = { radius: 36, offset: { x: 0, y: SEED_HEIGHT } };

export interface BattleOptions {
  /** Where the player wants to fly, in radians, if anywhere. */
  heading(): number | undefined;
  onScore(score: number): void;
  onBite(livesLeft: number): void;
}

export class Battle extends Grove {
  readonly wren: Wren;
  readonly beetles = new Colliders<Beetle>(this);
  score = 0;

  private readonly seeds = new Colliders(this);
  private lives = LIVES;
  private seconds = 0;
  private beetlesDue = 1;

  constructor(
    private readonly context: Context,
    private readonly options: BattleOptions,
  ) {
    super(context.art);
    this.wren = this.standing.addChild(new Wren(context.art));
    this.scheduleUpdate();
    this.schedule(() => this.throwVolley(), THROW_INTERVAL);
  }

  override update(dt: number): void {
    const heading = this.options.heading();
    if (heading === undefined) this.wren.hover();
    else this.wren.fly(heading, dt);

    this.seconds += dt;
    this.beetlesDue += (1.4 + this.seconds / 24) * dt;
    for (; this.beetlesDue >= 1; this.beetlesDue--) this.sendBeetle();

    this.beetles.forEachOverlap(this.seeds, (beetle, seed) => this.strike(beetle, seed));
    this.beetles.forEachInCircle(this.aboveWren(), WREN_RADIUS, (beetle) => this.bite(beetle));
  }

  /** The wren falls, and the rules stop. Sparks and beetles carry on. */
  private end(): void {
    this.unscheduleAllCallbacks();
    this.unscheduleUpdate();
    this.wren.fall();
  }

  private sendBeetle(): void {
    const { art, dice } = this.context;
    const beetle = new Beetle(
      art,
      dice.chance(Math.min(0.3, this.seconds / 80)) ? 'stag' : 'beetle',
      this.wren,
    );
    beetle.setPosition(ahead(this.wren, dice.angle(), SPAWN_DISTANCE));
    this.beetles.add(this.standing.addChild(beetle), SHELL);
  }

  private throwVolley(): void {
    const heading = this.options.heading();
    if (heading === undefined) return;
    const target = this.beetles.nearest(this.aboveWren(), SEED_RANGE);
    const aim = target ? bearing(this.wren, target) : heading;
    for (const offset of VOLLEY) this.throwSeed(aim + offset + this.context.dice.between(-0.06, 0.06));
  }

  private throwSeed(angle: number): void {
    const { art } = this.context;
    const seed = this.seeds.add(this.air.addChild(art.sprite('seed')), { radius: SEED_RADIUS });
    const trail = seed.addChild(glow(art, GOLD, 0.55), -1);
    trail.scaleX = 0.9;
    trail.setNormalizedPosition(0.3, 0.5);
    seed.setPosition(ahead(this.aboveWren(), angle, BEAK_LENGTH));
    // Rotation is in degrees, clockwise.
    seed.rotation = (-angle * 180) / Math.PI;
    seed.runAction(sequence(moveTo(SEED_SECONDS, ahead(seed, angle, SEED_RANGE)), removeSelf()));
  }

  private aboveWren(): Point {
    return { x: this.wren.x, y: this.wren.y + SEED_HEIGHT };
  }

  private strike(beetle: Beetle, seed: Node): void {
    seed.removeFromParent();
    beetle.wound();
    if (beetle.health > 0) return;
    this.dismiss(beetle);
    floatPoints(this.air, beetle.getPosition(), beetle.points);
    this.score += beetle.points;
    this.options.onScore(this.score);
  }

  private bite(beetle: Beetle): void {
    this.dismiss(beetle);
    if (this.wren.isSafe) return;
    this.wren.flinch();
    burst(this.context, this.air, this.wren.getPosition(), EMBER);
    if (--this.lives === 0) this.end();
    this.options.onBite(this.lives);
  }

  private dismiss(beetle: Beetle): void {
    burst(this.context, this.air, { x: beetle.x, y: beetle.y + SEED_HEIGHT }, TEAL);
    beetle.removeFromParent();
  }
}
