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

interface Held {
  fields: SwitchFields;
  audience: Audience;
  /** A widget, a dialog or a handler has kept it from the rest of the game, polling included. */
  kept: boolean;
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
    return this.held.get(code)?.kept === false && !this.stage.input.$focus?.dialog;
  }

  changed(sign: '+' | '-', code: string): boolean {
    return this.changes.size > 0 && this.changes.get(sign + code) === this.stage.scene;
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
    const listeners = stage.$inputBlocked ? [] : this.listeners();
    const allowed = stage.$inputBlocked ? undefined : stage.input.$focus?.route(code, fields, listeners);
    const held = before ?? { fields, audience: new Set(), kept: !!allowed };
    const nodes = allowed ?? (held.kept ? listeners.filter((node) => held.audience.has(node)) : listeners);
    this.held.set(code, held);
    const stopped = deliver(`${this.kind}down`, fields, nodes, { heard: held.audience });
    if (!stopped) for (const node of nodes) held.audience.add(node);
    if (before) return;
    held.kept ||= stopped;
    if (!held.kept) this.coming.set('+' + code, scene);
  }

  release(code: string, fields: SwitchFields): void {
    const held = this.held.get(code);
    if (!held) return;
    this.held.delete(code);
    if (!held.kept) this.coming.set('-' + code, this.stage.scene);
    const others = held.kept || this.stage.$inputBlocked ? [] : this.listeners();
    // A release cannot be stopped, or the key would stick for those who heard it go down.
    const event = { ...fields, repeat: false, stopPropagation(): void {} };
    deliver(`${this.kind}up`, event, [...new Set([...held.audience, ...others])], { owed: held.audience });
  }
}
