// Asks the core which of a scroll view's widgets are near its view, so that the cost does not grow with the list.
import { HEIGHT, QUERY_RECORD_SIZE, RECORDS, RECORDS_SIZE, WIDTH } from '../../assembly/layout.js';
import { core, readInt } from '../core/instance.js';
import { getNumber } from '../scene/fields.js';
import { nodes } from '../scene/occupants.js';
import { entryOf, type Entry } from './entry.js';

/** How far outside the view to look, in views, so that a screen reader or an arrow can step on to the next row. */
const LOOK_AHEAD = 0.5;

/** It does nothing for a dialog. `visit` must make no query of its own, which would overwrite this one's answer. */
export function forEachRowNearView(view: Entry, visit: (row: Entry) => unknown): void {
  const content = view.behavior.scrolled;
  if (!content?.$context || !view.members!.size) return;
  const width = getNumber(view.node, WIDTH);
  const height = getNumber(view.node, HEIGHT);
  const far = 1 + LOOK_AHEAD;
  core.listNear(content.$at, -width * LOOK_AHEAD, -height * LOOK_AHEAD, width * far, height * far);
  const first = readInt(RECORDS);
  const end = first + readInt(RECORDS_SIZE);
  for (let at = first; at < end; at += QUERY_RECORD_SIZE) {
    const row = entryOf(nodes[readInt(at)]!);
    if (row?.group === view) visit(row);
  }
}
