// Actions that take time but change nothing on the node themselves.
import { callable, finite } from '../checks.js';
import type { Node } from '../scene/node.js';
import { Action, checkDuration } from './action.js';
import { delay, progress, stateless } from './motion.js';

/** Waits. */
export function delayTime(seconds: number): Action {
  return new Action(delay(checkDuration('delayTime', seconds)));
}

/** Animates any number: each step calls `apply` with a value on the way from `from` to `to`, and last with `to`. */
export function tween(
  seconds: number,
  from: number,
  to: number,
  apply: (value: number, node: Node) => void,
): Action {
  checkDuration('tween', seconds);
  finite('tween', 'from', from);
  finite('tween', 'to', to);
  callable('tween', 'the callback', apply);
  return new Action(
    stateless(
      seconds,
      ({ node }, _, ending) => apply(ending ? to : from + (to - from) * progress(seconds), node),
      () => tween(seconds, to, from, apply).$motion,
    ),
  );
}
