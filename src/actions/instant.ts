// Actions that take no time.
import { callable } from '../checks.js';
import { holdError } from '../callbacks.js';
import type { Node } from '../scene/node.js';
import { Action } from './action.js';
import { itself, stateless, type Run } from './motion.js';

/** An action that takes no time. Its reverse is `opposite`, or else itself. */
function instant(effect: (node: Node) => void, opposite?: () => Action): Action {
  const update = (run: Run, _: number, ending: boolean): void => {
    try {
      if (ending) effect(run.node);
    } catch (error) {
      holdError(error);
    }
  };
  return new Action(stateless(0, update, opposite ? () => opposite().$motion : itself));
}

/** Calls a function with the node. If it throws, the error is reported and the rest of the sequence still runs. */
export function callFunc(callback: (node: Node) => void): Action;
/** Calls a function with `target` as `this`, as a method needs. It is given the node, then `data`. */
export function callFunc<Target, Data = undefined>(
  callback: (this: Target, node: Node, data: Data) => void,
  target: Target,
  data?: Data,
): Action;
export function callFunc(
  callback: (node: Node, data?: unknown) => void,
  target?: unknown,
  data?: unknown,
): Action {
  callable('callFunc', 'the callback', callback);
  return instant((node) =>
    data === undefined ? callback.call(target, node) : callback.call(target, node, data),
  );
}

/** Makes the node visible. Its reverse is {@link hide}. */
export function show(): Action {
  return instant((node) => node.setVisible(true), hide);
}

/** Hides the node. Its reverse is {@link show}. */
export function hide(): Action {
  return instant((node) => node.setVisible(false), show);
}

/** Removes the node from its parent. Cleanup ends all its actions, though this one still plays what is due in the same step. */
export function removeSelf(cleanup: boolean = true): Action {
  return instant((node) => node.removeFromParent(cleanup));
}
