import {
  easeCubicOut,
  easeSineIn,
  fadeOut,
  moveBy,
  Node,
  ParticleSystem,
  removeSelf,
  scaleTo,
  sequence,
  spawn,
  Sprite,
  type Atlas,
  type Point,
} from 'zelkova2d';
import { AQUA, GOLD, PAPER, text } from '../look.js';

const DRIFT = sequence(
  spawn(moveBy(0.6, 0, 30).easing(easeCubicOut), fadeOut(0.6).easing(easeSineIn)),
  removeSelf(),
);

/** Numbers, sparks and thunder, above the crowd. Each removes itself. */
export class Effects extends Node {
  private readonly sparks: ParticleSystem;

  constructor(
    private readonly atlas: Atlas,
    seed: number,
  ) {
    super();
    this.name = 'effects';
    this.sparks = new ParticleSystem(atlas.getFrame('spark'), {
      seed,
      lifetime: [0.25, 0.5],
      speed: [40, 150],
      size: { start: [9, 16], end: 2 },
      color: GOLD,
    });
    this.addChild(this.sparks).blendMode = 'add';
  }

  showDamage({ x, y }: Point, damage: number, isCritical: boolean): void {
    const number = isCritical ? text(damage, 24, GOLD) : text(damage, 15, PAPER);
    this.addChild(number)
      .attr({ x, y: y + 26 })
      .runAction(DRIFT);
  }

  scatterSparks({ x, y }: Point, count: number): void {
    this.sparks.setEmissionPoint({ x, y: y + 10 });
    this.sparks.burst(count);
  }

  showThunder({ x, y }: Point, radius: number): void {
    const ring = this.addChild(new Sprite(this.atlas.getFrame('ring')));
    ring.attr({ x, y, scale: 0.2, color: AQUA, blendMode: 'add' });
    const spread = scaleTo(0.4, (2 * radius) / ring.width).easing(easeCubicOut);
    ring.runAction(sequence(spawn(spread, fadeOut(0.4).easing(easeSineIn)), removeSelf()));
  }
}
