// Gamepads. Browsers have no events for their buttons, so they are read before each frame.
import { beginOperation, endOperation } from '../callbacks.js';
import { fail, finite, notNegative, object, reject, wholeNumber } from '../checks.js';
import type { Point } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { deliver } from './routing.js';
import { isAskerCovered, Switches } from './switches.js';
import { UnknownAxis } from './unknown-axis.js';

/** In the order of the W3C's standard gamepad, then the left stick as four more buttons. */
export const BUTTONS = [
  'A',
  'B',
  'X',
  'Y',
  'LeftBumper',
  'RightBumper',
  'LeftTrigger',
  'RightTrigger',
  'Back',
  'Start',
  'LeftStick',
  'RightStick',
  'Up',
  'Down',
  'Left',
  'Right',
  'Home',
  'StickUp',
  'StickDown',
  'StickLeft',
  'StickRight',
] as const;
const REAL_BUTTONS = 17;
/** A trigger or a stick that trembles between these two does not chatter. */
const PRESS_AT = 0.5;
const RELEASE_AT = 0.35;
/** In seconds. */
const REPEAT_DELAY = 0.4;
const REPEAT_INTERVAL = 0.1;

/**
 * Named as on an Xbox pad: `'A'` is the bottom face button on any. `'Up'` and its like are the d-pad,
 * `'StickUp'` and its like are the left stick pushed that way, and `'LeftStick'` is the stick clicked in.
 */
export type GamepadButtonName = (typeof BUTTONS)[number];

/** The whole state of one gamepad, for {@link Gamepads.send}. What is left out is at rest. */
export interface GamepadInput {
  /** 0 by default. */
  index?: number;
  /** False unplugs it. */
  connected?: boolean;
  /** How far each is pressed, from 0 to 1: `{ A: 1 }`. */
  buttons?: Partial<Record<Exclude<GamepadButtonName, `Stick${string}`>, number>>;
  /** From -1 to 1, with y up. */
  leftStick?: Point;
  rightStick?: Point;
}

/** As the browser gives it: the axes are left x, left y, right x and right y, with y down. */
interface Reading {
  readonly buttons: readonly { value: number }[];
  readonly axes: ArrayLike<number>;
  /** Empty if the browser does not know the pad, whose axes may then be anything. */
  readonly mapping?: string;
}

interface Pad {
  readonly index: number;
  readonly switches: Switches;
  buttons: Reading['buttons'];
  readonly axes: Float64Array;
  /** Empty if the browser knows the pad. */
  readonly unknownAxes: readonly UnknownAxis[];
  /** Whether the browser reports it, and so can report it gone. */
  real: boolean;
  /** The way that the left stick was last pushed. */
  leaning?: GamepadButtonName;
  repeating: GamepadButtonName | undefined;
  repeatIn: number;
}

const enabled = /* @__PURE__ */ new WeakMap<Stage, Gamepads>();
/** The scenes, or the roots of stages with none, in which the game has read the d-pad or the left stick. */
export const steeredByPad = /* @__PURE__ */ new WeakSet<Node>();

/** Starts reading gamepads, for polling, for events and for moving among widgets. Each call gives the same object. */
export function enableGamepads(stage: Stage): Gamepads {
  if (!stage?.$context) reject('enableGamepads', 'the stage', 'a Stage', stage);
  if (!enabled.has(stage)) enabled.set(stage, new Gamepads(stage));
  return enabled.get(stage)!;
}

/** A stage's gamepads, from {@link enableGamepads}. A method that is given no `index` asks them all. */
export class Gamepads {
  private readonly stage: Stage;
  private readonly pads: Pad[] = [];
  /** By index. They outlast a pad, so that its last releases can be polled. */
  private readonly switches = new Map<number, Switches>();
  private readonly sticks = { left: { x: 0, y: 0 }, right: { x: 0, y: 0 } };
  private zone = 0.2;
  private mayRead = !!globalThis.navigator?.getGamepads;

  /** @internal */
  constructor(stage: Stage) {
    this.stage = stage;
    const { phases } = stage.$context;
    phases.beforeSteps.add(() => this.read());
    phases.eachStep.add(() => this.switches.forEach(beginStep));
    phases.dispose.add(() => void (this.pads.length = 0));
  }

  /** How far a stick can stray from its centre and still read 0, from 0 to below 1. 0.2 at first. */
  get deadZone(): number {
    return this.zone;
  }

  set deadZone(value: number) {
    if (notNegative('Gamepads', 'deadZone', value) >= 1)
      reject('Gamepads', 'deadZone', 'below 1', value, 'INVALID_NUMBER');
    this.zone = value;
  }

  /** The indexes of those that are plugged in. A browser shows none until a button has been pressed. */
  get connected(): number[] {
    return this.pads.map((pad) => pad.index);
  }

  /** Whether a button is held. */
  isDown(button: GamepadButtonName, index?: number): boolean {
    return this.ask(button, index, undefined);
  }

  /** True for the one step after a button goes down. */
  wasPressed(button: GamepadButtonName, index?: number): boolean {
    return this.ask(button, index, '+');
  }

  /** True for the one step after a button comes up. */
  wasReleased(button: GamepadButtonName, index?: number): boolean {
    return this.ask(button, index, '-');
  }

  /** How far a button is pressed, from 0 to 1. Triggers give the values between. */
  getValue(button: GamepadButtonName, index?: number): number {
    const place = placeOf(button);
    if (isDirection(button)) this.noteSteering();
    let most = 0;
    for (const pad of this.pads) {
      if (pad.index === (index ?? pad.index) && !this.isWithheld(pad, button))
        most = Math.max(most, valueOf(pad, place));
    }
    return most;
  }

  /** Where a stick points, with y up: from length 0 at the dead zone's edge to 1. Each call reuses the object. */
  getStick(side: 'left' | 'right', index?: number): Readonly<Point> {
    if (side !== 'left' && side !== 'right')
      reject('Gamepads.getStick', 'the side', '"left" or "right"', side);
    const stick = this.sticks[side];
    const axis = side === 'left' ? 0 : 2;
    let longest = this.zone;
    if (side === 'left') this.noteSteering();
    stick.x = stick.y = 0;
    for (const pad of this.pads) {
      const x = pad.axes[axis]!;
      const y = pad.axes[axis + 1]!;
      const length = Math.sqrt(x * x + y * y);
      if (pad.index !== (index ?? pad.index) || length <= longest) continue;
      if (this.isWithheld(pad, axis ? undefined : pad.leaning)) continue;
      longest = length;
      const scale = (Math.min(length, 1) - this.zone) / (1 - this.zone) / length;
      stick.x = x * scale;
      stick.y = 0 - y * scale;
    }
    return stick;
  }

  /** Acts as a gamepad would, plugging it in if need be. Handlers run before it returns. */
  send(input: GamepadInput): void {
    const subject = 'Gamepads.send';
    const keys = ['index', 'connected', 'buttons', 'leftStick', 'rightStick'];
    const {
      index = 0,
      connected = true,
      buttons = {},
      leftStick,
      rightStick,
    } = checkKeys(subject, 'the input', input, keys);
    const names = BUTTONS.slice(0, REAL_BUTTONS);
    const values: Partial<Record<string, number>> = checkKeys(subject, 'buttons', buttons, names);
    const reading = {
      buttons: names.map((name) => ({ value: finite(subject, name, values[name] ?? 0) })),
      axes: [leftStick, rightStick].flatMap((stick = { x: 0, y: 0 }) => [
        finite(subject, "a stick's x", object(subject, 'a stick', stick).x),
        -finite(subject, "a stick's y", stick.y),
      ]),
    };
    wholeNumber(subject, 'index', index);
    if (this.stage.isDisposed()) return;
    const mark = beginOperation();
    if (connected) this.update(index, reading, false);
    else this.unplug(index);
    endOperation(mark);
  }

  /** A button that a handler or a widget has used up, or that focus is steered by, reads as at rest. */
  private isWithheld({ switches }: Pad, button: GamepadButtonName | undefined): boolean {
    const { stage } = this;
    if (button && switches.held.has(button)) return !switches.isDown(button);
    return !!stage.input.$focus?.withholds() || isAskerCovered(stage);
  }

  /** A scene that is sliding out, or lies under an overlay, does not speak for the one that is shown. */
  private noteSteering(): void {
    const { stage } = this;
    if (!stage.$inputBlocked && !isAskerCovered(stage)) steeredByPad.add(stage.scene ?? stage.root);
  }

  private ask(button: GamepadButtonName, index: number | undefined, change: '+' | '-' | undefined): boolean {
    placeOf(button);
    if (isDirection(button)) this.noteSteering();
    for (const switches of this.switches.values()) {
      if (index !== undefined && switches !== this.switches.get(index)) continue;
      if (change ? switches.changed(change, button) : switches.isDown(button)) return true;
    }
    return false;
  }

  private read(): void {
    let readings: readonly (Gamepad | null)[] | undefined;
    try {
      if (this.mayRead) readings = navigator.getGamepads();
    } catch {
      // The page's permissions policy forbids it, and will go on doing so.
      this.mayRead = false;
    }
    if (readings)
      for (const reading of readings) if (reading?.connected) this.update(reading.index, reading, true);
    for (let i = this.pads.length; i--;) {
      const pad = this.pads[i];
      if (pad?.real && !readings?.[pad.index]?.connected) this.unplug(pad.index);
      else if (pad?.repeating && (pad.repeatIn -= this.stage.rawDt) <= 0) {
        pad.repeatIn = REPEAT_INTERVAL;
        pad.switches.press(pad.repeating, fieldsOf(pad, pad.repeating));
      }
    }
  }

  private update(index: number, reading: Reading, real: boolean): void {
    const pad = this.pads.find((other) => other.index === index) ?? this.plug(index, reading);
    const { axes, unknownAxes } = pad;
    for (let axis = 0; axis < axes.length; axis++) {
      axes[axis] = reading.axes[axis] ?? 0;
      if (unknownAxes[axis]?.counts(axes[axis]!, this.stage.rawDt) === false) axes[axis] = 0;
    }
    pad.buttons = reading.buttons;
    pad.real = real;
    for (let place = 0; place < BUTTONS.length; place++) {
      const button = BUTTONS[place]!;
      const wasDown = pad.switches.held.has(button);
      if (valueOf(pad, place) > (wasDown ? RELEASE_AT : PRESS_AT) === wasDown) continue;
      if (wasDown) {
        if (pad.repeating === button) pad.repeating = undefined;
        pad.switches.release(button, fieldsOf(pad, button));
      } else {
        if (place >= REAL_BUTTONS) pad.leaning = button;
        if (isDirection(button)) Object.assign(pad, { repeating: button, repeatIn: REPEAT_DELAY });
        pad.switches.press(button, fieldsOf(pad, button));
      }
    }
  }

  private plug(index: number, { axes, mapping }: Reading): Pad {
    const switches = this.switches.get(index) ?? new Switches(this.stage, 'gamepad');
    const pad = {
      index,
      switches,
      buttons: [],
      axes: new Float64Array(4),
      unknownAxes: mapping === '' ? Array.from(axes, (first) => new UnknownAxis(first)) : [],
      real: false,
      repeating: undefined,
      repeatIn: 0,
    };
    this.switches.set(index, switches);
    this.pads.push(pad);
    deliver('gamepadconnect', { index }, [...this.stage.$context.listening]);
    return pad;
  }

  private unplug(index: number): void {
    const pad = this.pads.find((other) => other.index === index);
    if (!pad) return;
    this.pads.splice(this.pads.indexOf(pad), 1);
    for (const button of BUTTONS) pad.switches.release(button, fieldsOf(pad, button));
    deliver('gamepaddisconnect', { index }, [...this.stage.$context.listening]);
  }
}

function placeOf(button: GamepadButtonName): number {
  const place = BUTTONS.indexOf(button);
  if (place < 0) fail('INVALID_ARGUMENT', 'Gamepads', `the button must be one of ${BUTTONS.join(', ')}.`);
  return place;
}

function isDirection(button: GamepadButtonName): boolean {
  return placeOf(button) >= placeOf('Up') && button !== 'Home';
}

function fieldsOf({ index }: Pad, button: GamepadButtonName): object {
  return { index, button };
}

function beginStep(switches: Switches): void {
  switches.beginStep();
}

/** A stick counts along its longer axis only, so that a slanted push moves through a menu one way. */
function valueOf({ buttons, axes }: Reading, place: number): number {
  if (place < REAL_BUTTONS) return buttons[place]?.value ?? 0;
  const way = place - REAL_BUTTONS;
  const along = (axes[way < 2 ? 1 : 0] ?? 0) * (way % 2 ? 1 : -1);
  const across = Math.abs(axes[way < 2 ? 0 : 1] ?? 0);
  return along > across || (along === across && way < 2) ? along : 0;
}
