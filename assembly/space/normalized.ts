// Normalised positions: fractions of the parent's content size, which a frame turns into real positions.
import * as layout from '../layout';
import { Node } from '../memory/node';
import { listOf } from '../tree/list';
import { wake } from './sleep';

/** Call this when a node's size changes, or with `found` when one of its children is normalised. */
export function requestLayout(parent: Node, found: bool): void {
  if (!found && !parent.has(layout.HAS_NORMALIZED_CHILD)) return;
  parent.raise(layout.HAS_NORMALIZED_CHILD | layout.NEEDS_LAYOUT);
  wake(parent);
}

export function layOutChildren(parent: Node): void {
  const list = listOf(parent);
  for (let child = list.from(0); child.exists; child = list.from(child.position + 1)) {
    if (!child.has(layout.NORMALIZED)) continue;
    child.location = f64x2.mul(load<v128>(child.extras, layout.NORMALIZED_X), parent.size);
    wake(child);
  }
  parent.clear(layout.NEEDS_LAYOUT);
}
