// Which of a stage's widgets has focus, and what keys and gamepads do to it.
import { attempt } from '../callbacks.js';
import { Pigment } from '../draw/pigment.js';
import type { Point } from '../geometry.js';
import type { FocusGate } from '../input/input.js';
import { deliver, isCovered, pathOf, refusesClicks } from '../input/routing.js';
import type { SwitchFields } from '../input/switches.js';
import { isListening } from '../scene/belongings.js';
import { FINISHED } from '../scene/life.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { isShown, type Entry } from './entry.js';
import { FocusRing } from './focus-ring.js';
import type { Mirror } from './mirror.js';
import {
  nextInDirection,
  nextInOrder,
  nearestSibling,
  placeOf,
  reachable,
  type Place,
} from './navigation.js';

const DIRECTIONS: Record<string, Point> = {
  Up: { x: 0, y: 1 },
  Down: { x: 0, y: -1 },
  Left: { x: -1, y: 0 },
  Right: { x: 1, y: 0 },
};
const ACTIVATES = /^(Enter|NumpadEnter|Space|A)$/;
const CANCELS = /^(Escape|B)$/;

export class FocusKeeper implements FocusGate {
  /** The entries that are in no scroll view or dialog. */
  readonly outermost = new Set<Entry>();
  /** In the order that they came on stage. */
  readonly dialogs: Entry[] = [];
  readonly ring = new FocusRing(new Pigment('Focus', 'ringColor', { r: 255, g: 214, b: 92 }));
  focused: Entry | undefined;
  mirror: Mirror | undefined;
  /** The dialog that held focus when that was last looked at, and what had focus before each one that has. */
  private holder: Entry | undefined;
  private readonly before = new WeakMap<Entry, WeakRef<Entry> | undefined>();
  /** Where the focused widget was when it took focus, for when it has gone. */
  private place: Place | undefined;
  /** What had focus in each scene that another has been pushed over. */
  private readonly leftIn = new WeakMap<Node, WeakRef<Entry>>();
  /** A widget that the game asked for before it had entered the stage. */
  private awaited: Entry | undefined;
  private usesPointer = false;
  private readonly stage: Stage;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  /** The latest dialog that is open. */
  get dialog(): Entry | undefined {
    for (let i = this.dialogs.length; i--;) if (isOpen(this.dialogs[i]!)) return this.dialogs[i];
    return undefined;
  }

  openDialogs(): Node[] {
    return this.dialogs.filter(isOpen).map(({ node }) => node);
  }

  canFocus(entry: Entry): boolean {
    const { dialog } = this;
    const { node } = entry;
    if (!entry.registry || node.stage !== this.stage || !isShown(node) || (dialog && !entry.isWithin(dialog)))
      return false;
    return entry === dialog || entry.takesFocus;
  }

  /** Errors are held for the caller's operation, here and in the other methods. */
  focus(entry: Entry | undefined): void {
    const old = this.focused;
    this.focused = entry;
    this.showRing();
    if (entry === old) return;
    this.place = entry && placeOf(entry.node, this.stage.scene);
    for (let group = entry?.group; group; group = group.group)
      attempt(() => group.behavior.reveal?.(entry!.node));
    if (old && !old.node.isDestroyed()) this.announce(old, 'blur');
    // A handler may have moved focus on.
    if (entry && entry === this.focused) this.announce(entry, 'focus');
    this.mirror?.followFocus();
  }

  /** As `focus`, when it is the game that asks. */
  give(entry: Entry | undefined): void {
    this.awaited = undefined;
    this.focus(entry);
    if (entry) this.mirror?.takePageFocus();
  }

  take(entry: Entry): void {
    this.give(entry);
  }

  /** Says whether the widget is on its way in. If so, it gets focus when it has arrived. */
  focusOnArrival(entry: Entry): boolean {
    if (!this.isArriving(entry)) return false;
    this.awaited = entry;
    return true;
  }

  /** Brings focus in line with the tree. */
  settle(): void {
    this.followTree();
    const { awaited } = this;
    if (awaited && this.canFocus(awaited)) this.give(awaited);
    else if (awaited && !this.isArriving(awaited)) this.awaited = undefined;
  }

  private isArriving({ node }: Entry): boolean {
    const { stage } = this;
    const path = pathOf(node);
    const hasEntered = node.$context === stage.$context && node.$life & FINISHED;
    // The top scene is still covered if its overlay was popped in this step.
    if (path.includes(stage.scene!)) return !hasEntered || isCovered(node);
    return !hasEntered && path.includes(stage.root);
  }

  /** Follows dialogs that have come and gone, and takes focus from a widget that can no longer have it. */
  private followTree(): void {
    const { dialog, holder, focused } = this;
    this.holder = dialog;
    const isNew = dialog && dialog !== holder && !this.before.has(dialog);
    if (isNew) this.before.set(dialog, focused && new WeakRef(focused));
    let back: Entry | undefined;
    if (holder && holder !== dialog && !isOpen(holder)) {
      back = this.before.get(holder)?.deref();
      this.before.delete(holder);
    }
    if (!dialog) back ??= this.followScene();
    if (focused && focused === this.focused && this.canFocus(focused)) return;
    // The player may have gone to another part of the page, which a dialog allows.
    if (!focused && !back && dialog === holder) return;
    if (!back && !isNew && !this.usesPointer && this.place) back = nearestSibling(this.place);
    if (back && this.canFocus(back)) return this.focus(back);
    this.focus(dialog && ((!this.usesPointer && this.first()) || dialog));
    if (isNew && !this.mirror?.isTypingElsewhere()) this.mirror?.takePageFocus();
  }

  pointerWentDown(): void {
    this.usesPointer = true;
    this.focus(this.dialog);
  }

  /** The page has moved its focus to this entry's element. */
  enterFromPage(entry: Entry): void {
    if (entry === this.focused) return;
    this.usesPointer = false;
    this.focus(entry);
  }

  owns(element: unknown): boolean {
    return !!this.mirror?.owns(element);
  }

  tab(backwards: boolean, nativeEvent: KeyboardEvent | undefined): void {
    const { focused } = this;
    // From anywhere else on a page, the browser finds the first or last element itself.
    if (nativeEvent && !(focused && this.owns(nativeEvent.composedPath()[0]))) return;
    if (this.stage.$inputBlocked || (nativeEvent && isShortcut(nativeEvent))) return;
    this.usesPointer = false;
    const next = nextInOrder(this.candidates(), focused, backwards ? -1 : 1);
    if (next || backwards) nativeEvent?.preventDefault();
    if (!next && nativeEvent) this.mirror!.stepOut(backwards);
    this.focus(next);
  }

  route(code: string, fields: SwitchFields, listeners: Node[]): Node[] | undefined {
    const { nativeEvent } = fields;
    this.settle();
    // A dialog that this key opens must be ready for the next.
    if (!this.focused) this.usesPointer = false;
    const { dialog } = this;
    const isOurs = !nativeEvent || this.mirror?.hasPageFocus() !== false;
    // Assume that a widget uses the key up, so that the game does not get it if the widget's callback throws.
    let spent = isOurs && code !== 'Tab';
    if (spent) attempt(() => (spent = this.use(code, fields, listeners.length > 0)));
    if (spent) return [];
    return dialog && listeners.filter((node) => pathOf(node).includes(dialog.node));
  }

  /** Says whether the key or button is now spent. */
  private use(code: string, fields: SwitchFields, gameListens: boolean): boolean {
    const { dialog } = this;
    const focused = this.focused ?? dialog;
    const { nativeEvent, repeat } = fields;
    const device = fields.index === undefined ? 'keyboard' : 'gamepad';
    if (device === 'keyboard' && focused?.behavior.key?.(code, fields)) return true;
    const direction = DIRECTIONS[code.replace(/^(Arrow|Stick)/, '')];
    if (!direction && !ACTIVATES.test(code) && !CANCELS.test(code)) return false;
    if (nativeEvent && isShortcut(nativeEvent)) return false;
    // A level under an overlay may go on polling, which must not take the keys from a menu above it.
    const holdsKeys = dialog || (focused && this.stage.$context.covered.length > 0);
    if (!holdsKeys && this.stage.input.$isPolled(code)) {
      // The player has gone back to playing.
      this.focus(undefined);
      return false;
    }
    // Arrows never start focus by themselves, or a game that steers by them would soon click one of its buttons.
    const starts = direction && device === 'gamepad' && !gameListens;
    if (!focused && !starts) return false;
    this.usesPointer = false;

    if (CANCELS.test(code)) {
      if (!dialog) this.focus(undefined);
      return !!dialog && !repeat && dialog.behavior.cancels!() && (dialog.behavior.cancel!(), true);
    }
    nativeEvent?.preventDefault();
    if (!focused?.takesFocus) {
      // The key that opened a dialog may still be down.
      if (direction || !repeat) this.focus(this.first());
      if (!direction && !repeat) this.focused?.behavior.activate?.(device);
      return !!dialog;
    }
    this.showRing();
    if (direction) return this.move(focused, direction);
    if (!repeat) focused.behavior.activate?.(device);
    return !!focused.behavior.activate;
  }

  /** Says whether a widget used the direction. A game still hears those that only move focus. */
  private move(from: Entry, direction: Point): boolean {
    if (from.behavior.nudge?.(direction)) return true;
    this.focus(nextInDirection(() => this.candidates(), from, direction) ?? from);
    return false;
  }

  /** Takes focus from a scene that is no longer on top. Returns what had it in a scene that has just come back. */
  private followScene(): Entry | undefined {
    const { scene } = this.stage;
    const { place, focused } = this;
    if (focused && place?.scene && place.scene !== scene) {
      this.leftIn.set(place.scene, new WeakRef(focused));
      this.focus(undefined);
    }
    const left = scene ? this.leftIn.get(scene)?.deref() : undefined;
    if (!left || !isShown(left.node)) return undefined;
    this.leftIn.delete(scene!);
    return this.usesPointer || this.focused ? undefined : left;
  }

  private first(): Entry | undefined {
    return nextInOrder(this.candidates(), undefined, 1);
  }

  private candidates(): Entry[] {
    const { dialog } = this;
    if (dialog) return reachable([dialog], null);
    return reachable(this.outermost, this.stage.$viewport.visibleRect());
  }

  private showRing(): void {
    const { focused } = this;
    const shows = focused?.registry && !this.usesPointer && !focused.behavior.cancel;
    attempt(() => this.ring.surround(shows ? focused.node : undefined));
  }

  private announce(entry: Entry, type: 'focus' | 'blur'): void {
    attempt(() => entry.behavior.focusChanged?.(type === 'focus'));
    deliver(type, {}, [entry.node], { owed: new Set([entry.node]) });
  }
}

/** Sends a node the click that a pointer on its middle would. Errors are held for the caller's operation. */
export function click(node: Node, pointerType: string): void {
  const path = pathOf(node);
  if (!isListening(node) || node.stage!.$inputBlocked || path.some(refusesClicks)) return;
  const { width, height } = node.getContentSize();
  const middle = node.convertToWorldSpace({ x: width / 2, y: height / 2 });
  const still = { deltaX: 0, deltaY: 0, pointerId: -1, button: 0, nativeEvent: undefined };
  deliver('click', { ...middle, ...still, pointerType, target: node }, path, { take: () => false });
}

/** One that is closing holds nothing. Nor does one that is paused, which could never be closed. */
function isOpen({ node }: Entry): boolean {
  return isShown(node) && isListening(node) && !refusesClicks(node);
}

function isShortcut({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}
