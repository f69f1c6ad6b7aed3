// What a game's `Controls` have claimed, which a gamepad must therefore not use to move focus.
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';

/** The nodes that work a control as a button. */
export const screenButtons = /* @__PURE__ */ new WeakSet<Node>();

/** For a scene or a whole stage, how often each gamepad button is bound. Counts keep no `Controls` alive. */
const bound = /* @__PURE__ */ new WeakMap<Node | Stage, Map<string, number>>();

/** It holds in the scene that is running now, so that a level leaves later menus alone, or else on the whole stage. */
export class Claim {
  private readonly counts: Map<string, number>;
  private keys: string[] = [];

  constructor(stage: Stage) {
    const scope = stage.scene ?? stage;
    this.counts = bound.get(scope) ?? new Map();
    bound.set(scope, this.counts);
  }

  /** To these buttons of one gamepad, or of all. */
  set(buttons: readonly string[], pad: number | undefined): void {
    const { counts } = this;
    for (const key of this.keys) counts.set(key, counts.get(key)! - 1);
    this.keys = buttons.map((button) => keyOf(button, pad));
    for (const key of this.keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
}

export function isClaimed(stage: Stage, button: string, pad: number | undefined): boolean {
  return [stage, stage.scene ?? stage].some((scope) => {
    const counts = bound.get(scope);
    return counts?.get(keyOf(button, pad)) || counts?.get(keyOf(button, undefined));
  });
}

function keyOf(button: string, pad: number | undefined): string {
  return `${button}:${pad ?? 'any'}`;
}
