import { fadeIn, Node, rotateBy, tintTo, type AnimatedSprite, type Point } from 'zelkova2d';
import type { Art } from '../art.js';
import { EMBER } from '../palette.js';
import { toAndFro } from './effects.js';
import { ahead, bearing } from '../../scenes/geometry.js';

const BREEDS = {
  beetle: { speed: 190, health: 3, points: 10, scale: 1 },
  stag: { speed: 140, health: 12, points: 50, scale: 1.5 },
};

/** How far a beetle walks in one frame of its animation. */
const STRIDE = 12;

export type Breed = keyof typeof BREEDS;

/** It walks straight at its prey. */
export class Beetle extends Node {
  readonly points: number;
  health: number;

  private readonly speed: number;
  private readonly shell: AnimatedSprite;

  constructor(
    art: Art,
    breed: Breed,
    private readonly prey: Point,
  ) {
    super();
    const { speed, health, points, scale } = BREEDS[breed];
    this.speed = speed;
    this.health = health;
    this.points = points;
    this.setScale(scale);

    this.shell = this.addChild(art.walker());
    this.shell.play(breed, { secondsPerFrame: STRIDE / speed });
    this.shell.setAnchorPoint(0.5, 0.15);
    this.shell.rotation = -4;
    this.shell.opacity = 0;
    this.shell.runAction(fadeIn(0.4));
    this.shell.runAction(toAndFro(rotateBy(0.14, 8)));
    this.scheduleUpdate();
  }

  override update(dt: number): void {
    this.setPosition(ahead(this, bearing(this, this.prey), this.speed * dt));
    this.shell.flippedX = this.prey.x < this.x;
  }

  wound(): void {
    this.health--;
    this.shell.setColor(EMBER);
    this.shell.runAction(tintTo(0.2, 255, 255, 255));
  }
}
