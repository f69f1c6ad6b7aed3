import type { Picture } from '../draw/picture.js';
import { LIMIT, type ParticleEffect, type ParticleOptions } from '../assets/particle-options.js';
import { isFrame, type SpriteFrame } from '../assets/sprite-frame.js';
import { Texture } from '../assets/texture.js';
import { object, reject, wholeNumber } from '../checks.js';
import type { Point } from '../geometry.js';
import { startTask, tasksOf } from '../scene/belongings.js';
import { Node } from '../scene/node.js';
import { addressOf } from '../core/parking.js';
import { Simulation } from '../time/simulation.js';
import { Births } from './births.js';
import { settingsOf, within, type Settings } from './options.js';
import { ParticleQuads } from './quads.js';

const FARTHEST = 1e9;

/**
 * An emitter and all its particles, as one node. Particles live in the node's space, so they move with it; for a
 * trail, move the emission point instead. It runs while on a stage and not paused, and needs no freeing.
 */
export class ParticleSystem extends Node {
  /** @internal */
  private readonly $settings: Settings;
  /** @internal */
  private readonly $births: Births;
  /** @internal */
  private readonly $quads: ParticleQuads;

  /** Throws if an option is outside its limits. */
  constructor(source: SpriteFrame | Texture, options?: ParticleOptions);
  /** Plays an effect from `loadParticles`. The options given here replace the file's. */
  constructor(source: ParticleEffect | SpriteFrame | Texture, options?: ParticleOptions);
  constructor(source: ParticleEffect | SpriteFrame | Texture, options: ParticleOptions = {}) {
    const picture = pictureOf(isEffect(source) ? source.texture : source);
    const given = object('new ParticleSystem', 'the options', options);
    const settings = settingsOf(picture, isEffect(source) ? { ...source.options, ...given } : given);
    const births = new Births(settings);
    const quads = new ParticleQuads(picture, births, settings.colorDimensions);
    super();
    this.$settings = settings;
    this.$births = births;
    this.$quads = quads;
    if (isEffect(source)) this.blendMode = source.blendMode;
  }

  /** How many particles are alive. */
  get particleCount(): number {
    addressOf(this);
    return this.$quads.count;
  }

  /** Births a second, from 0 to 1,000,000. */
  get rate(): number {
    return this.$liveBirths().rate;
  }

  set rate(value: number) {
    this.$liveBirths().rate = within(this, 'rate', value, 0, LIMIT);
  }

  /** Whether particles are being born at a rate: it is above 0, and neither `stop` nor the duration has ended them. */
  get emitting(): boolean {
    const births = this.$liveBirths();
    return births.rate > 0 && births.timeLeft > 0;
  }

  /** Starts births at the rate again, for the whole duration. A new emitter has started already. */
  start(): void {
    this.$liveBirths().restart();
  }

  /** Ends births at the rate. Particles live out their lives, and bursts still work. */
  stop(): void {
    this.$liveBirths().timeLeft = 0;
  }

  /** Has `count` particles born now, at the emission point. It costs a pass over all the emitter's particles. */
  burst(count: number): void {
    this.$liveBirths().burst(wholeNumber(this, 'the count', count));
    if (count) this.$quads.refresh(this, true);
  }

  /** Ends every particle now. Births go on. */
  clear(): void {
    this.$liveBirths().skip(0);
    this.$quads.refresh(this, false);
  }

  /** Where particles are born, in the node's space. It starts at the origin. */
  getEmissionPoint(): Point {
    const { x, y } = this.$liveBirths();
    return { x, y };
  }

  /**
   * Moves where particles are born, and leaves living ones alone. The next step's births are spread along the way,
   * unless {@link start} is called too. Each coordinate must be within ±1e9.
   */
  setEmissionPoint(x: number, y: number): void;
  setEmissionPoint(point: Point): void;
  setEmissionPoint(x: number | Point, y?: number): void {
    if (typeof x === 'object') return this.setEmissionPoint(x?.x, x?.y);
    const births = this.$liveBirths();
    within(this, "the emission point's x", x, -FARTHEST, FARTHEST);
    births.y = within(this, "the emission point's y", y, -FARTHEST, FARTHEST);
    births.x = x;
  }

  /** @internal Cleanup ends every task, so each stay on a stage has its own. */
  override $entered(): void {
    startTask(new Simulation(this));
  }

  /** @internal */
  override $exited(): void {
    for (const task of tasksOf(this, Simulation)) task.end();
  }

  /** @internal */
  $advance(dt: number): void {
    const births = this.$births;
    const born = births.advance(dt);
    if (born || this.$quads.count) this.$quads.refresh(this, born || this.$settings.animated);
    if (!this.$settings.removeWhenDone || this.$quads.count || this.emitting) return;
    // One that is still waiting for its first burst is not done.
    if (births.begun || births.timeLeft === 0) this.removeFromParent();
  }

  /** @internal Throws if the node is destroyed. */
  private $liveBirths(): Births {
    addressOf(this);
    return this.$births;
  }
}

function isEffect(source: object): source is ParticleEffect {
  return typeof (source as Partial<ParticleEffect> | null)?.options === 'object';
}

function pictureOf(source: SpriteFrame | Texture): Picture {
  if (source instanceof Texture || isFrame(source)) return source.$picture;
  reject(
    'new ParticleSystem',
    'the picture',
    'a SpriteFrame or a Texture, or an effect from loadParticles',
    source,
  );
}
