// A node on the screen that works a named control as a key would.
import { isListening } from '../scene/belongings.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { screenButtons } from './claims.js';
import { pathOf, refusesClicks } from './routing.js';

const stepCounts = /* @__PURE__ */ new WeakMap<Stage, { count: number }>();

const made = /* @__PURE__ */ new WeakMap<Node, ScreenButton>();

/** Controls share it, so that those of past levels leave no listeners on a button that outlasts them. */
export function screenButtonOf(stage: Stage, node: Node): ScreenButton {
  if (made.get(node)?.steps !== (stepCounts.get(stage) ?? null))
    made.set(node, new ScreenButton(stage, node));
  return made.get(node)!;
}

/** Only the node holds it, so it is forgotten with the node. */
export class ScreenButton {
  private readonly node: Node;
  readonly steps: { count: number };
  /** Pointer ids. */
  private readonly pressing = new Set<number>();
  /** The steps that report its latest press and release. */
  private pressedIn = -1;
  private releasedIn = -1;

  constructor(stage: Stage, node: Node) {
    if (!stepCounts.has(stage)) {
      const steps = { count: 0 };
      stepCounts.set(stage, steps);
      stage.$context.phases.eachStep.add(() => steps.count++);
    }
    this.node = node;
    screenButtons.add(node);
    this.steps = stepCounts.get(stage)!;
    node.on('pointerdown', ({ pointerId, button }) => {
      if (button || pathOf(node).some(refusesClicks)) return;
      this.pressing.add(pointerId);
      this.pressedIn = this.steps.count + 1;
    });
    for (const type of ['pointerup', 'pointercancel'] as const) {
      node.on(type, ({ pointerId, button }) => {
        if (!button && this.pressing.delete(pointerId)) this.releasedIn = this.steps.count + 1;
      });
    }
    // A click by keyboard, gamepad or screen reader is a tap.
    node.on('click', ({ pointerId }) => {
      if (pointerId < 0) this.pressedIn = this.releasedIn = this.steps.count + 1;
    });
  }

  get isDown(): boolean {
    return this.pressing.size > 0 && isListening(this.node) && !refusesClicks(this.node);
  }

  changed(sign: '+' | '-'): boolean {
    return (sign === '+' ? this.pressedIn : this.releasedIn) === this.steps.count;
  }
}
