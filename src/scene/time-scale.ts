// `node.timeScale`. Setting it costs the same however large the subtree is: a node with something to run works out
// its pace when it is next asked, and remembers it until some time scale changes.
import type { Pace } from '../time/tasks.js';
import { belongingsOf } from './belongings.js';
import { parentOf } from './fields.js';
import type { NodeHandle } from './handle.js';

/** Goes up with every change of any time scale. 0 marks a pace that was never worked out. */
let revision = 1;

const climbed: (NodeHandle | undefined)[] = [];

export function timeScaleOf(node: NodeHandle): number {
  return node.$belongings?.ownPace?.own ?? 1;
}

export function setTimeScale(node: NodeHandle, scale: number): void {
  const belongings = belongingsOf(node);
  if (scale === timeScaleOf(node)) return;
  if (node.$context) node.$context.scaledNodes += +(scale !== 1) - +!!belongings.ownPace;
  if (scale === 1) belongings.ownPace = null;
  else (belongings.ownPace ??= { own: scale, scale, dt: null, step: 0 }).own = scale;
  revision++;
}

/** Null if no time scale applies to it. */
export function paceOf(node: NodeHandle): Pace | null {
  const known = node.$belongings;
  return known?.paceRevision === revision ? known.pace : workOutPace(node);
}

/** Ancestors remember theirs too, so that siblings and deep chains cost no more than their number. */
function workOutPace(node: NodeHandle): Pace | null {
  let depth = 0;
  let above: NodeHandle | null = node;
  for (; above && above.$belongings?.paceRevision !== revision; above = parentOf(above))
    climbed[depth++] = above;
  let pace = above && above.$belongings!.pace;
  while (depth--) {
    const belongings = belongingsOf(climbed[depth]!);
    climbed[depth] = undefined;
    const { ownPace } = belongings;
    if (ownPace) {
      ownPace.scale = ownPace.own * (pace ? pace.scale : 1);
      ownPace.step = 0;
      pace = ownPace;
    }
    belongings.pace = pace;
    belongings.paceRevision = revision;
  }
  return pace;
}
