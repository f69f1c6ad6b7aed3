// Parts: nodes that the engine keeps under a node for itself, such as a layer's rows of tiles or a widget's face.
// They are drawn, sorted and entered like children, but the game cannot list, find, count or remove them, and a hit
// on one is a hit on its owner. Give a part no name and no tag. To remove one, destroy it or call `removeFromParent`.
import { belongingsOf } from './belongings.js';
import { addChild } from './edits.js';
import { parentOf } from './fields.js';
import { PART } from './life.js';
import type { Node } from './node.js';

export function addPart<T extends Node>(owner: Node, part: T, localZ?: number): T {
  part.$life |= PART;
  belongingsOf(owner).parts++;
  addChild(owner, part, localZ);
  return part;
}

/** The node itself or, for a part, the nearest ancestor that the game can see. */
export function ownerOf(node: Node): Node {
  while (node.$life & PART) node = parentOf(node)!;
  return node;
}
