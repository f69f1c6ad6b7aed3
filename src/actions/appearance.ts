// Actions that fade, tint or blink a node. They work in whole numbers, which the node's setters take without garbage.
import { COLOR } from '../../assembly/layout.js';
import { finite, wholeNumber } from '../checks.js';
import type { Color } from '../geometry.js';
import type { ActionRun } from '../time/action-protocol.js';
import { getInt } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { Action, checkDuration, irreversible } from './action.js';
import { progress, type Player } from './player.js';

const OPACITY_CHANNEL = 3;

/** Changes either the opacity, given one amount, or the colour, given three. */
class ChannelPlayer implements Player {
  private readonly from = [0, 0, 0, 0];
  private readonly seconds: number;
  private readonly amounts: Float64Array;
  private readonly isRelative: boolean;

  constructor(seconds: number, amounts: Float64Array, isRelative: boolean) {
    this.seconds = seconds;
    this.amounts = amounts;
    this.isRelative = isRelative;
  }

  start(node: Node): void {
    const color = getInt(node, COLOR);
    for (let channel = 0; channel < 4; channel++) this.from[channel] = (color >> (channel * 8)) & 255;
  }

  update({ node }: ActionRun, ending: boolean): void {
    if (this.amounts.length === 1) node.setOpacity(this.level(OPACITY_CHANNEL, 0, ending));
    else node.setColor(this.level(0, 0, ending), this.level(1, 1, ending), this.level(2, 2, ending));
  }

  private level(channel: number, index: number, ending: boolean): number {
    const from = this.from[channel]!;
    const change = this.amounts[index]! - (this.isRelative ? 0 : from);
    const level = from + change * (ending ? 1 : progress(this.seconds));
    return (Math.min(Math.max(level, 0), 255) + 0.5) | 0;
  }
}

function changeChannels(
  maker: string,
  seconds: number,
  values: Record<string, unknown>,
  isRelative: boolean,
  reverse: () => Action,
): Action {
  checkDuration(maker, seconds);
  const amounts = Float64Array.from(Object.entries(values), ([what, value]) => finite(maker, what, value));
  return new Action(seconds, () => new ChannelPlayer(seconds, amounts, isRelative), reverse);
}

/** Fades to an opacity from 0 to 255. Children fade too only if the node cascades its opacity. */
export function fadeTo(seconds: number, opacity: number): Action {
  const reverse = irreversible('fadeTo', 'Use fadeBy, or a second fadeTo for the way back.');
  return changeChannels('fadeTo', seconds, { opacity }, false, reverse);
}

/** Adds to the opacity, which stays within 0 to 255. */
export function fadeBy(seconds: number, opacity: number): Action {
  return changeChannels('fadeBy', seconds, { opacity }, true, () => fadeBy(seconds, -opacity));
}

/** Fades from the present opacity to 255. Its reverse is {@link fadeOut}. */
export function fadeIn(seconds: number): Action {
  return changeChannels('fadeIn', seconds, { opacity: 255 }, false, () => fadeOut(seconds));
}

/** Fades from the present opacity to 0. Its reverse is {@link fadeIn}. */
export function fadeOut(seconds: number): Action {
  return changeChannels('fadeOut', seconds, { opacity: 0 }, false, () => fadeIn(seconds));
}

/** Changes the node's colour. Channels run from 0 to 255. */
export function tintTo(seconds: number, red: number, green: number, blue: number): Action;
/** Changes the node's colour to `{ r, g, b }`. */
export function tintTo(seconds: number, color: Color): Action;
export function tintTo(seconds: number, red: number | Color, green?: number, blue?: number): Action {
  const values =
    typeof red === 'object' ? { red: red?.r, green: red?.g, blue: red?.b } : { red, green, blue };
  const reverse = irreversible('tintTo', 'Use tintBy, or a second tintTo for the way back.');
  return changeChannels('tintTo', seconds, values, false, reverse);
}

/** Adds to each channel of the node's colour, which stays within 0 to 255. */
export function tintBy(seconds: number, red: number, green: number, blue: number): Action {
  const reverse = (): Action => tintBy(seconds, -red, -green, -blue);
  return changeChannels('tintBy', seconds, { red, green, blue }, true, reverse);
}

class BlinkPlayer implements Player {
  private wasVisible = true;
  private readonly period: number;

  constructor(period: number) {
    this.period = period;
  }

  start(node: Node): void {
    this.wasVisible = node.visible;
  }

  update({ node }: ActionRun, ending: boolean): void {
    const blinks = progress(this.period);
    node.setVisible(ending || this.period === Infinity ? this.wasVisible : blinks - Math.floor(blinks) > 0.5);
  }
}

/** Hides and shows the node `times` times, and ends as it began. Stopping it early may leave the node hidden. */
export function blink(seconds: number, times: number): Action {
  const period = checkDuration('blink', seconds) / wholeNumber('blink', 'the number of blinks', times);
  return new Action(
    seconds,
    () => new BlinkPlayer(period),
    () => blink(seconds, times),
  );
}
