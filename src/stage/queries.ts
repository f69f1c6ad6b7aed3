// Questions about order, answered by the same walk that draws.
import * as layout from '../../assembly/layout.js';
import { core, heap, readInt } from '../core/instance.js';
import { nodes } from '../core/tables.js';
import type { Node } from '../scene/node.js';
import { groupOf } from '../scene/paint.js';

export function drawOrder(root: Node): Node[] {
  core.listDrawOrder(root.$at);
  const first = readInt(layout.RECORDS);
  const length = readInt(layout.RECORDS_SIZE) / layout.QUERY_RECORD_SIZE;
  return Array.from({ length }, (_, i) => nodes[readInt(first + i * layout.QUERY_RECORD_SIZE)]!);
}

/** The nodes under a point, topmost first. It includes those that are not pickable. */
export function hitsAt(root: Node, x: number, y: number): Node[] {
  core.listHits(root.$at, x, y);
  const first = readInt(layout.RECORDS);
  const hits: Node[] = [];
  /** How many clips deep we are within one that leaves the point out. */
  let excluded = 0;
  for (let at = first + readInt(layout.RECORDS_SIZE); (at -= layout.QUERY_RECORD_SIZE) >= first;) {
    const op = readInt(at + layout.QUERY_OP);
    // Going backwards, a pop is the way in.
    if (op === layout.OP_POP_CLIP) {
      const { f32 } = heap;
      const clip = groupOf(nodes[readInt(at)]!)?.clip;
      if (
        excluded ||
        clip?.contains(f32[(at + layout.QUERY_X) >> 2]!, f32[(at + layout.QUERY_Y) >> 2]!) === false
      )
        excluded++;
    } else if (op === layout.OP_PUSH_CLIP) {
      if (excluded) excluded--;
    } else if (!excluded) {
      hits.push(nodes[readInt(at)]!);
    }
  }
  return hits;
}
