// What focus and screen readers know about one node.
import { HIDDEN } from '../../assembly/layout.js';
import { belongingsOf, isListening } from '../scene/belongings.js';
import { hasFlag, parentOf } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import type { StageContext } from '../scene/stage-context.js';
import type { Point } from '../geometry.js';
import { isCovered, pathOf, refusesClicks } from '../input/routing.js';
import type { SwitchFields } from '../input/switches.js';

/** A long list that starts with this many rows that take no focus takes it itself, so that they can be scrolled. */
const MEMBERS_ASKED = 100;

/** What made a click with no pointer. */
export type Device = 'keyboard' | 'gamepad';

/** How a kind of widget answers to focus. */
export interface Behavior {
  /** An ARIA role, or `'text'` for none. */
  readonly role: string;
  /** Its name, when it was given none. */
  caption?(): string;
  /** Enter, Space or the A button. */
  activate?(device: Device): void;
  /** Escape or the B button, in a dialog. */
  cancel?(): void;
  /** Whether that does anything. */
  cancels?(): boolean;
  /** An arrow or a d-pad. Says whether it had a use for it; if not, focus moves. */
  nudge?(direction: Point): boolean;
  /** Any key, before the rest. Says whether it had a use for it. */
  key?(code: string, fields: SwitchFields): boolean;
  /** A scroll view's content, whose parent has the view's own space. */
  readonly scrolled?: Node;
  /** Scrolls until a node inside it is in view. */
  reveal?(node: Node): void;
  /** Scrolls on by so many pages. Says whether it has anything to scroll. */
  page?(pages: number): boolean;
  /** Whether there is more of it that way. */
  canScroll?(direction: Point): boolean;
  focusChanged?(focused: boolean): void;
  /** Makes its element in the page, for a widget that needs a real `<input>`. */
  createInput?(page: Document): HTMLInputElement;
  /** Brings that input up to date, writing only what differs. */
  updateInput?(input: HTMLInputElement): void;
}

/** The stage's side of entries. */
export interface Registry {
  add(entry: Entry): void;
  remove(entry: Entry): void;
  noteChange(): void;
}

export class Entry {
  readonly node: Node;
  readonly behavior: Behavior;
  /** The name that the game gave it. */
  given = '';
  /** Replaced at each change, so that the mirror can tell by comparing. Empty removes an attribute. */
  attributes: Readonly<Record<string, string>> = {};
  /** The nearest scroll view or dialog around it, while it is on stage. */
  group: Entry | undefined;
  /** The entries whose group it is. */
  members: Set<Entry> | undefined;
  registry: Registry | undefined;
  private readonly registryOf: (context: StageContext) => Registry;

  constructor(node: Node, behavior: Behavior, registryOf: (context: StageContext) => Registry) {
    this.node = node;
    this.behavior = behavior;
    this.registryOf = registryOf;
    if (behavior.reveal || behavior.cancel) this.members = new Set();
    belongingsOf(node).companion = this;
    if (node.$context) this.entered(node.$context);
  }

  get name(): string {
    return this.given || this.behavior.caption?.() || '';
  }

  /** Whether it can have focus, if it is shown. A scroll view or dialog stands in when it has nothing else that can. */
  get takesFocus(): boolean {
    const { members, offersFocus } = this;
    if (!members || !offersFocus) return offersFocus;
    let left = MEMBERS_ASKED;
    for (const member of members) {
      if (member.offersFocus && isShown(member.node)) return false;
      if (!--left) break;
    }
    return true;
  }

  /** Whether it, or else something inside it, can have focus. */
  private get offersFocus(): boolean {
    const { node, behavior, members } = this;
    if (!isListening(node) || refusesClicks(node)) return false;
    for (let { group } = this as Entry; group; group = group.group)
      if (refusesClicks(group.node)) return false;
    return !!(members ?? behavior.activate ?? behavior.nudge);
  }

  set(attribute: string, value: string): void {
    if ((this.attributes[attribute] ?? '') === value) return;
    this.attributes = { ...this.attributes, [attribute]: value };
    this.registry?.noteChange();
  }

  isWithin(group: Entry): boolean {
    return this === group || !!this.group?.isWithin(group);
  }

  entered(context: StageContext): void {
    for (let up = parentOf(this.node); up && !this.group; up = parentOf(up)) {
      const outer = entryOf(up);
      const scrolled = outer?.behavior.scrolled;
      // A child of a scroll view itself, beside the content, does not scroll.
      if (outer?.members && (!scrolled || pathOf(this.node).includes(scrolled))) this.group = outer;
    }
    this.group?.members!.add(this);
    this.registry = this.registryOf(context);
    this.registry.add(this);
  }

  exited(): void {
    const { registry } = this;
    this.group?.members!.delete(this);
    this.registry = this.group = undefined;
    registry?.remove(this);
  }
}

export function entryOf(node: Node): Entry | undefined {
  return (node.$belongings?.companion as Entry | null) ?? undefined;
}

/** Whether it is on stage, with no hidden ancestor and no overlay above its scene. */
export function isShown(node: Node): boolean {
  if (!node.$context) return false;
  for (let up: Node | null = node; up; up = parentOf(up)) if (hasFlag(up, HIDDEN)) return false;
  return !isCovered(node);
}
