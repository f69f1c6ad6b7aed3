// Which of a stage's widgets has focus, as dialogs, scenes and widgets come and go.
import { attempt } from '../callbacks.js';
import { Pigment } from '../draw/pigment.js';
import { deliver, isCovered, pathOf, refusesClicks } from '../input/routing.js';
import { isListening } from '../scene/belongings.js';
import { FINISHED } from '../scene/life.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { isShown, type Entry } from './entry.js';
import { FocusRing } from './focus-ring.js';
import type { Mirror } from './mirror.js';
import {
  nearestSibling,
  nextInOrder,
  nextRow,
  placeOf,
  reachable,
  type ChooseRows,
  type Place,
} from './navigation.js';
import { isOnScreen } from './overlay-box.js';

export class FocusKeeper {
  /** The entries that are in no scroll view or dialog. */
  readonly outermost = new Set<Entry>();
  /** In the order that they came on stage. */
  readonly dialogs: Entry[] = [];
  readonly ring = new FocusRing(new Pigment('Focus', 'ringColor', { r: 255, g: 214, b: 92 }));
  focused: Entry | undefined;
  mirror: Mirror | undefined;
  /** While the player does, no ring shows. */
  usesPointer = false;
  /** Whether Tab has been pressed since the latest dialog opened. Until then, a dialog itself needs no ring. */
  hasTabbed = false;
  /** The widget that the game last gave focus to in each scene, or under the root, outside any dialog. */
  private readonly givenIn = new WeakMap<Node, WeakRef<Entry>>();
  /** The dialog that held focus when that was last looked at, and what had focus before each one that has. */
  private holder: Entry | undefined;
  private readonly before = new WeakMap<Entry, WeakRef<Entry> | undefined>();
  /** Where the focused widget was when it took focus, for when it has gone. */
  private place: Place | undefined;
  /** What had focus in each scene that another has been pushed over. */
  private readonly leftIn = new WeakMap<Node, WeakRef<Entry>>();
  /** A widget that the game asked for before it had entered the stage. */
  private awaited: Entry | undefined;
  private readonly stage: Stage;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  /** The latest dialog that is open. */
  get dialog(): Entry | undefined {
    for (let i = this.dialogs.length; i--;) if (isOpen(this.dialogs[i]!)) return this.dialogs[i];
    return undefined;
  }

  /** While there is one, a menu is showing: focus outlasts other keys, and a direction brings it back. */
  get given(): Entry | undefined {
    const entry = this.givenIn.get(this.scope)?.deref();
    return entry && this.canFocus(entry) ? entry : undefined;
  }

  private get scope(): Node {
    return this.stage.scene ?? this.stage.root;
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
    if (!entry) this.givenIn.delete(this.scope);
    else if (!this.dialog) this.givenIn.set(this.scope, new WeakRef(entry));
    this.take(entry);
  }

  /** As `focus`, and away from the page's own controls too. */
  take(entry: Entry | undefined): void {
    this.awaited = undefined;
    this.focus(entry);
    if (entry) this.mirror?.takePageFocus();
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
    if (this.focused && !this.dialog && this.isOutOfSight(this.focused) && !this.given) this.focus(undefined);
    const { awaited } = this;
    if (awaited && this.canFocus(awaited)) this.give(awaited);
    else if (awaited && !this.isArriving(awaited)) this.awaited = undefined;
  }

  private isOutOfSight(entry: Entry): boolean {
    while (entry.group) entry = entry.group;
    return !isOnScreen(entry.node, this.stage);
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
    if (isNew) this.hasTabbed = false;
    let back: Entry | undefined;
    if (holder && holder !== dialog && !isOpen(holder) && !this.isInLeftScene(holder)) {
      back = this.before.get(holder)?.deref();
      this.before.delete(holder);
    }
    if (!dialog) back ??= this.followScene();
    if (focused && focused === this.focused && this.canFocus(focused)) return;
    // The player may have gone to another part of the page, which a dialog allows.
    if (!focused && !back && dialog === holder) return;
    if (!back && !isNew && !this.usesPointer && this.place) {
      back = nearestSibling(this.place, !!focused?.registry && isShown(focused.node));
      if (back && !dialog && this.givenIn.get(this.scope)?.deref() === focused)
        this.givenIn.set(this.scope, new WeakRef(back));
    }
    if (back && this.canFocus(back)) return this.focus(back);
    this.focus(dialog && ((!this.usesPointer && this.nextInOrder(undefined, 1)) || dialog));
    if (isNew && !this.mirror?.isTypingElsewhere()) this.mirror?.takePageFocus();
  }

  /** Whether it waits in a scene that another has been pushed over. */
  private isInLeftScene({ node }: Entry): boolean {
    return !node.isDestroyed() && !!node.parent && (!node.$context || isCovered(node));
  }

  /** The page has moved its focus to this entry's element. */
  enterFromPage(entry: Entry): void {
    if (entry === this.focused) return;
    this.usesPointer = false;
    this.hasTabbed = true;
    this.focus(entry);
  }

  /** The widget after this one in the tree, or before it if `way` is -1. With none, the first or the last. */
  nextInOrder(from: Entry | undefined, way: 1 | -1): Entry | undefined {
    return nextInOrder(
      this.candidates((list) => nextRow(list, from, way)),
      from,
      way,
    );
  }

  candidates(chooseRows: ChooseRows): Entry[] {
    const { dialog } = this;
    if (dialog) return reachable([dialog], null, chooseRows);
    return reachable(this.outermost, this.stage.$viewport.visibleRect(), chooseRows);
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

  private showRing(): void {
    const { focused } = this;
    const shows = focused?.registry && !this.usesPointer && (this.hasTabbed || !focused.behavior.cancel);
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
