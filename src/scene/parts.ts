// Parts: nodes that the engine keeps under a node for itself, such as a layer's rows of tiles or a widget's face.
// They are drawn, sorted and entered like children, but the game cannot list, find, count or remove them, and a hit
// on one is a hit on its owner. Give a part no name and no tag. To remove one, destroy it or call `removeFromParent`.
// They stand for their owner's own picture, so they take its blend mode, flash and global z.
import { ANY_GROUP, FLASH, FLASH_AMOUNT, GLOBAL_Z, ONE_PICTURE } from '../../assembly/layout.js';
import { belongingsOf } from './belongings.js';
import { writeFlash } from './colors.js';
import { addChild } from './edits.js';
import { getExtra, getInt, getNumber, hasFlag, parentOf } from './fields.js';
import type { NodeHandle } from './handle.js';
import { PART } from './life.js';
import type { Node } from './node.js';
import { appendChildren } from './occupants.js';

export function addPart<T extends Node>(owner: Node, part: T, localZ?: number): T {
  part.$life |= PART;
  const belongings = belongingsOf(owner);
  belongings.parts++;
  belongings.dressParts = dressParts;
  dress(part, owner);
  addChild(owner, part, localZ);
  return part;
}

function dressParts(owner: NodeHandle): void {
  for (const node of appendChildren([], owner.$at)) if (node.$life & PART) dress(node, owner as Node);
}

/** A group applies these to all that is in it, so its parts must not do so again. */
function dress(part: Node, owner: Node): void {
  const isOnePicture = hasFlag(owner, ONE_PICTURE);
  const blendMode = isOnePicture ? 'normal' : owner.blendMode;
  const amount = isOnePicture ? 0 : getExtra(owner, FLASH_AMOUNT);
  const globalZ = hasFlag(owner, ANY_GROUP) ? 0 : getNumber(owner, GLOBAL_Z);
  if (part.blendMode !== blendMode) part.blendMode = blendMode;
  if (amount || part.flashAmount) writeFlash(part, getInt(owner, FLASH), amount);
  if (part.globalZOrder !== globalZ) part.globalZOrder = globalZ;
}

/** The node itself or, for a part, the nearest ancestor that the game can see. */
export function ownerOf(node: Node): Node {
  while (node.$life & PART) node = parentOf(node)!;
  return node;
}
