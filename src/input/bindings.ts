// What a named control can be bound to, as plain data, and the checked form that is read in each step.
import { fail, reject } from '../checks.js';
import { checkKeys } from '../option-keys.js';
import { BUTTONS, type GamepadButtonName } from './gamepads.js';
import { checkCode } from './input.js';

/** A key by its code, such as `'Space'`, or a gamepad's button, such as `'pad:A'`. */
export type ButtonBinding = `pad:${GamepadButtonName}` | (string & {});

/** Up to four keys or buttons that together point a way. */
export interface DirectionBinding {
  left?: ButtonBinding;
  right?: ButtonBinding;
  up?: ButtonBinding;
  down?: ButtonBinding;
}

/** One thing that works a control. It is plain JSON. */
export type Binding =
  ButtonBinding | DirectionBinding | 'wasd' | 'arrows' | 'dpad' | 'stick:left' | 'stick:right';

/** One key or button, and the way that it points, if any. */
export interface Source {
  readonly code: string;
  readonly isPad: boolean;
  readonly x: number;
  readonly y: number;
}

/** All that works one control. */
export interface Sources {
  readonly switches: Source[];
  readonly sticks: ('left' | 'right')[];
}

const SIDES = { left: [-1, 0], right: [1, 0], up: [0, 1], down: [0, -1] } as const;
const SETS = /* @__PURE__ */ new Map<unknown, DirectionBinding>([
  ['wasd', { left: 'KeyA', right: 'KeyD', up: 'KeyW', down: 'KeyS' }],
  ['arrows', { left: 'ArrowLeft', right: 'ArrowRight', up: 'ArrowUp', down: 'ArrowDown' }],
  ['dpad', { left: 'pad:Left', right: 'pad:Right', up: 'pad:Up', down: 'pad:Down' }],
]);
/** These look like codes, and would quietly never be pressed. */
const NO_KEY =
  /^(key(..+)?|wasd|arrows?|d?pad.*|stick.*|up|down|left.*|right.*|spacebar|shift|control|ctrl|alt|meta|esc|return)$|\W/i;

export function sourcesOf(name: string, bindings: readonly Binding[]): Sources {
  const subject = `The control ${JSON.stringify(name)}`;
  if (!Array.isArray(bindings))
    reject(subject, 'its bindings', "an array, such as ['Space', 'pad:A']", bindings);
  const sources: Sources = { switches: [], sticks: [] };
  for (const given of bindings as unknown[]) {
    const binding = SETS.get(given) ?? given;
    if (binding === 'stick:left') sources.sticks.push('left');
    else if (binding === 'stick:right') sources.sticks.push('right');
    else if (typeof binding !== 'object') sources.switches.push(sourceOf(subject, binding, 0, 0));
    else {
      const set = checkKeys(subject, 'a set of directions', binding as DirectionBinding, Object.keys(SIDES));
      for (const [side, [x, y]] of Object.entries(SIDES)) {
        const button = set[side as 'left'];
        if (button !== undefined) sources.switches.push(sourceOf(subject, button, x, y));
      }
    }
  }
  return sources;
}

function sourceOf(subject: string, binding: unknown, x: number, y: number): Source {
  if (typeof binding === 'string' && binding.startsWith('pad:')) {
    const code = binding.slice(4) as GamepadButtonName;
    if (BUTTONS.includes(code)) return { code, isPad: true, x, y };
    fail('INVALID_ARGUMENT', subject, `after "pad:" must come one of ${BUTTONS.join(', ')}.`);
  }
  if (typeof binding !== 'string' || NO_KEY.test(binding) || /^(Key[^A-Z]|[^A-Z])/.test(binding))
    reject(
      subject,
      'a binding',
      'like "KeyW", "Space", "pad:A", "wasd", "arrows", "dpad" or "stick:left"',
      binding,
    );
  return { code: checkCode(subject, binding), isPad: false, x, y };
}
