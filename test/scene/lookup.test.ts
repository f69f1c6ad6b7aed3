import { describe, expect, test } from 'vitest';
import { Node } from 'zelkova2d';
import { add, addMany, names } from '../support/trees';

function matches(node: Node, pattern: string) {
  const found: Node[] = [];
  node.enumerateChildren(pattern, (match) => void found.push(match));
  return names(found);
}

describe.each([0, 100])('among %i other children', (others) => {
  test('a sort changes which duplicate is found', () => {
    const parent = new Node();
    addMany(parent, others);
    const [a, b] = [add(parent, 'twin', 5), add(parent, 'twin', 1)];
    a.tag = b.tag = 7;
    expect(parent.getChildByTag(7)).toBe(a);
    expect(parent.getChildByName('twin')).toBe(a);
    parent.sortAllChildren();
    expect(parent.getChildByTag(7)).toBe(b);
    expect(parent.getChildByName('twin')).toBe(b);
  });

  test('lookups follow renaming and removal, and match exactly', () => {
    const parent = new Node();
    addMany(parent, others);
    const child = add(parent, 'old');
    expect(parent.getChildByName('old')).toBe(child);
    child.name = 'new';
    expect(parent.getChildByName('new')).toBe(child);
    for (const miss of ['old', 'New', 'ne', 'new ', 'constructor'])
      expect(parent.getChildByName(miss)).toBeNull();
    child.removeFromParent();
    expect(parent.getChildByName('new')).toBeNull();
  });

  test('names that collide under common hashes stay apart', () => {
    const parent = new Node();
    addMany(parent, others);
    const awkward = ['Aa', 'BB', 'costarring', 'liquid', 'declinate', 'macallums', '\0', '\ud800', '\ud801'];
    const children = awkward.map((name) => add(parent, name));
    awkward.forEach((name, i) => expect(parent.getChildByName(name)).toBe(children[i]));
  });
});

test('every one of 200,000 names finds its own node', () => {
  const parent = new Node();
  const children = addMany(parent, 200_000);
  expect(children.filter((child) => parent.getChildByName(child.name) !== child)).toHaveLength(0);
  parent.destroy();
});

describe('enumerateChildren', () => {
  test('stops altogether once the callback returns true', () => {
    const top = new Node();
    for (const name of 'ab') addMany(add(top, name), 2);
    const found: Node[] = [];
    top.enumerateChildren('//n.', (node) => found.push(node) === 1);
    expect(names(found)).toBe('n0');
  });

  test('matches whole names, alternatives included', () => {
    const top = new Node();
    for (const name of ['a', 'ab', 'b', 'cb']) add(top, name);
    expect(matches(top, 'a|b')).toBe('a b');
  });

  test('knows POSIX classes', () => {
    const top = new Node();
    for (const name of ['a1', 'a-1', '42']) add(top, name);
    expect(matches(top, '[[:alnum:]]+')).toBe('a1 42');
    expect(matches(top, '[[:digit:]]+')).toBe('42');
  });

  test('a trailing /.. starts from the parent', () => {
    const top = new Node();
    const start = add(top, 'start');
    add(top, 'x1');
    add(add(start, 'child'), 'x2');
    expect(matches(start, 'x./..')).toBe('x1');
    expect(matches(top, 'x./..')).toBe('');
  });

  test('skips nodes that the callback removes or destroys', () => {
    const top = new Node();
    const [first, second, third] = addMany(top, 4);
    const seen: string[] = [];
    top.enumerateChildren('//.+', (node) => {
      seen.push(node.name);
      if (node !== first) return;
      second.removeFromParent();
      third.destroy();
      first.destroy();
    });
    expect(seen).toEqual(['n0', 'n3']);
  });
});
