// Actions that fade, tint or blink a node. They work in whole numbers, which the node's setters take without garbage.
import { COLOR } from '../../assembly/layout.js';
import { finite, wholeNumber } from '../checks.js';
import type { ColorValue } from '../draw/pigment.js';
import { channelsOf } from '../scene/colors.js';
import { getInt } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { ActionTask } from '../time/action-task.js';
import { Action, checkDuration } from './action.js';
import { failToReverseTo, progress, type Motion, type Run } from './motion.js';

const OPACITY_CHANNEL = 3;

/** Changes either the opacity, given one amount, the colour, given three, or both. Its state is the colour at the start. */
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
    const { length } = this.amounts;
    if (length !== 3) node.setOpacity(this.level(state, at, OPACITY_CHANNEL, ending));
    if (length === 1) return;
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
    const change = this.amounts[channel % this.amounts.length]! - (this.isRelative ? 0 : from);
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
/** Changes the node's colour to a CSS colour or `{ r, g, b }`. If that states an alpha, it fades to it too. */
export function tintTo(seconds: number, color: ColorValue): Action;
export function tintTo(seconds: number, red: number | ColorValue, green?: number, blue?: number): Action {
  if (typeof red === 'number') return changeChannels('tintTo', seconds, { red, green, blue });
  const { r, g, b, a } = channelsOf('tintTo', red);
  return changeChannels('tintTo', seconds, {
    red: r,
    green: g,
    blue: b,
    ...(a !== undefined && { alpha: a }),
  });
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
    state[at] = +isMeantToShow(node);
  }

  update(run: Run, at: number, ending: boolean): void {
    const blinks = progress(this.period);
    const began = run.state[at] === 1;
    // A run that has been ended has no later turn in which to show the node again.
    const isOver = ending || run.isDone || this.period === Infinity;
    const shows = isOver ? began : blinks - Math.floor(blinks) > 0.5;
    run.node.setVisible(shows);
    run.onStop = shows === began ? null : began ? showAgain : hideAgain;
  }

  reverse(): Motion {
    return this;
  }
}

function showAgain(node: Node): void {
  if (!node.isDestroyed()) node.setVisible(true);
}

function hideAgain(node: Node): void {
  if (!node.isDestroyed()) node.setVisible(false);
}

/** Whether the node is visible, but for any blink under way. */
function isMeantToShow(node: Node): boolean {
  for (let task = node.$belongings?.tasks?.oldest; task; task = task.newer)
    if (task instanceof ActionTask && task.onStop) return task.onStop === showAgain;
  return node.visible;
}

/** Hides and shows the node `times` times. It ends as it began, even if it is stopped. */
export function blink(seconds: number, times: number): Action {
  return new Action(new Blink(seconds, times));
}
