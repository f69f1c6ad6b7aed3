// Names, tags, and the ways of finding children.
import { CHILDREN, LIST_COUNT, NAME_HASH, NO_TAG, TAG } from '../../assembly/layout.js';
import { callable, fail, reject, show } from '../checks.js';
import { core, readInt } from '../core/instance.js';
import { checkName, checkTag } from './arguments.js';
import { getInt, parentOf } from './fields.js';
import { isNotPart } from './life.js';
import { isChildOf } from './lifecycle.js';
import type { Node } from './node.js';
import { addressOf } from '../core/parking.js';
import { appendChildren, nodeAt } from './occupants.js';

/** The character classes of C++ regular expressions, which cocos2d-x patterns use. */
const POSIX_CLASSES: Record<string, string> = {
  alnum: 'A-Za-z0-9',
  alpha: 'A-Za-z',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-\\/:-@\\[-`{-~',
  space: '\\s',
  upper: 'A-Z',
  xdigit: '0-9A-Fa-f',
};

export function nameOf(node: Node): string {
  if (!node.$parked) addressOf(node);
  return node.$name;
}

export function setName(node: Node, name: string): void {
  checkName(node, name);
  core.setKey(addressOf(node), NAME_HASH, core.hashName(name));
  node.$name = name;
}

export function setTag(node: Node, tag: number): void {
  checkTag(node, tag);
  core.setKey(addressOf(node), TAG, tag);
}

export function childCount(parent: Node): number {
  const list = getInt(parent, CHILDREN);
  return list && readInt(list + LIST_COUNT) - (parent.$belongings?.parts ?? 0);
}

export function childByTag(parent: Node, tag: number): Node | null {
  checkTag(parent, tag);
  if (tag === NO_TAG)
    fail('INVALID_TAG', parent, 'tag -1 means "no tag", so it cannot be looked up. Use another.');
  return nodeAt(core.findChildByTag(addressOf(parent), tag));
}

export function childByName(parent: Node, name: string): Node | null {
  checkName(parent, name);
  if (!name)
    fail(
      'INVALID_NAME',
      parent,
      'the empty name "" means "no name", so it cannot be looked up. Use another.',
    );
  let child = nodeAt(core.findChildByNameHash(addressOf(parent), core.hashName(name)));
  while (child && child.$name !== name) child = nodeAt(core.nextWithSameNameHash(child.$at));
  return child;
}

export function enumerateChildren(node: Node, pattern: string, callback: (node: Node) => unknown): void {
  if (typeof pattern !== 'string' || !pattern)
    reject(node, 'the pattern', 'a string of names', pattern, 'INVALID_PATTERN');
  callable(node, 'the callback', callback);
  const atAnyDepth = pattern.startsWith('//');
  const fromParent = pattern.endsWith('/..');
  const levels = pattern
    .slice(atAnyDepth ? 2 : 0, fromParent ? -3 : undefined)
    .split('/')
    .map((piece) => compileLevel(node, piece));

  addressOf(node);
  const start = fromParent ? parentOf(node) : node;
  if (!start || search(start, levels, callback) || !atAnyDepth) return;
  descend(start, (descendant) => (search(descendant, levels, callback) ? 'stop' : 'enter'));
}

function compileLevel(node: Node, piece: string): RegExp {
  const source = piece.replace(/\[:([a-z]+):]/g, (text, name: string) =>
    Object.hasOwn(POSIX_CLASSES, name) ? POSIX_CLASSES[name]! : text,
  );
  try {
    // Compiling it alone first refuses a piece such as `a)(b`, which the wrapping would balance.
    return new RegExp(`^(?:${new RegExp(source).source})$`);
  } catch {
    fail(
      'INVALID_PATTERN',
      node,
      `${show(piece)} is not a regular expression. Escape its special characters.`,
    );
  }
}

/** Says whether the callback asked to stop. */
function search(start: Node, levels: RegExp[], callback: (node: Node) => unknown): boolean {
  return descend(start, (node, depth) => {
    if (!levels[depth]!.test(node.$name)) return 'skip';
    if (depth + 1 < levels.length) return 'enter';
    return callback(node) === true ? 'stop' : 'skip';
  });
}

/** Walks snapshots of the descendants, parents first, passing over those that have left. Says whether it stopped. */
function descend(top: Node, visit: (node: Node, depth: number) => 'enter' | 'skip' | 'stop'): boolean {
  const pending: [child: Node, parent: Node, depth: number][] = [];
  const queueChildren = (parent: Node, depth: number): void => {
    if (parent.isDestroyed()) return;
    for (const child of appendChildren([], addressOf(parent)).reverse()) pending.push([child, parent, depth]);
  };
  queueChildren(top, 0);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent, depth] = next;
    const verdict = isChildOf(node, parent) && isNotPart(node) ? visit(node, depth) : 'skip';
    if (verdict === 'stop') return true;
    if (verdict === 'enter') queueChildren(node, depth + 1);
  }
  return false;
}
