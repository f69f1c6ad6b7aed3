import { blink, moveBy, Node, rotateBy, scaleTo, tintTo, type RunningAction, type Sprite } from 'zelkova2d';
import type { Art } from '../art.js';
import { EMBER, GOLD } from '../palette.js';
import { glow, toAndFro } from './effects.js';
import { ahead, within } from '../../scenes/geometry.js';
import { GROVE_RADIUS } from './grove.js';

const SPEED = 400;
const SAFE_SECONDS = 1.2;

/** The player. Its position is that of its shadow. */
export class Wren extends Node {
  private readonly body: Sprite;
  private readonly flapping: RunningAction;
  private recovering: RunningAction | undefined;

  constructor(art: Art) {
    super();
    this.name = 'wren';
    const wing = art.sprite('wing');
    wing.setAnchorPoint(0.9, 0.6);
    wing.setPosition(74, 50);
    wing.rotation = -12;
    this.flapping = wing.runAction(toAndFro(rotateBy(0.4, 55)));

    this.body = art.sprite('wren');
    this.body.y = 60;
    this.body.runAction(toAndFro(moveBy(0.5, 0, 12)));
    this.body.addChild(wing);

    const halo = glow(art, GOLD, 4);
    halo.y = 50;
    halo.opacity = 90;
    for (const part of [halo, art.sprite('shadow'), this.body]) this.addChild(part);
  }

  /** True for a moment after a bite. */
  get isSafe(): boolean {
    return this.recovering?.isDone === false;
  }

  /** Flies at full speed along a heading in radians, but never out of the grove. */
  fly(heading: number, dt: number): void {
    this.setPosition(within(GROVE_RADIUS, ahead(this, heading, SPEED * dt)));
    if (Math.abs(Math.cos(heading)) > 0.1) this.body.scaleX = Math.sign(Math.cos(heading));
    this.flapping.speed = 5;
  }

  hover(): void {
    this.flapping.speed = 1;
  }

  flinch(): void {
    this.body.setColor(EMBER);
    this.body.runAction(tintTo(SAFE_SECONDS, 255, 255, 255));
    this.recovering = this.body.runAction(blink(SAFE_SECONDS, 3));
  }

  fall(): void {
    this.body.runAction(rotateBy(0.6, 720));
    this.runAction(scaleTo(0.6, 0));
  }
}
