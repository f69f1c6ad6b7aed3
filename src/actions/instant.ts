// Actions that take no time.
import { callable } from '../checks.js';
import { holdError } from '../callbacks.js';
import type { Node } from '../scene/node.js';
import { Action } from './action.js';
import { statelessPlayer } from './player.js';

/** Without a `reverse`, it is its own. */
function instant(effect: (node: Node) => void, reverse?: () => Action): Action {
  const createPlayer = statelessPlayer(({ node }, ending) => {
    try {
      if (ending) effect(node);
    } catch (error) {
      holdError(error);
    }
  });
  const action: Action = new Action(0, createPlayer, reverse ?? (() => action));
  return action;
}

/** Calls a function with the node. If it throws, the error is reported and the rest of the sequence still runs. */
export function callFunc(callback: (node: Node) => void): Action {
  return instant(callable('callFunc', 'the callback', callback));
}

/** Makes the node visible. Its reverse is {@link hide}. */
export function show(): Action {
  return instant((node) => node.setVisible(true), hide);
}

/** Hides the node. Its reverse is {@link show}. */
export function hide(): Action {
  return instant((node) => node.setVisible(false), show);
}

/** Removes the node from its parent. Cleanup stops all its actions, so put this last in a sequence. */
export function removeSelf(cleanup: boolean = true): Action {
  return instant((node) => node.removeFromParent(cleanup));
}
