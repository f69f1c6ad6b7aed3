// What a stage keeps for its widgets. It is made when the first one arrives, so other games do not carry it.
import type { Node } from '../scene/node.js';
import type { StageContext } from '../scene/stage-context.js';
import type { Stage } from '../stage/stage.js';
import { Entry, type Behavior, type Registry } from './entry.js';
import { FocusKeeper } from './focus-keeper.js';
import { FocusKeys } from './focus-keys.js';
import { Mirror } from './mirror.js';

/** A widget that has work to do before each frame is drawn, even while the game is paused. */
interface Tended {
  /** Moves on by the seconds that really passed. */
  $advance?(dt: number): void;
  /** Catches up with its children's sizes. */
  $fit(): void;
}

/** In seconds. */
const LONGEST_STEP = 0.1;

const byStage = /* @__PURE__ */ new WeakMap<Stage, StageWidgets>();

export function widgetsOf({ stage }: StageContext): StageWidgets {
  if (!byStage.has(stage)) byStage.set(stage, new StageWidgets(stage));
  return byStage.get(stage)!;
}

export function makeEntry(node: Node, behavior: Behavior, name: string = ''): Entry {
  return Object.assign(new Entry(node, behavior, widgetsOf), { given: name });
}

class StageWidgets implements Registry {
  readonly keeper: FocusKeeper;
  readonly tended = new Set<Tended>();
  /** The layouts that have been edited. They go before the others, whose sizes depend on theirs. */
  readonly staleLayouts: Node[] = [];
  private readonly stage: Stage;
  private changed = false;

  constructor(stage: Stage) {
    this.stage = stage;
    this.keeper = new FocusKeeper(stage);
    stage.input.$focus = new FocusKeys(stage, this.keeper);
    const { phases } = stage.$context;
    phases.beforeSteps.add(() => this.tended.forEach(this.advance));
    phases.layOut.add(() => this.settle());
    phases.afterDraw.add(() => this.afterDraw());
    phases.dispose.add(() => {
      this.keeper.focus(undefined);
      this.staleLayouts.length = 0;
    });
    const canvas = stage.canvas as HTMLCanvasElement | null;
    if (canvas?.ownerDocument?.defaultView) this.keeper.mirror = new Mirror(stage, this.keeper);
  }

  add(entry: Entry): void {
    if (!entry.group) this.keeper.outermost.add(entry);
    if (entry.behavior.cancel) this.keeper.dialogs.push(entry);
    this.changed = true;
  }

  remove(entry: Entry): void {
    const { keeper } = this;
    keeper.outermost.delete(entry);
    if (entry.behavior.cancel) keeper.dialogs.splice(keeper.dialogs.indexOf(entry), 1);
    keeper.mirror?.drop(entry);
    this.changed = true;
  }

  noteChange(): void {
    this.changed = true;
  }

  private settle(): void {
    for (let layout; (layout = this.staleLayouts.pop());) if (layout.$context) layout.$refreshSize();
    this.tended.forEach(fit);
    this.keeper.settle();
    this.keeper.ring.fit();
  }

  private afterDraw(): void {
    if (this.changed || this.stage.stats.visited) this.keeper.mirror?.update();
    this.changed = false;
  }

  private readonly advance = (widget: Tended): void =>
    widget.$advance?.(Math.min(this.stage.rawDt, LONGEST_STEP));
}

function fit(widget: Tended): void {
  widget.$fit();
}
