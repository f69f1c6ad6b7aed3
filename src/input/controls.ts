// Named input: a game asks about "jump" and "move", and the bindings say which keys, buttons and sticks those are.
import { callable, fail, object, reject, wholeNumber } from '../checks.js';
import { attempt } from '../callbacks.js';
import { FRACTION } from '../fraction.js';
import type { Point } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { checkNode } from '../scene/arguments.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { sourcesOf, type Binding, type ButtonBinding, type Source, type Sources } from './bindings.js';
import { Claim } from './claims.js';
import { BUTTONS, enableGamepads, type GamepadButtonName, type Gamepads } from './gamepads.js';
import { screenButtonOf, type ScreenButton } from './screen-button.js';
import { isAskerCovered } from './switches.js';

/** For new {@link Controls}. */
export interface ControlsOptions {
  /** See {@link Controls.pad}. */
  pad?: number;
}

/** What a TouchStick is to controls. */
interface ScreenStick {
  readonly $tilt: Point;
}

interface Control {
  bindings: readonly Binding[];
  sources: Sources;
  /** Weakly, so that they can be removed and forgotten. */
  buttons: WeakRef<ScreenButton>[];
  sticks: WeakRef<ScreenStick>[];
  readonly vector: Point;
}

/**
 * One player's actions and axes, by name. Reading them is polling, so a dialog or an overlay keeps them from the
 * game as it keeps keys. It needs no updating and no freeing.
 */
export class Controls<Name extends string = string> {
  private readonly stage: Stage;
  private readonly pads: Gamepads;
  private readonly controls = new Map<string, Control>();
  private padIndex: number | undefined;
  private readonly claim: Claim;

  /** @param bindings - What works each control: `{ move: ['wasd', 'stick:left'], jump: ['Space', 'pad:A'] }`. */
  constructor(stage: Stage, bindings: Record<Name, readonly Binding[]>, options: ControlsOptions = {}) {
    if (!stage?.$context) reject('new Controls', 'the stage', 'a Stage', stage);
    this.stage = stage;
    this.claim = new Claim(stage);
    this.pad = checkKeys('new Controls', 'the options', options, ['pad']).pad;
    for (const name of Object.keys(object('new Controls', 'the bindings', bindings))) {
      const vector = { x: FRACTION, y: FRACTION };
      this.controls.set(name, {
        bindings: [],
        sources: sourcesOf(name, []),
        buttons: [],
        sticks: [],
        vector,
      });
    }
    this.setBindings(bindings);
    this.pads = enableGamepads(stage);
  }

  /** The index of the one gamepad that counts. Undefined, by default, for any. */
  get pad(): number | undefined {
    return this.padIndex;
  }

  set pad(index: number | undefined) {
    this.padIndex = index === undefined ? index : wholeNumber('Controls', 'pad', index);
    this.renewClaim();
  }

  /** Whether any of its keys or buttons is held, or its stick is pushed. */
  isDown(name: Name): boolean {
    const control = this.find(name);
    const { switches } = control.sources;
    for (let i = 0; i < switches.length; i++) if (this.isHeld(switches[i]!)) return true;
    if (this.isTouched(control)) return true;
    const { x, y } = this.getVector(name);
    return x !== 0 || y !== 0;
  }

  /** True for the one step after any of its keys or buttons goes down, however short the tap. */
  wasPressed(name: Name): boolean {
    return this.changed(this.find(name), '+');
  }

  /** True for the one step after the last of its keys and buttons comes up. */
  wasReleased(name: Name): boolean {
    return this.changed(this.find(name), '-') && !this.isDown(name);
  }

  /** How hard it is worked, from 0 to 1. Triggers and sticks give the values between. */
  getValue(name: Name): number {
    const control = this.find(name);
    const { switches } = control.sources;
    const { x, y } = this.getVector(name);
    let most = this.isTouched(control) ? 1 : Math.sqrt(x * x + y * y);
    for (let i = 0; i < switches.length; i++) {
      const source = switches[i]!;
      if (!source.x && !source.y) most = Math.max(most, this.strengthOf(source));
    }
    return Math.min(most, 1);
  }

  /** Where it points, with y up. It is never longer than 1, so diagonals are no faster. Each name reuses its object. */
  getVector(name: Name): Readonly<Point> {
    const { sources, sticks, vector } = this.find(name);
    let left = 0;
    let right = 0;
    let up = 0;
    let down = 0;
    for (let i = 0; i < sources.switches.length; i++) {
      const source = sources.switches[i]!;
      if (!source.x && !source.y) continue;
      const value = this.strengthOf(source);
      if (source.x < 0) left = Math.max(left, value);
      else if (source.x > 0) right = Math.max(right, value);
      else if (source.y > 0) up = Math.max(up, value);
      else down = Math.max(down, value);
    }
    const length = Math.max(Math.sqrt((right - left) ** 2 + (up - down) ** 2), 1);
    vector.x = (right - left) / length;
    vector.y = (up - down) / length;
    for (let i = 0; i < sources.sticks.length; i++)
      takeLonger(vector, this.pads.getStick(sources.sticks[i]!, this.padIndex));
    for (let i = 0; i < sticks.length && !isAskerCovered(this.stage); i++)
      takeLonger(vector, sticks[i]!.deref()?.$tilt);
    return vector;
  }

  /** Replaces what works one control. The nodes attached to it stay. */
  bind(name: Name, bindings: readonly Binding[]): void {
    this.setBindings({ [name]: bindings } as Partial<Record<Name, readonly Binding[]>>);
  }

  /** A copy of them all, which `JSON.stringify` can save. */
  getBindings(): Record<Name, Binding[]> {
    const entries = [...this.controls].map(([name, { bindings }]) => [name, structuredClone(bindings)]);
    return Object.fromEntries(entries) as Record<Name, Binding[]>;
  }

  /** Replaces the bindings of the controls that it names, as from a saved game. If any is refused, none changes. */
  setBindings(bindings: Partial<Record<Name, readonly Binding[]>>): void {
    checkKeys('Controls', 'the bindings', bindings, [...this.controls.keys()]);
    const entries = Object.entries(bindings) as [string, Binding[]][];
    const checked = entries.map(([name, list]) => ({
      sources: sourcesOf(name, list),
      bindings: structuredClone(list),
    }));
    entries.forEach(([name], i) => Object.assign(this.find(name), checked[i]));
    this.renewClaim();
  }

  /**
   * Has a node on the screen work a control too: a {@link TouchStick} as a stick, and a {@link Button} or any other
   * node as a button that is down while it is pressed. That lasts as long as the node does.
   *
   * @returns The node.
   */
  attach<T extends Node>(name: Name, node: T): T {
    const control = this.find(name);
    checkNode('Controls.attach', 'the node', node);
    const added = <V extends object>(list: WeakRef<V>[], one: V): WeakRef<V>[] => [
      ...list.filter((other) => other.deref()),
      new WeakRef(one),
    ];
    if ('$tilt' in node) control.sticks = added(control.sticks, node as ScreenStick);
    else control.buttons = added(control.buttons, screenButtonOf(this.stage, node));
    return node;
  }

  /**
   * Hands the next key or gamepad button that is pressed to the callback, and to nothing else, so that a player can
   * choose a binding. A later call takes the place of this one. Returns a function that stops waiting.
   */
  onNextPress(callback: (binding: ButtonBinding) => void): () => void {
    callable('Controls.onNextPress', 'the callback', callback);
    const { input } = this.stage;
    const stop = (): void => void (input.$takesPress === takes && (input.$takesPress = undefined));
    const takes = (code: string, padIndex?: number): boolean => {
      if (padIndex !== undefined && padIndex !== (this.padIndex ?? padIndex)) return false;
      stop();
      attempt(() => callback(padIndex === undefined ? code : `pad:${code}`));
      return true;
    };
    input.$takesPress = takes;
    return stop;
  }

  /** What is bound is the game's, even before the game first asks about it. */
  private renewClaim(): void {
    const buttons = [...this.controls.values()].flatMap(({ sources: { switches, sticks } }) => [
      ...switches.filter(({ isPad }) => isPad).map(({ code }) => code),
      ...(sticks.includes('left') ? BUTTONS.filter((button) => button.startsWith('Stick')) : []),
    ]);
    this.claim.set(buttons, this.padIndex);
  }

  private find(name: string): Control {
    return (
      this.controls.get(name) ??
      fail(
        'INVALID_ARGUMENT',
        'Controls',
        `there is no control "${String(name)}". There are: ${[...this.controls.keys()].join(', ')}.`,
      )
    );
  }

  private isHeld({ code, isPad }: Source): boolean {
    return isPad
      ? this.pads.isDown(code as GamepadButtonName, this.padIndex)
      : this.stage.input.isKeyDown(code);
  }

  private strengthOf(source: Source): number {
    if (!source.isPad) return this.isHeld(source) ? 1 : 0;
    const value = this.pads.getValue(source.code as GamepadButtonName, this.padIndex);
    // A stick never rests quite at its centre.
    return value > this.pads.deadZone || !source.code.startsWith('Stick') ? value : 0;
  }

  private isTouched({ buttons }: Control): boolean {
    for (let i = 0; i < buttons.length; i++)
      if (buttons[i]!.deref()?.isDown)
        return !isAskerCovered(this.stage) && !this.stage.input.$focus?.withholds();
    return false;
  }

  private changed({ sources: { switches }, buttons }: Control, sign: '+' | '-'): boolean {
    const ask = sign === '+' ? 'wasPressed' : 'wasReleased';
    for (let i = 0; i < switches.length; i++) {
      const { code, isPad } = switches[i]!;
      if (isPad ? this.pads[ask](code as GamepadButtonName, this.padIndex) : this.stage.input[ask](code))
        return true;
    }
    for (let i = 0; i < buttons.length; i++)
      if (buttons[i]!.deref()?.changed(sign)) return !isAskerCovered(this.stage);
    return false;
  }
}

function takeLonger(vector: Point, other: Point | undefined): void {
  if (!other || other.x * other.x + other.y * other.y <= vector.x * vector.x + vector.y * vector.y) return;
  vector.x = other.x;
  vector.y = other.y;
}
