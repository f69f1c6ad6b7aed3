import { finite, notNegative, object, reject } from '../checks.js';
import type { Rect } from '../geometry.js';
import { Node } from '../scene/node.js';
import { Action, irreversible } from './action.js';
import { statelessPlayer } from './player.js';

/**
 * A camera: run it on an unscaled layer, and it moves the layer to keep one of its children in the middle of the
 * stage. With `bounds`, in the layer's space, nothing outside them comes into view. It never ends, and holds still
 * once the target is destroyed.
 */
export function follow(target: Node, bounds?: Rect): Action {
  if (!(target instanceof Node)) reject('follow', 'the target', 'a Node', target, 'NOT_A_NODE');
  const world = bounds === undefined ? undefined : copyBounds(bounds);
  const createPlayer = statelessPlayer(({ node }) => {
    const { stage } = node;
    if (!stage || target.isDestroyed()) return;
    const { width, height } = stage;
    node.setPosition(
      width / 2 - (world ? confine(target.x, width, world.x, world.width) : target.x),
      height / 2 - (world ? confine(target.y, height, world.y, world.height) : target.y),
    );
  });
  return new Action(Infinity, createPlayer, irreversible('follow', 'It has no end to start from.'));
}

function copyBounds(bounds: Rect): Rect {
  const { x, y, width, height } = object('follow', 'the bounds', bounds);
  return {
    x: finite('follow', "the bounds' x", x),
    y: finite('follow', "the bounds' y", y),
    width: notNegative('follow', "the bounds' width", width),
    height: notNegative('follow', "the bounds' height", height),
  };
}

/** The nearest centre for a view that stays inside the world. A world smaller than the view is centred. */
function confine(centre: number, view: number, start: number, length: number): number {
  const margin = Math.min(view, length) / 2;
  return Math.min(Math.max(centre, start + margin), start + length - margin);
}
