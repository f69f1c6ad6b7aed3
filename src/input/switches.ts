// The keys of a keyboard, or the buttons of one gamepad: which are held, which have just changed, and who is told.
import { isListening } from '../scene/belongings.js';
import { CAPTURE } from '../scene/listeners.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { deliver, isCovered, type Audience } from './routing.js';

/** What an event about a key or a gamepad's button has, as far as focus cares. */
export interface SwitchFields {
  repeat?: boolean | undefined;
  key?: string;
  /** Only a gamepad's have this. */
  index?: number;
  nativeEvent?: KeyboardEvent | undefined;
}

export interface Held {
  fields: SwitchFields;
  audience: Audience;
  /** A widget or a handler has used it up, so the rest of the game does not get it, by polling either. */
  kept: boolean;
  /** Whether polling was told that it went down. */
  wasPolled?: boolean;
}

export class Switches {
  readonly held = new Map<string, Held>();
  /**
   * Changes, as `+code` and `-code`: those that this step reports, and those that wait for the next.
   * Each counts only for the scene that was on top at the time, or the key that closes a menu would open it again.
   */
  private changes = new Map<string, Node | null>();
  private coming = new Map<string, Node | null>();
  private readonly stage: Stage;
  private readonly kind: 'key' | 'gamepad';
  private readonly types: string[];

  constructor(stage: Stage, kind: 'key' | 'gamepad') {
    this.stage = stage;
    this.kind = kind;
    this.types = ['down', 'up'].flatMap((edge) => [kind + edge, kind + edge + CAPTURE]);
  }

  isDown(code: string): boolean {
    const held = this.held.get(code);
    return held?.kept === false && !this.stage.input.$focus?.withholds(held) && !isAskerCovered(this.stage);
  }

  changed(sign: '+' | '-', code: string): boolean {
    const { changes, stage } = this;
    return changes.size > 0 && changes.get(sign + code) === stage.scene && !isAskerCovered(stage);
  }

  beginStep(): void {
    if (!this.changes.size && !this.coming.size) return;
    this.changes = this.coming;
    this.coming = new Map();
  }

  listeners(): Node[] {
    const listensHere = (node: Node): boolean => {
      const { byType } = node.$belongings!.listeners!;
      return this.types.some((type) => byType.has(type)) && isListening(node) && !isCovered(node);
    };
    return [...this.stage.$context.listening].filter(listensHere);
  }

  /** Errors are held for the caller's operation, here and in `release`. */
  press(code: string, given: SwitchFields): void {
    const { stage } = this;
    const { scene } = stage;
    const before = this.held.get(code);
    const fields = { ...given, repeat: given.repeat ?? !!before };
    const held: Held = before ?? { fields, audience: new Set(), kept: false };
    const { $focus: focus, $takesPress: takes } = stage.input;
    this.held.set(code, held);
    if (!fields.repeat && takes?.(code, fields.index)) {
      held.kept = true;
      return fields.nativeEvent?.preventDefault();
    }
    let nodes = stage.$inputBlocked ? [] : this.listeners();
    if (focus && !stage.$inputBlocked) nodes = focus.route(code, fields, held, nodes);
    if (held.kept) nodes = nodes.filter((node) => held.audience.has(node));
    const isWithheld = focus?.withholds(held);
    const stopped = deliver(`${this.kind}down`, fields, nodes, { heard: held.audience });
    if (!stopped) for (const node of nodes) held.audience.add(node);
    if (before) return;
    // A key with which a dialog's listener has closed it is used up too.
    held.kept ||= stopped || (!!isWithheld && !focus!.withholds(held));
    held.wasPolled = !held.kept && !isWithheld;
    if (held.wasPolled) this.coming.set('+' + code, scene);
  }

  release(code: string, fields: SwitchFields): void {
    const { stage } = this;
    const held = this.held.get(code);
    if (!held) return;
    this.held.delete(code);
    const isGames = !held.kept && !stage.input.$focus?.withholds(held);
    // A key that the game saw go down must be seen to come up, even under a dialog.
    if (isGames || held.wasPolled) this.coming.set('-' + code, stage.scene);
    const others = isGames && !stage.$inputBlocked ? this.listeners() : [];
    // A release cannot be stopped, or the key would stick for those who heard it go down.
    const event = { ...fields, repeat: false, stopPropagation(): void {} };
    deliver(`${this.kind}up`, event, [...new Set([...held.audience, ...others])], { owed: held.audience });
  }
}

/** Whether the code that is asking is an update, a timer or an action of a scene that lies under an overlay. */
export function isAskerCovered({ $context: { covered, actions, updates, timers } }: Stage): boolean {
  const asker = covered.length > 0 && (updates.runner ?? timers.runner ?? actions.runner);
  return !!asker && isCovered(asker as Node);
}
