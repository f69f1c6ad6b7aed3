// Giving a node something to show, and something to do to its subtree.
import * as layout from '../../assembly/layout.js';
import { readInt, writeInt } from '../core/instance.js';
import type { Group } from '../draw/content.js';
import type { Picture } from '../draw/picture.js';
import { nextStamp } from '../draw/stamp.js';
import type { Rect } from '../geometry.js';
import {
  getExtra,
  getInt,
  hasFlag,
  setExtras,
  setFlag,
  setRareFlag,
  touch,
  touchLook,
  updateFlag,
  writeFlag,
} from './fields.js';
import type { Content, Described } from '../paint/kind.js';
import type { NodeHandle } from './handle.js';
import { ALWAYS_GROUP } from './life.js';
import { paints } from './occupants.js';

/** For content that could paint anywhere. */
export const UNBOUNDED_INK: Rect = { x: -1e15, y: -1e15, width: 2e15, height: 2e15 };

const groups = /* @__PURE__ */ new WeakMap<NodeHandle, Group>();

export function contentOf(node: NodeHandle): Content | undefined {
  return paints[getInt(node, layout.ID)];
}

export function setPicture(node: NodeHandle, picture: Picture | undefined): void {
  store(node, picture, picture ? picture.stamp : 0, layout.PAINTS);
  setInk(node, picture?.overflows ? UNBOUNDED_INK : null);
}

/** Call it again after every change in what the content shows. */
export function setContent(node: NodeHandle, content: Described | undefined): void {
  store(
    node,
    content,
    nextStamp(),
    layout.PAINTS | layout.PAINTS_CUSTOM | (content?.boxy ? 0 : layout.CURVED),
  );
  setRareFlag(node, layout.COSTLY_TO_CUT, content?.kind.isCostlyToCut?.(content) === true);
}

/** Has the next frame paint a node's content again, if the node is on a stage and still has some that is described. */
export function renewContent(node: NodeHandle): void {
  if (node.$context && hasFlag(node, layout.PAINTS_CUSTOM)) setContent(node, contentOf(node) as Described);
}

/** Sets the box around all that the node paints, in its own space. Null means its content box. */
export function setInk(node: NodeHandle, ink: Rect | null): void {
  if (!ink) return updateFlag(node, layout.HAS_INK, false);
  const { x, y, width, height } = ink;
  const isKnown =
    hasFlag(node, layout.HAS_INK) &&
    getExtra(node, layout.INK) === x &&
    getExtra(node, layout.INK + 8) === y &&
    getExtra(node, layout.INK + 16) === x + width &&
    getExtra(node, layout.INK + 24) === y + height;
  if (isKnown) return;
  setExtras(node, layout.INK, layout.HAS_INK, 'the painted area', [x, y, x + width, y + height]);
}

export function groupOf(node: NodeHandle): Group | undefined {
  return groups.get(node);
}

/** For a node with no content of its own. It is a sorting group while it has one. */
export function setGroup(node: NodeHandle, group: Group | undefined): void {
  const at = touch(node, layout.CLIPS | layout.CURVED);
  writeInt(at + layout.STAMP, nextStamp());
  if (!group) return void groups.delete(node);
  groups.set(node, group);
  writeFlag(at, layout.CLIPS | (group.clip?.boxy === false ? layout.CURVED : 0), true);
}

export function makeAlwaysGroup(node: NodeHandle): void {
  setFlag(node, layout.SORTING_GROUP, true);
  node.$life |= ALWAYS_GROUP;
}

function store(node: NodeHandle, content: Content | undefined, stamp: number, flags: number): void {
  // Only starting or ceasing to paint alters the node's bounds.
  updateFlag(node, layout.PAINTS, content !== undefined);
  const at = touchLook(node, layout.PAINTS_CUSTOM | layout.CURVED);
  paints[readInt(at + layout.ID)] = content;
  writeInt(at + layout.STAMP, stamp);
  writeFlag(at, flags, content !== undefined);
}
