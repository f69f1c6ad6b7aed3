// Questions about order, answered by the same walk that draws.
import * as layout from '../../assembly/layout.js';
import { core, heap, readInt } from '../core/instance.js';
import { hitShapeOf } from '../scene/hit-shape.js';
import { isNotPart, UNPICKABLE } from '../scene/life.js';
import type { Node } from '../scene/node.js';
import { nodes } from '../scene/occupants.js';
import { ownerOf } from '../scene/parts.js';
import { groupOf } from '../scene/content.js';
import { viewHooks } from '../scene/view-hooks.js';

export function drawOrder(root: Node): Node[] {
  core.listDrawOrder(root.$at);
  const first = readInt(layout.RECORDS);
  const length = readInt(layout.RECORDS_SIZE) / layout.QUERY_RECORD_SIZE;
  return Array.from({ length }, (_, i) => nodes[readInt(first + i * layout.QUERY_RECORD_SIZE)]!).filter(
    isNotPart,
  );
}

/** Like `hitsAt`, and with the nodes that are seen in views. */
export function seenAt(root: Node, stageX: number, stageY: number): Node[] {
  return viewHooks?.hitsAt(root, stageX, stageY, hitsAt) ?? hitsAt(root, stageX, stageY);
}

/** The nodes under a point, topmost first. It includes those that are not pickable. */
export function hitsAt(root: Node, stageX: number, stageY: number): Node[] {
  core.listHits(root.$at, stageX, stageY);
  const first = readInt(layout.RECORDS);
  const hits: Node[] = [];
  /** How many clips deep we are within one that leaves the point out. */
  let excluded = 0;
  for (let at = first + readInt(layout.RECORDS_SIZE); (at -= layout.QUERY_RECORD_SIZE) >= first;) {
    const op = readInt(at + layout.QUERY_OP);
    const node = nodes[readInt(at)]!;
    const x = heap.f32[(at + layout.QUERY_X) >> 2]!;
    const y = heap.f32[(at + layout.QUERY_Y) >> 2]!;
    // Going backwards, a pop is the way in.
    if (op === layout.OP_POP_CLIP) {
      if (excluded || groupOf(node)?.clip?.contains(x, y) === false) excluded++;
    } else if (op === layout.OP_PUSH_CLIP) {
      if (excluded) excluded--;
    } else if (!excluded && hitShapeOf(node)?.contains?.(x, y) !== false) {
      if (isNotPart(node) || !(node.$life & UNPICKABLE)) hits.push(ownerOf(node));
    }
  }
  // A node and its parts may each be hit.
  return hits.length > 1 ? [...new Set(hits)] : hits;
}
