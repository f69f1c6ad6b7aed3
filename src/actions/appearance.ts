// Actions that fade, tint or blink a node. They work in whole numbers, which the node's setters take without garbage.
import { COLOR } from '../../assembly/layout.js';
import { finite, wholeNumber } from '../checks.js';
import type { Color } from '../geometry.js';
import { packColor, unpack } from '../scene/colors.js';
import { getInt } from '../scene/fields.js';
import { Action, checkDuration } from './action.js';
import { failToReverseTo, progress, type Motion, type Run } from './motion.js';

const OPACITY_CHANNEL = 3;

/** Changes either the opacity, given one amount, or the colour, given three. Its state is the colour at the start. */
class ChannelChange implements Motion {
  readonly duration: number;
  readonly size = 1;
  private readonly maker: string;
  private readonly amounts: number[];
  private readonly isRelative: boolean;

  constructor(maker: string, seconds: number, amounts: number[]) {
    this.duration = seconds;
    this.maker = maker;
    this.amounts = amounts;
    this.isRelative = maker.endsWith('By');
  }

  start({ node, state }: Run, at: number): void {
    state[at] = getInt(node, COLOR);
  }

  update({ node, state }: Run, at: number, ending: boolean): void {
    if (this.amounts.length === 1) return node.setOpacity(this.level(state, at, OPACITY_CHANNEL, ending));
    node.setColor(
      this.level(state, at, 0, ending),
      this.level(state, at, 1, ending),
      this.level(state, at, 2, ending),
    );
  }

  reverse(): Motion {
    const { maker, duration, amounts } = this;
    if (maker === 'fadeIn') return fadeOut(duration).$motion;
    if (maker === 'fadeOut') return fadeIn(duration).$motion;
    if (!this.isRelative) failToReverseTo(maker);
    return new ChannelChange(
      maker,
      duration,
      amounts.map((amount) => -amount),
    );
  }

  private level(state: number[], at: number, channel: number, ending: boolean): number {
    const from = (state[at]! >> (channel * 8)) & 255;
    const change = this.amounts[channel % OPACITY_CHANNEL]! - (this.isRelative ? 0 : from);
    const level = from + change * (ending ? 1 : progress(this.duration));
    return (Math.min(Math.max(level, 0), 255) + 0.5) | 0;
  }
}

function changeChannels(maker: string, seconds: number, values: Record<string, unknown>): Action {
  checkDuration(maker, seconds);
  const amounts = Object.entries(values).map(([what, value]) => finite(maker, what, value));
  return new Action(new ChannelChange(maker, seconds, amounts));
}

/** Fades to an opacity from 0 to 255. Children fade too only if the node cascades its opacity. */
export function fadeTo(seconds: number, opacity: number): Action {
  return changeChannels('fadeTo', seconds, { opacity });
}

/** Adds to the opacity, which stays within 0 to 255. */
export function fadeBy(seconds: number, opacity: number): Action {
  return changeChannels('fadeBy', seconds, { opacity });
}

/** Fades from the present opacity to 255. Its reverse is {@link fadeOut}. */
export function fadeIn(seconds: number): Action {
  return changeChannels('fadeIn', seconds, { opacity: 255 });
}

/** Fades from the present opacity to 0. Its reverse is {@link fadeIn}. */
export function fadeOut(seconds: number): Action {
  return changeChannels('fadeOut', seconds, { opacity: 0 });
}

/** Changes the node's colour. Channels run from 0 to 255. */
export function tintTo(seconds: number, red: number, green: number, blue: number): Action;
/** Changes the node's colour to a CSS colour. */
export function tintTo(seconds: number, color: Color | string): Action;
/** Changes the node's colour to `{ r, g, b }`. */
export function tintTo(seconds: number, color: Color): Action;
export function tintTo(seconds: number, red: number | Color | string, green?: number, blue?: number): Action {
  if (typeof red === 'string' && green === undefined)
    return tintTo(seconds, unpack(packColor('tintTo', red)));
  const values =
    typeof red === 'object' ? { red: red?.r, green: red?.g, blue: red?.b } : { red, green, blue };
  return changeChannels('tintTo', seconds, values);
}

/** Adds to each channel of the node's colour, which stays within 0 to 255. */
export function tintBy(seconds: number, red: number, green: number, blue: number): Action {
  return changeChannels('tintBy', seconds, { red, green, blue });
}

/** Its state is whether the node was visible. */
class Blink implements Motion {
  readonly duration: number;
  readonly size = 1;
  private readonly period: number;

  constructor(seconds: number, times: number) {
    this.duration = checkDuration('blink', seconds);
    this.period = seconds / wholeNumber('blink', 'the number of blinks', times);
  }

  start({ node, state }: Run, at: number): void {
    state[at] = +node.visible;
  }

  update({ node, state }: Run, at: number, ending: boolean): void {
    const blinks = progress(this.period);
    node.setVisible(ending || this.period === Infinity ? state[at] === 1 : blinks - Math.floor(blinks) > 0.5);
  }

  reverse(): Motion {
    return this;
  }
}

/** Hides and shows the node `times` times, and ends as it began. Stopping it early may leave the node hidden. */
export function blink(seconds: number, times: number): Action {
  return new Action(new Blink(seconds, times));
}
