// The keys that a y-sort gives a node, worked out as the core does in assembly/frame/joined.ts.
import * as layout from '../../assembly/layout.js';
import { clamp, identity, multiply, transformPoint, type AffineTransform, type Point } from '../geometry.js';
import { getExtra, getNumber, hasFlag, hasRareFlag } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { getCoordinate, localMatrix } from '../scene/placement.js';

export interface SortKey {
  /** The node that has `ySort`. */
  sorter: Node;
  /** What the sort places: the end of the path, or an ancestor that is drawn with its subtree. */
  node: Node;
  z: number;
  y: number;
}

/** For a path from the root, in the y-sort that orders the children of `path[fork - 1]`, if there is one. */
export function sortKeysOf(path: Node[], fork: number): SortKey | undefined {
  let top = -1;
  for (let i = fork - 1; i >= 0; i--) {
    if (hasFlag(path[i]!, layout.Y_SORT)) top = i;
    if (!joins(path[i]!)) break;
  }
  const sorter = path[top];
  if (!sorter) return undefined;

  const key = { sorter, node: sorter, z: 0, y: Infinity };
  let toSorter: AffineTransform = identity();
  for (const node of path.slice(top + 1)) {
    const { x, y } = nextPosition(node, key.node);
    key.node = node;
    key.z = clamp(key.z + node.localZOrder, -(2 ** 31), 2 ** 31 - 1);
    key.y = transformPoint(toSorter, x, y).y;
    if (!joins(node)) break;
    const local = localMatrix(node);
    local.tx += x - getCoordinate(node, 0);
    local.ty += y - getCoordinate(node, 1);
    toSorter = multiply(toSorter, local);
  }
  return key;
}

function joins(node: Node): boolean {
  return hasRareFlag(node, layout.JOINS_Y_SORT) && !hasFlag(node, layout.ANY_GROUP);
}

/** Where the next frame will find the node, which for a normalised position is not yet its x and y. */
function nextPosition(node: Node, parent: Node): Point {
  if (!hasFlag(node, layout.NORMALIZED)) return { x: getCoordinate(node, 0), y: getCoordinate(node, 1) };
  return {
    x: getExtra(node, layout.NORMALIZED_X) * getNumber(parent, layout.WIDTH),
    y: getExtra(node, layout.NORMALIZED_Y) * getNumber(parent, layout.HEIGHT),
  };
}
