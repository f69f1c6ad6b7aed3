// A game's own handle on focus, and on what screen readers are told.
import { beginOperation, endOperation } from '../callbacks.js';
import { fail, reject } from '../checks.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { checkKeys } from '../option-keys.js';
import { checkNode } from '../scene/arguments.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { entryOf, type Behavior, type Entry } from './entry.js';
import { click, type FocusKeeper } from './focus-keeper.js';
import { checkString } from './skin.js';
import { makeEntry, widgetsOf } from './stage-widgets.js';

const ROLES = ['img', 'text', 'heading', 'status', 'button'] as const;

/** For {@link setAccessible}. What is left out stays as it is. */
export interface AccessibleOptions {
  /** What a screen reader calls the node. Empty gives a widget its caption back. */
  name?: string;
  /** More about it, read after the name. */
  description?: string;
  /**
   * What a node that is not a widget stands for: `'img'` at first. A `'status'` is read out whenever its name changes.
   * A `'button'` takes focus, and gets a `click` from Enter, Space or the A button.
   */
  role?: (typeof ROLES)[number];
}

/** The behaviours that {@link setAccessible} has made, which it may therefore replace. */
const plain = /* @__PURE__ */ new WeakSet<Behavior>();

/** Tells screen readers about any node, or renames a widget. */
export function setAccessible(node: Node, options: AccessibleOptions): void {
  const subject = 'setAccessible';
  checkNode(subject, 'the node', node);
  const { name, description, role } = checkKeys(subject, 'the options', options, [
    'name',
    'description',
    'role',
  ]);
  if (name !== undefined) checkString(subject, 'name', name);
  if (description !== undefined) checkString(subject, 'description', description);
  if (role !== undefined && !ROLES.includes(role))
    reject(subject, 'role', `one of ${ROLES.join(', ')}`, role);
  let entry = entryOf(node) ?? (node as { $makeEntry?(): Entry }).$makeEntry?.();
  if (entry && role && !plain.has(entry.behavior))
    fail('INVALID_ARGUMENT', node, 'a widget has a role of its own. Leave the role out.');

  if (!entry || (role && role !== entry.behavior.role)) {
    const { given, attributes = {} } = entry ?? {};
    const behavior: Behavior = { role: role ?? 'img' };
    if (role === 'button') behavior.activate = (device) => click(node, device);
    plain.add(behavior);
    entry?.exited();
    entry = Object.assign(makeEntry(node, behavior, given), { attributes });
  }
  entry.given = name ?? entry.given;
  if (description !== undefined) entry.set('aria-description', description);
  entry.registry?.noteChange();
}

/** The widget that has focus on this stage, if any. */
export function getFocus(stage: Stage): Node | null {
  const keeper = keeperOf('getFocus', stage);
  const mark = beginOperation();
  keeper.settle();
  endOperation(mark);
  return keeper.focused?.node ?? null;
}

/**
 * Gives focus to a widget, scrolling it into view, or with null takes focus away. Says whether it could: a widget
 * that is hidden, disabled, paused, not on this stage or outside an open dialog cannot have it.
 * For a widget that is still on its way in, as with a new scene, it returns true and tries once that has arrived.
 */
export function setFocus(stage: Stage, node: Node | null): boolean {
  const keeper = keeperOf('setFocus', stage);
  if (node !== null) checkNode('setFocus', 'the node', node);
  const entry = node ? entryOf(node) : undefined;
  if (node && !entry)
    fail(
      'INVALID_ARGUMENT',
      node,
      "it is not a widget. Call setAccessible(node, { name, role: 'button' }) first.",
    );
  if (entry && !keeper.canFocus(entry)) return keeper.focusOnArrival(entry);
  const mark = beginOperation();
  keeper.settle();
  keeper.give(entry);
  endOperation(mark);
  return true;
}

/** Sets the colour of the ring around the focused widget. Null hides it, for a game that shows focus its own way. */
export function setFocusRing(stage: Stage, color: ColorValue | null): void {
  const { ring } = keeperOf('setFocusRing', stage);
  ring.recolor(color === null ? null : new Pigment('setFocusRing', 'the colour', color));
}

function keeperOf(subject: string, stage: Stage): FocusKeeper {
  if (!stage?.$context) reject(subject, 'the stage', 'a Stage', stage);
  return widgetsOf(stage.$context).keeper;
}
