// Normalised positions: fractions of the parent's content size, which a frame turns into real positions.
import * as layout from '../layout';
import { extrasOf } from '../memory/extras';
import { Node } from '../memory/node';
import { ensureExtras } from '../memory/slots';
import { mark } from '../tree/kept-run';
import { listOf } from '../tree/list';
import { awakeChildrenOf, wake } from './sleep';

/** Call this when a node's size changes, or with `found` when one of its children is normalised. */
export function requestLayout(parent: Node, found: bool): void {
  if (!found && !parent.has(layout.HAS_NORMALIZED_CHILD)) return;
  if (!found && listOf(parent).spatialIndex) {
    ensureExtras(parent);
    extrasOf(parent).hasNewSize = true;
  }
  parent.raise(layout.HAS_NORMALIZED_CHILD | layout.NEEDS_LAYOUT);
  wake(parent);
}

export function layOutChildren(parent: Node): void {
  const list = listOf(parent);
  const hasNewSize = parent.extras != 0 && extrasOf(parent).hasNewSize;
  if (hasNewSize) extrasOf(parent).hasNewSize = false;
  if (list.spatialIndex && !hasNewSize) {
    // Only awake children need it: sleeping ones were laid out for this size, and have not changed since.
    for (let child = awakeChildrenOf(list).first; child.exists; child = child.next) layOut(child, parent);
  } else {
    for (let child = list.from(0); child.exists; child = list.from(child.position + 1)) layOut(child, parent);
  }
  parent.clear(layout.NEEDS_LAYOUT);
}

function layOut(child: Node, parent: Node): void {
  if (!child.has(layout.NORMALIZED)) return;
  child.location = f64x2.mul(load<v128>(child.extras, layout.NORMALIZED_X), parent.size);
  mark(child, layout.MOVED);
  wake(child);
}
