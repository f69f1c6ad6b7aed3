// Actions that scale or turn a node. Each changes two neighbouring fields of its slot.
import { ROTATION_X, SCALE_X } from '../../assembly/layout.js';
import { finite } from '../checks.js';
import { heap } from '../core/instance.js';
import type { ActionRun } from '../time/action-protocol.js';
import { touch } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { addressOf } from '../core/parking.js';
import { Action, checkDuration, irreversible } from './action.js';
import { progress, type Player } from './player.js';

/** Given a player whose `from` values are the node's, sets its `to` values. */
type Aim = (player: PairPlayer) => void;

class PairPlayer implements Player {
  fromX = 0;
  fromY = 0;
  toX = 0;
  toY = 0;
  private readonly seconds: number;
  private readonly field: number;
  private readonly aim: Aim;

  constructor(seconds: number, field: number, aim: Aim) {
    this.seconds = seconds;
    this.field = field;
    this.aim = aim;
  }

  start(node: Node): void {
    const at = (addressOf(node) + this.field) >> 3;
    this.fromX = heap.f64[at]!;
    this.fromY = heap.f64[at + 1]!;
    this.aim(this);
  }

  update(run: ActionRun, ending: boolean): void {
    const t = progress(this.seconds);
    const x = ending ? this.toX : this.fromX + (this.toX - this.fromX) * t;
    const y = ending ? this.toY : this.fromY + (this.toY - this.fromY) * t;
    if (!Number.isFinite(x + y)) finite(run.node, 'the scale or angle that its action reached', x + y);
    const at = (touch(run.node) + this.field) >> 3;
    heap.f64[at] = x;
    heap.f64[at + 1] = y;
  }
}

function changePair(maker: string, seconds: number, field: number, aim: Aim, reverse: () => Action): Action {
  return new Action(checkDuration(maker, seconds), () => new PairPlayer(seconds, field, aim), reverse);
}

/** Changes both scales, to the same value unless two are given. */
export function scaleTo(seconds: number, scaleX: number, scaleY: number = scaleX): Action {
  finite('scaleTo', 'scaleX', scaleX);
  finite('scaleTo', 'scaleY', scaleY);
  const aim: Aim = (player) => {
    player.toX = scaleX;
    player.toY = scaleY;
  };
  const reverse = irreversible('scaleTo', 'Use scaleBy, or a second scaleTo for the way back.');
  return changePair('scaleTo', seconds, SCALE_X, aim, reverse);
}

/** Multiplies both scales, by the same factor unless two are given. */
export function scaleBy(seconds: number, factorX: number, factorY: number = factorX): Action {
  finite('scaleBy', 'factorX', factorX);
  finite('scaleBy', 'factorY', factorY);
  const aim: Aim = (player) => {
    player.toX = player.fromX * factorX;
    player.toY = player.fromY * factorY;
  };
  const reverse =
    factorX === 0 || factorY === 0
      ? irreversible('scaleBy', 'Nothing undoes a factor of 0, so use scaleTo for the way back.')
      : () => scaleBy(seconds, 1 / factorX, 1 / factorY);
  return changePair('scaleBy', seconds, SCALE_X, aim, reverse);
}

/** Turns to an angle in clockwise degrees, by the shorter way round. For whole turns, use {@link rotateBy}. */
export function rotateTo(seconds: number, degrees: number): Action {
  finite('rotateTo', 'the angle', degrees);
  const aim: Aim = (player) => {
    player.toX = player.toY = degrees;
    // Starts from the same direction, but within half a turn of the goal. A tie keeps its sense.
    const gapX = degrees - player.fromX;
    const gapY = degrees - player.fromY;
    player.fromX += 360 * Math.sign(gapX) * Math.ceil(Math.abs(gapX) / 360 - 0.5);
    player.fromY += 360 * Math.sign(gapY) * Math.ceil(Math.abs(gapY) / 360 - 0.5);
  };
  const reverse = irreversible('rotateTo', 'Use rotateBy, or a second rotateTo for the way back.');
  return changePair('rotateTo', seconds, ROTATION_X, aim, reverse);
}

/** Turns by an angle in clockwise degrees. */
export function rotateBy(seconds: number, degrees: number): Action {
  finite('rotateBy', 'the angle', degrees);
  const aim: Aim = (player) => {
    player.toX = player.fromX + degrees;
    player.toY = player.fromY + degrees;
  };
  return changePair('rotateBy', seconds, ROTATION_X, aim, () => rotateBy(seconds, -degrees));
}
