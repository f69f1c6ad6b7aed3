import {
  easeBackOut,
  easeSineIn,
  fadeOut,
  Layer,
  moveBy,
  removeSelf,
  rotateBy,
  scaleTo,
  sequence,
  spawn,
  type Node,
} from 'zelkova2d';
import type { Art } from '../art.js';
import { LIVES, type Battle } from '../world/battle.js';
import { Minimap } from './minimap.js';
import { button, pill, pinned, text } from './widgets.js';

/** The middle of the top row, from the top of the screen. */
const ROW_Y = -98;
const FALL = sequence(
  spawn(moveBy(0.8, 20, -160).easing(easeSineIn), rotateBy(0.8, 200), fadeOut(0.8)),
  removeSelf(),
);

/** The score, a leaf for each life, the map and the pause button. */
export class Hud extends Layer {
  private readonly score = text('0', 76);
  private readonly leaves: Node[] = [];

  constructor(art: Art, battle: Battle, onPause: () => void) {
    super();
    const topLeft = this.addChild(pinned(0, 1));
    const top = this.addChild(pinned(0.5, 1));
    const topRight = this.addChild(pinned(1, 1));
    const bottomRight = this.addChild(pinned(1, 0));

    topLeft.addChild(pill(260)).setPosition(160, ROW_Y);
    for (let life = 0; life < LIVES; life++) {
      const leaf = art.sprite('leaf-lime');
      topLeft.addChild(leaf).setPosition(92 + life * 66, ROW_Y);
      this.leaves.push(leaf);
    }
    top.addChild(pill(260)).setPosition(0, ROW_Y);
    top.addChild(this.score).setPosition(0, ROW_Y);
    topRight.addChild(button('Pause', 'dark', onPause, 260)).setPosition(-160, ROW_Y);
    bottomRight.addChild(new Minimap(battle)).setPosition(-140, 140);
  }

  showScore(score: number): void {
    this.score.text = String(score);
    this.score.stopAllActions();
    this.score.setScale(1.3);
    this.score.runAction(scaleTo(0.3, 1).easing(easeBackOut));
  }

  dropLeaf(): void {
    this.leaves.pop()?.runAction(FALL);
  }
}
