// What keys and gamepads do to focus, and which of them the game is left with.
import { attempt } from '../callbacks.js';
import type { Point } from '../geometry.js';
import { isClaimed, screenButtons } from '../input/claims.js';
import { steeredByPad } from '../input/gamepads.js';
import type { FocusGate } from '../input/input.js';
import { pathOf } from '../input/routing.js';
import type { Held, SwitchFields } from '../input/switches.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { isShown, type Device, type Entry } from './entry.js';
import type { FocusKeeper } from './focus-keeper.js';
import {
  isScrolledAway,
  nextInDirection,
  nextInOrder,
  nextRow,
  rowsInView,
  type ChooseRows,
} from './navigation.js';

const DIRECTIONS: Record<string, Point> = {
  Up: { x: 0, y: 1 },
  Down: { x: 0, y: -1 },
  Left: { x: -1, y: 0 },
  Right: { x: 1, y: 0 },
};
const PAGES: Record<string, number> = { PageUp: -1, PageDown: 1, Home: -1e9, End: 1e9 };
const ACTIVATES = /^(Enter|NumpadEnter|Space|A)$/;
const CANCELS = /^(Escape|B)$/;
const MODIFIES = /^(Shift|Control|Alt|Meta|CapsLock)/;

export class FocusKeys implements FocusGate {
  private readonly stage: Stage;
  private readonly keeper: FocusKeeper;
  /** The held keys that began by moving focus, and the dialog or scene that they did it in. Only they repeat it. */
  private readonly steering = new WeakMap<Held, Node>();

  constructor(stage: Stage, keeper: FocusKeeper) {
    this.stage = stage;
    this.keeper = keeper;
  }

  withholds(held?: Held): boolean {
    const { dialog, focused } = this.keeper;
    return !!dialog || (!!focused && !!held && this.steering.has(held));
  }

  openDialogs(): Node[] {
    return this.keeper.openDialogs();
  }

  cutsOff(listener: Node, dialogsBefore: readonly Node[]): boolean {
    const dialog = this.keeper.dialog?.node;
    return !!dialog && !dialogsBefore.includes(dialog) && !pathOf(listener).includes(dialog);
  }

  pointerWentDown(): void {
    this.keeper.usesPointer = true;
    this.keeper.focus(this.keeper.dialog);
  }

  owns(element: unknown): boolean {
    return !!this.keeper.mirror?.owns(element);
  }

  tab(nativeEvent: KeyboardEvent | undefined, held: ReadonlyMap<string, Held>): void {
    const { keeper } = this;
    const { focused, dialog, mirror } = keeper;
    const way = (nativeEvent?.shiftKey ?? (held.has('ShiftLeft') || held.has('ShiftRight'))) ? -1 : 1;
    // From anywhere else on a page, the browser finds the first or last element itself.
    if (nativeEvent && !(focused && this.owns(nativeEvent.composedPath()[0]))) return;
    if (this.stage.$inputBlocked || (nativeEvent && isShortcut(nativeEvent))) return;
    keeper.usesPointer = false;
    keeper.hasTabbed = true;
    let next = keeper.nextInOrder(focused === dialog ? undefined : focused, way);
    // Only a dialog that Escape can close keeps Tab, or a keyboard would be trapped in it.
    if (dialog?.behavior.cancels!()) next ??= keeper.nextInOrder(undefined, way) ?? dialog;
    else if (next === focused) next = undefined;
    if (next || way < 0) nativeEvent?.preventDefault();
    if (!next && nativeEvent) mirror!.stepOut(way < 0);
    keeper.focus(next);
  }

  route(code: string, fields: SwitchFields, held: Held, listeners: Node[]): Node[] {
    const { keeper } = this;
    keeper.settle();
    // A dialog that this key opens must be ready for the next.
    if (!keeper.focused) keeper.usesPointer = false;
    const { dialog } = keeper;
    const isOurs = !fields.nativeEvent || keeper.mirror?.hasPageFocus() !== false;
    // Assume that a widget uses the key up, so that the game does not get it if the widget's callback throws.
    let spent = isOurs && code !== 'Tab';
    if (spent && !fields.repeat && !MODIFIES.test(code)) keeper.mirror?.notePlay();
    if (spent) attempt(() => (spent = this.use(code, fields, held, listeners)));
    // A direction goes back to the game when focus ends. Enter must not, or closing a menu would also jump.
    if (spent && !fields.repeat && !this.steering.has(held)) held.kept = true;
    if (spent || (!dialog && this.withholds(held))) return [];
    return dialog ? listeners.filter((node) => pathOf(node).includes(dialog.node)) : listeners;
  }

  /** Says whether the key or button is now spent. A dialog's own listeners still hear one that only moved focus. */
  private use(code: string, fields: SwitchFields, held: Held, listeners: Node[]): boolean {
    const { keeper } = this;
    const { dialog } = keeper;
    const focused = keeper.focused ?? dialog;
    const { nativeEvent, repeat } = fields;
    const device = fields.index === undefined ? 'keyboard' : 'gamepad';
    if (device === 'keyboard' && focused?.behavior.key?.(code, fields)) return true;
    if (MODIFIES.test(code) || (nativeEvent && isShortcut(nativeEvent))) return false;
    const direction = DIRECTIONS[code.replace(/^(Arrow|Stick)/, '')];
    const scope = dialog?.node ?? this.stage.scene ?? this.stage.root;
    let target = focused ?? (direction && keeper.given);
    // A gamepad has no Tab, so its directions start focus where the game has no use for them.
    if (direction && device === 'gamepad' && !dialog && !keeper.given) {
      if (steeredByPad.has(scope) || isClaimed(this.stage, code, fields.index)) {
        keeper.focus(undefined);
        return false;
      }
      if (!repeat && !listeners.length)
        target ??= nextInOrder(
          this.candidates(device, (list) => nextRow(list, undefined, 1)),
          undefined,
          1,
        );
    }
    // Focus that a direction took before the game began to steer must not swallow its buttons.
    if (device === 'gamepad' && !dialog && !keeper.given && !keeper.hasTabbed && steeredByPad.has(scope)) {
      keeper.focus(undefined);
      return false;
    }
    if (!target) return false;

    const pages = device === 'keyboard' && PAGES[code];
    const list = pages && listFor(target);
    if (direction || list) {
      if (!repeat) this.steering.set(held, scope);
      if (this.steering.get(held) !== scope) return false;
      nativeEvent?.preventDefault();
      keeper.usesPointer = false;
      if (list) return this.turnPage(list, pages, target);
      if (!focused) keeper.focus(target);
      return !!focused && this.move(focused, direction!, device);
    }
    if (ACTIVATES.test(code)) {
      nativeEvent?.preventDefault();
      // The key that opened a dialog may still be down.
      if (repeat) return !!dialog;
      keeper.usesPointer = false;
      keeper.focus(target.takesFocus ? target : keeper.nextInOrder(undefined, 1));
      const { activate } = keeper.focused?.behavior ?? {};
      activate?.(device);
      return true;
    }
    if (repeat) return false;
    const cancels = CANCELS.test(code);
    if (dialog && cancels && dialog.behavior.cancels!()) {
      keeper.usesPointer = false;
      dialog.behavior.cancel!();
      return true;
    }
    // The player has gone back to playing.
    if (!dialog && (cancels || !keeper.given)) keeper.focus(undefined);
    return false;
  }

  /** Says whether a widget used the direction. */
  private move(from: Entry, direction: Point, device: Device): boolean {
    const { keeper } = this;
    if (!from.takesFocus) keeper.focus(keeper.nextInOrder(undefined, 1));
    else {
      keeper.focus(from);
      if (from.behavior.nudge?.(direction)) return true;
      keeper.focus(
        nextInDirection((chooseRows) => this.candidates(device, chooseRows), from, direction) ?? from,
      );
    }
    return false;
  }

  /** A gamepad passes over the game's on-screen buttons, which would swallow its A. */
  private candidates(device: Device, chooseRows: ChooseRows): Entry[] {
    const all = this.keeper.candidates(chooseRows);
    return device === 'gamepad' ? all.filter(({ node }) => !screenButtons.has(node)) : all;
  }

  /** Focus that has been scrolled out of sight follows, or the next arrow would jump back to it. */
  private turnPage(list: Entry, pages: number, focused: Entry): true {
    list.behavior.page!(pages);
    if (focused !== list && focused.isWithin(list) && isScrolledAway(focused, list.group))
      this.keeper.focus(nextInOrder(rowsInView(list), undefined, pages > 0 ? -1 : 1) ?? focused);
    return true;
  }
}

/** The nearest scroll view around an entry that has something to scroll, or else the first in its dialog. */
function listFor(entry: Entry): Entry | undefined {
  const scrolls = ({ node, behavior }: Entry): boolean => isShown(node) && !!behavior.page?.(0);
  for (let up: Entry | undefined = entry; up; up = up.group) {
    if (scrolls(up)) return up;
    if (up.behavior.cancel) return [...up.members!].find(scrolls);
  }
  return undefined;
}

function isShortcut({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}
