// One round: a night on the moor, and its rules.

import { Camera, Node, Sprite, TilingSprite, type Point } from 'zelkova2d';
import type { Dice } from '../../scenes/dice.js';
import { bearing } from '../../scenes/geometry.js';
import type { Art } from '../art.js';
import { Army } from './army.js';
import { Banner } from './banner.js';
import { Effects } from './effects.js';
import { Hero } from './hero.js';
import { Loot, type Prize } from './loot.js';
import type { Monster } from './monster.js';
import { Swords } from './swords.js';

export const NIGHT_SECONDS = 180;
/** Further across than the hero can run in a night. */
const MOOR_SIZE = 120_000;
const ELITE_INTERVAL = 14;
const THUNDER_INTERVAL = 3;
/** The army starts at this share of its full size, and the view draws back as it grows. */
const FIRST_SHARE = 0.3;
const ZOOM = { dusk: 1, dawn: 0.7 };

export interface NightOptions {
  art: Art;
  dice: Dice;
  /** How many monsters there are by dawn. */
  armySize(): number;
  /** Where the player is steering. */
  steering(): Point;
}

export class Night extends Node {
  declare ownEvents: { levelup: []; end: [] };

  readonly hero: Hero;
  readonly army: Army;
  seconds = 0;
  slain = 0;
  level = 1;

  private experience = 0;
  private readonly lantern: Sprite;
  private readonly loot: Loot;
  private readonly swords: Swords;
  private readonly effects: Effects;
  private readonly camera = new Camera({ zoom: ZOOM.dusk });

  constructor(private readonly options: NightOptions) {
    super();
    const { atlas, ground } = options.art;
    this.name = 'night';
    // So that nothing in it rises above the dialogs.
    this.sortingGroup = true;

    // From back to front.
    this.addChild(new TilingSprite(ground, MOOR_SIZE, MOOR_SIZE)).setTileScale(0.5);
    this.lantern = this.addChild(new Sprite(atlas.getFrame('glow')));
    this.lantern.attr({ scale: 7, color: '#7a6428', blendMode: 'add' });
    this.loot = this.addChild(new Loot(atlas));
    const crowd = this.addChild(new Node()).attr({ name: 'crowd', ySort: true });
    crowd.addChild(new Banner(atlas)).setPosition(110, 70);
    this.hero = crowd.addChild(new Hero(atlas));
    this.army = crowd.addChild(new Army(atlas, options.dice, this.hero));
    this.swords = this.addChild(new Swords(atlas, this.hero));
    this.effects = this.addChild(new Effects(atlas, options.dice.seed()));
    this.addChild(this.camera).follow(this.hero, { smoothing: 0.12 });

    this.army.surround(options.armySize() * FIRST_SHARE);
    this.scheduleUpdate();
    this.schedule(() => this.army.enlist('stump'), ELITE_INTERVAL);
    this.schedule(() => this.clapThunder(), THUNDER_INTERVAL);
  }

  /** How near the next level is, from 0 to 1. */
  get levelProgress(): number {
    return Math.min(this.experience / experienceToPass(this.level), 1);
  }

  override update(dt: number): void {
    const { hero, army, options } = this;
    this.seconds = Math.min(this.seconds + dt, NIGHT_SECONDS);
    army.menace = this.seconds / NIGHT_SECONDS;
    this.camera.zoom = mix(ZOOM.dusk, ZOOM.dawn, army.menace);

    hero.run(options.steering(), dt);
    this.lantern.setPosition(hero.x, hero.y);
    army.march(options.armySize() * mix(FIRST_SHARE, 1, army.menace), dt);
    this.swords.swing(dt, army.colliders, (monster) => this.strike(monster));
    army.colliders.forEachInCircle(hero.getPosition(), hero.radius, (monster) => this.sufferBite(monster));
    this.loot.attract(hero, (prize) => this.collect(prize));

    if (!hero.isAlive || this.seconds === NIGHT_SECONDS) this.emit('end');
    else if (this.levelProgress === 1) this.gainLevel();
  }

  private strike(monster: Monster): void {
    const { dice } = this.options;
    const isCritical = dice.chance(0.08);
    const damage = Math.round(this.hero.powers.damage * dice.between(0.8, 1.2) * (isCritical ? 3 : 1));
    monster.wound(damage, bearing(this.hero, monster));
    this.effects.showDamage(monster, damage, isCritical);
    if (!monster.isAlive) this.slay(monster);
  }

  private slay(monster: Monster): void {
    const { dice } = this.options;
    const { isElite } = monster.traits;
    this.slain++;
    this.army.discharge(monster);
    this.effects.scatterSparks(monster, isElite ? 80 : 3);
    if (isElite) this.loot.drop('big-gem', monster);
    else if (dice.chance(0.3)) this.loot.drop(dice.chance(0.006) ? 'heart' : 'gem', monster);
  }

  private clapThunder(): void {
    const { thunder } = this.hero.powers;
    if (thunder === 0) return;
    this.effects.showThunder(this.hero, thunder);
    this.army.colliders.forEachInCircle(this.hero.getPosition(), thunder, (monster) => this.strike(monster));
  }

  private sufferBite(monster: Monster): void {
    if (this.hero.suffer(monster.traits.bite))
      this.camera.shake({ strength: 6, duration: 0.25, seed: this.slain });
  }

  private collect({ experience, health }: Prize): void {
    this.experience += experience;
    this.hero.heal(health);
  }

  private gainLevel(): void {
    this.experience -= experienceToPass(this.level++);
    this.emit('levelup');
  }
}

function experienceToPass(level: number): number {
  return 8 + 10 * level + 1.5 * level ** 2;
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
