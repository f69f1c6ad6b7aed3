// How opaque a node is on screen. Its displayed opacity leaves out the isolated groups around it.
import { ONE_PICTURE } from '../../assembly/layout.js';
import { hasFlag, parentOf } from './fields.js';
import type { Node } from './node.js';

/** The node and the isolated groups around it, each of which applies its own displayed opacity. */
export function fadersOf(node: Node): Node[] {
  const faders = [node];
  for (let up = parentOf(node); up; up = parentOf(up)) if (hasFlag(up, ONE_PICTURE)) faders.push(up);
  return faders;
}

/** From 0 to 1. */
export function opacityOnScreen(node: Node): number {
  return fadersOf(node).reduce((product, step) => (product * step.getDisplayedOpacity()) / 255, 1);
}
