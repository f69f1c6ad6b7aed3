// Keeps a stage's layouts true. A node tells nobody when it changes size, so each frame checks a few children in turn.
import type { Stage } from '../stage/stage.js';
import { widgetsOf } from './stage-widgets.js';

/** Enough for all of a usual screen. A list of thousands costs no more, and takes some frames to notice a resize. */
const CHECKS_PER_FRAME = 200;

interface Watched {
  /** Returns what is left of the budget, or 0 if it has more children to check. */
  $check(budget: number): number;
  $catchUp(): void;
}

const watches = /* @__PURE__ */ new WeakMap<Stage, LayoutWatch>();

export function watchOf(stage: Stage): LayoutWatch {
  if (!watches.has(stage)) {
    const watch = new LayoutWatch();
    watches.set(stage, watch);
    widgetsOf(stage.$context).layOut = () => watch.run();
  }
  return watches.get(stage)!;
}

class LayoutWatch {
  readonly stale = new Set<Watched>();
  private readonly layouts: Watched[] = [];
  private readonly places = new Map<Watched, number>();
  private next = 0;

  add(layout: Watched): void {
    this.places.set(layout, this.layouts.push(layout) - 1);
  }

  remove(layout: Watched): void {
    const { layouts, places } = this;
    const last = layouts.pop()!;
    if (last !== layout) {
      layouts[places.get(layout)!] = last;
      places.set(last, places.get(layout)!);
    }
    places.delete(layout);
    this.stale.delete(layout);
  }

  run(): void {
    const { layouts, stale } = this;
    let budget = CHECKS_PER_FRAME;
    for (let left = layouts.length; left && budget > 1; left--) {
      budget = layouts[(this.next %= layouts.length)]!.$check(budget);
      if (budget) this.next++;
    }
    if (stale.size) stale.forEach(catchUp);
  }
}

/** A layout that changes size makes its parent stale, which then gets its turn in the same loop. */
function catchUp(layout: Watched, _: Watched, stale: Set<Watched>): void {
  stale.delete(layout);
  layout.$catchUp();
}
