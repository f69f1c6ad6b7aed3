// Lookups in parents wide enough, and asked often enough, to build an index.
import { assert, expect, test } from 'vitest';
import { Node } from 'zelkova2d';
import { SORTED } from '../../assembly/layout';
import { validateCore } from '../../src/core/diagnostics';
import { core, readInt } from '../../src/core/instance';
import { seededRandom } from '../support/random';
import { add, addMany } from '../support/trees';

const TWINS = ['costarring', 'liquid'];

test.each([0, 500])('two names with one hash stay apart among %i others', (others) => {
  const parent = new Node();
  expect(core.hashName(TWINS[0])).toBe(core.hashName(TWINS[1]));
  addMany(parent, others);
  const expectFound = (...expected) => {
    for (let i = 0; i < 10; i++)
      TWINS.forEach((name, j) => assert(parent.getChildByName(name) === expected[j], name));
  };
  const first = add(parent, TWINS[0]);
  expectFound(first, null);
  const second = add(parent, TWINS[1]);
  expectFound(first, second);
  first.name = TWINS[1];
  expectFound(null, first);
  second.name = TWINS[0];
  expectFound(second, first);
  parent.removeChildByName(TWINS[0]);
  expectFound(null, first);
});

test.each([1, 2, 3])('lookups find the first match under renames, retags and removals, seed %i', (seed) => {
  const { below, pick, chance } = seededRandom(seed);
  const anyName = () => (chance(0.2) ? pick(TWINS) : `n${below(pick([4, 400]))}`);
  const anyTag = () => below(pick([4, 400])) * 65_536;
  const parent = new Node();
  let children: { node: Node; name: string; tag: number }[] = [];
  const adopt = (node = new Node()) => {
    const keys = { name: anyName(), tag: anyTag() };
    parent.addChild(Object.assign(node, keys));
    children.push({ node, ...keys });
  };
  const drop = (gone) => (children = children.filter((child) => child !== gone));
  const firstWith = (key, value) => children.find((child) => child[key] === value);
  for (let i = 0; i < 400; i++) adopt();

  for (let step = 0; step < 4000; step++) {
    const [child, name, tag] = [pick(children), anyName(), anyTag()];
    pick([
      () => (child.node.name = child.name = chance(0.1) ? '' : name),
      () => (child.node.tag = child.tag = chance(0.1) ? -1 : tag),
      () => [parent.removeChildByName(name), drop(firstWith('name', name))],
      () => [parent.removeChildByTag(tag), drop(firstWith('tag', tag))],
      () => [child.node.removeFromParent(), drop(child), adopt(child.node)],
      () => adopt(),
      () => children.length < 400 && adopt(),
    ])();
    assert(
      parent.getChildByName(name) === (firstWith('name', name)?.node ?? null),
      `${name} at step ${step}`,
    );
    assert(parent.getChildByTag(tag) === (firstWith('tag', tag)?.node ?? null), `${tag} at step ${step}`);
  }
  expect(parent.getChildrenCount()).toBe(children.length);
  validateCore();
});

test('a shared tag drains 20,000 siblings in stored order', () => {
  const parent = new Node();
  const children = addMany(parent, 20_000);
  for (const child of children) child.tag = 7;
  for (const child of children) {
    assert(parent.getChildByTag(7) === child);
    parent.removeChildByTag(7);
  }
  expect([parent.getChildByTag(7), parent.getChildrenCount()]).toEqual([null, 0]);
});

test('looking up a unique name or tag does not pay for a sort that is owed', () => {
  const parent = new Node();
  addMany(parent, 1000);
  const hero = parent.addChild(new Node(), 5, 'hero');
  for (let i = 0; i < 20; i++) {
    // Each leaves a stale entry in the index.
    for (const tag of [8, 7]) hero.tag = tag;
    parent.addChild(new Node(), 0, 'twin');
    parent.sortAllChildren();
    const sorted = readInt(SORTED);
    assert(parent.getChildByName('hero') === hero && parent.getChildByTag(7) === hero);
    expect(readInt(SORTED)).toBe(sorted);
  }
  const first = parent.addChild(new Node(), -1, 'twin');
  parent.sortAllChildren();
  assert(parent.getChildByName('twin') === first);
});
