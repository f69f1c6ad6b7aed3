// Which views have a node in their pictures, for `explainVisibility`.
import { OP_CACHED, PAINTS } from '../../../assembly/layout.js';
import { BRACKETS, idOf, RECORD_WORDS, stateOf } from '../../core/records.js';
import { identity } from '../../geometry.js';
import { hasFlag } from '../../scene/fields.js';
import type { Node } from '../../scene/node.js';
import { nodes } from '../../scene/occupants.js';
import { ownerOf } from '../../scene/parts.js';
import { arrangeFor } from './arrangement.js';
import { sees, viewsInUse } from './cycles.js';
import { DrawList } from './draw-list.js';
import type { View } from './view.js';

export function viewsShowing(node: Node): View[] {
  return viewsInUse().filter((view) => view.$context && sees(view, node) && draws(view, node));
}

function draws(view: View, node: Node): boolean {
  const list = new DrawList();
  Object.assign(list.at, identity());
  Object.assign(list.box, { x: 0, y: 0 }, view.getContentSize());
  const toView = view.$camera.$toView();
  const outer = arrangeFor(view);
  try {
    list.fill(view.$source, toView, false);
    for (let record = list.first; record < list.end; record += RECORD_WORDS) {
      if (stateOf(record) & BRACKETS) continue;
      const drawn = nodes[idOf(record)]!;
      if (ownerOf(drawn) === node || (stateOf(record) & OP_CACHED && isShownIn(drawn, node))) return true;
    }
    return false;
  } finally {
    arrangeFor(outer);
    list.free();
  }
}

/** A cached node is one record for its whole subtree. */
function isShownIn(cached: Node, node: Node): boolean {
  let step: Node | null = node;
  while (step?.visible && step !== cached) step = step.parent;
  return step === cached && hasFlag(node, PAINTS) && node.getDisplayedOpacity() > 0;
}
