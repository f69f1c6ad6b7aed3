// Light and sparks. No effect needs an update, and the brief ones remove themselves.

import {
  easeSineInOut,
  easeSineOut,
  fadeOut,
  fadeTo,
  moveBy,
  ParticleSystem,
  removeSelf,
  repeatForever,
  scaleTo,
  sequence,
  spawn,
  type Action,
  type Color,
  type Node,
  type Point,
  type Sprite,
} from 'zelkova2d';
import type { Art } from '../art.js';
import type { Context } from '../context.js';
import type { Dice } from '../../scenes/dice.js';
import { GOLD, PAPER } from '../palette.js';
import { text } from '../ui/widgets.js';

/** Plays an action, then its reverse, for ever. */
export function toAndFro(action: Action): Action {
  const eased = action.easing(easeSineInOut);
  return repeatForever(sequence(eased, eased.reverse()));
}

/** One white picture, tinted and added to what is behind it, makes every light in the game. */
export function glow(art: Art, color: Color, scale: number): Sprite {
  const light = art.sprite('glow');
  light.setColor(color);
  light.setScale(scale);
  light.blendMode = 'add';
  return light;
}

export function firefly(art: Art, dice: Dice): Sprite {
  const light = glow(art, GOLD, dice.between(0.25, 0.5));
  const pulse = dice.between(0.6, 1.4);
  light.runAction(repeatForever(sequence(fadeTo(pulse, 60), fadeTo(pulse, 255))));
  light.runAction(toAndFro(moveBy(dice.between(2, 5), dice.between(-120, 120), dice.between(-70, 70))));
  return light;
}

export function burst({ art, dice }: Context, parent: Node, at: Point, color: Color): void {
  const flash = parent.addChild(glow(art, color, 1));
  flash.setPosition(at);
  flash.runAction(sequence(spawn(scaleTo(0.35, 2.6), fadeOut(0.35)), removeSelf()));

  const sparks = new ParticleSystem(art.frame('glow'), {
    seed: dice.seed(),
    lifetime: [0.35, 0.7],
    speed: [90, 340],
    gravity: { x: 0, y: -320 },
    size: { start: [26, 56], end: 8 },
    color: { start: [color, PAPER], end: color },
    opacity: { start: 255, end: 90 },
    removeWhenDone: true,
  });
  sparks.blendMode = 'add';
  sparks.setPosition(at);
  parent.addChild(sparks).burst(36);
}

export function floatPoints(parent: Node, at: Point, points: number): void {
  const label = parent.addChild(text(`+${points}`, 52, PAPER));
  label.setPosition(at.x, at.y + 110);
  label.runAction(sequence(moveBy(0.5, 0, 60).easing(easeSineOut), fadeOut(0.25), removeSelf()));
}
