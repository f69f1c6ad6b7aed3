// Every query against a brute-force search, in random worlds that are edited between queries and inside callbacks.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Colliders, Node, Stage } from 'zelkova2d';
import { parkAll } from '../../src/core/parking.js';
import { seededRandom } from '../support/random.js';
import { between, box, circle, gap, mapperOf, shapeOf, travel } from './brute-force.js';

const isUnder = (node, top) => !!node && !node.isDestroyed() && (node === top || isUnder(node.parent, top));
const namesOf = (nodes) => nodes.map((node) => node.name);

function randomWorld(seed, count) {
  const random = seededRandom(seed);
  const { between: number, chance, pick } = random;
  const stage = new Stage({ width: 100, height: 100 });
  const space = new Node();
  if (chance(0.6)) stage.root.addChild(space);
  space.setContentSize(200, 200);
  space.rotation = 33;
  const origin = pick([0, 0, 1e6]);
  const side = Math.sqrt(count) * 25;
  const point = () => ({ x: origin + number(0, side), y: number(0, side) });
  const size = () => (chance(0.03) ? number(100, 400) : number(0.5, 30));
  const parents = [space];
  const all = [];
  /** For each set, the shapes that were given, and the nodes that collide in the order that they began to. */
  const sets = [0, 1].map(() => ({ real: new Colliders(space), given: new Map(), order: [] }));

  function noteEdit(moved) {
    for (const set of sets) {
      const arriving = moved ? [moved] : [];
      for (const node of arriving) arriving.push(...node.children);
      set.order = [...set.order.filter((node) => !arriving.includes(node)), ...arriving];
      set.order = set.order.filter((node) => set.given.has(node) && isUnder(node, space));
    }
  }

  function addShape(node, set = chance(0.75) ? sets[0] : sets[1]) {
    const shape = pick([
      {},
      { radius: size() / 2 },
      { radius: size() / 2 },
      { width: size(), height: size() },
    ]);
    if (chance(0.15)) shape.offset = { x: number(-9, 9), y: number(-9, 9) };
    set.real.add(node, shape);
    set.given.set(node, shape);
    set.order = set.order.filter((other) => other !== node);
    if (isUnder(node, space)) set.order.push(node);
  }

  function moveSomewhere(node) {
    if (node.parent && node.parent !== space) node.setPosition(number(-60, 60), number(-60, 60));
    else node.setPosition(point());
  }

  const reshapes = [
    (node) => (node.rotation = number(-180, 180)),
    (node) => node.setScale(number(0.5, 2)),
    (node) => node.setScale(number(-2, 2), number(-2, 2)),
    (node) => node.setContentSize(size(), size()),
    (node) => node.setAnchorPoint(number(0, 1), number(0, 1)),
    (node) => node.setSkewX(number(-40, 40)),
    (node) => node.ignoreAnchorPointForPosition(true),
  ];

  function create() {
    const node = new Node();
    node.name = `${all.push(node)}`;
    node.setContentSize(size(), size());
    node.setAnchorPoint(0.5, 0.5);
    const parent = chance(0.75) ? space : pick(parents);
    (parent.isDestroyed() ? space : parent).addChild(node);
    moveSomewhere(node);
    while (chance(0.35)) pick(reshapes)(node);
    if (chance(0.1)) parents.push(node);
    if (chance(0.95)) addShape(node);
    if (chance(0.1)) addShape(node);
  }

  const edits = [
    create,
    moveSomewhere,
    (node) => (node.x += number(-30, 30)),
    (node) => pick(reshapes)(node),
    (node) => node.setNormalizedPosition(number(0, 1), number(0, 1)),
    () => all.forEach((node) => node.isDestroyed() || (node.y += number(-9, 9))),
    (node) => addShape(node),
    (node) => sets.forEach((set) => (set.real.remove(node), set.given.delete(node))),
    (node) => (chance(0.7) ? node.removeFromParent() : node.destroy()),
    () => {
      const node = all.find((other) => !other.isDestroyed() && !other.parent);
      if (node) noteEdit(space.addChild(node));
    },
    () => stage.render(),
    parkAll,
  ];

  function edit() {
    const node = pick(chance(0.3) && parents.length > 1 ? parents.slice(1) : all);
    if (!node.isDestroyed()) pick(edits)(node);
    noteEdit();
  }

  /** A point or a node, with where that is. */
  function place() {
    const node = chance(0.4) && pick(sets[0].order);
    const given = node || point();
    return [given, node ? mapperOf(node, space)(node.getAnchorPointInPoints()) : given];
  }

  for (let i = 0; i < count; i++) create();
  const shapesOf = (set) =>
    set.order.map((node) => ({ node, shape: shapeOf(node, space, set.given.get(node)) }));
  return { random, sets, edit, noteEdit, point, place, shapesOf };
}

function visited(query) {
  const found = [];
  query((...nodes) => found.push(namesOf(nodes).join()));
  return found;
}

/** Nearest first, and in order where distances are equal. */
function ranked(bodies, distanceOf) {
  const found = bodies.map((body) => ({ ...body, distance: distanceOf(body.shape) }));
  return found.filter(({ distance }) => distance < Infinity).toSorted((a, b) => a.distance - b.distance);
}

function overlappingPairs({ shapesOf }, mine, theirs) {
  const others = shapesOf(theirs);
  const isFar = (a, b) => Math.abs(a.corners[0].x - b.corners[0].x) > a.span + b.span;
  const withSpan = ({ shape }) =>
    Object.assign(shape, {
      span: shape.radius + Math.max(...shape.corners.map(({ x }) => Math.abs(x - shape.corners[0].x))),
    });
  others.forEach(withSpan);
  return shapesOf(mine).flatMap((one, i) => {
    withSpan(one);
    return others
      .slice(mine === theirs ? i + 1 : 0)
      .filter(
        ({ node, shape }) => node !== one.node && !isFar(one.shape, shape) && gap(one.shape, shape) === 0,
      )
      .map(({ node }) => [one.node, node]);
  });
}

/** Each returns how many things it found, so that a test can show that it was not empty. */
const CHECKS = {
  members({ sets: [{ real, order }] }) {
    expect(visited((visit) => real.forEach(visit))).toEqual(namesOf(order));
    expect([real.size, order.every((node) => real.has(node))]).toEqual([order.length, true]);
    return order.length;
  },

  areas({ sets: [set], random, place, point, shapesOf }) {
    const [[given, at], radius] = [place(), random.between(0, 90)];
    const rect = { ...point(), width: random.between(0, 200), height: random.between(0, 60) };
    const bodies = shapesOf(set);
    const within = (area, except?) =>
      bodies
        .filter(({ node, shape }) => node !== except && gap(area, shape) === 0)
        .map(({ node }) => node.name);
    expect(visited((visit) => set.real.forEachAt(given, visit))).toEqual(within(circle(at), given));
    expect(visited((visit) => set.real.forEachInCircle(given, radius, visit))).toEqual(
      within(circle(at, radius), given),
    );
    expect(visited((visit) => set.real.forEachInBox(rect, visit))).toEqual(within(box(rect)));
    return within(circle(at), given).length;
  },

  nearest({ sets: [set], random, place, shapesOf }) {
    const [[given, at], limit] = [place(), random.pick([Infinity, random.between(0, 30)])];
    const filter = random.pick([undefined, (node) => (set.real.nearest(node), node.name % 7 === 0)]);
    const expected = ranked(shapesOf(set), (shape) => gap(circle(at), shape)).find(
      ({ node, distance }) => node !== given && distance <= limit && (!filter || node.name % 7 === 0),
    );
    expect(set.real.nearest(given, limit, filter)?.name).toBe(expected?.node.name);
    return expected ? 1 : 0;
  },

  casts({ sets: [set], random, place, point, shapesOf }) {
    const [[given, from], radius] = [place(), random.pick([0, random.between(0, 12)])];
    const to = { ...point(), ...random.pick([{}, {}, { x: from.x }, { y: from.y }]) };
    const met = ranked(shapesOf(set), (shape) => travel(from, to, radius, shape)).filter(
      ({ node }) => node !== given,
    );
    expect(visited((visit) => set.real.forEachAlong(given, to, radius, visit))).toEqual(
      met.map(({ node }) => node.name),
    );

    const filter = random.pick([undefined, (node) => (set.real.cast(node, to), node.name % 3 === 0)]);
    const first = met.find(({ node }) => !filter || node.name % 3 === 0);
    const hit = set.real.cast(given, to, radius, filter);
    expect(hit?.node.name).toBe(first?.node.name);
    if (!first?.distance) return 0;
    const stop = between(from, to, first.distance / Math.hypot(to.x - from.x, to.y - from.y));
    expect([hit.distance, hit.x, hit.y]).toEqual(
      [first.distance, stop.x, stop.y].map((value) => expect.closeTo(value, 5)),
    );
    // Only the true normal leads away from the shape at full speed.
    expect(gap(circle({ x: hit.x + hit.normalX, y: hit.y + hit.normalY }, radius), first.shape)).toBeCloseTo(
      1,
      5,
    );
    return 1;
  },

  pairs(world) {
    const [mine, theirs] = [0, 1].map(() => world.random.pick(world.sets));
    const expected = overlappingPairs(world, mine, theirs).map((pair) => namesOf(pair).join());
    const query = (visit) =>
      mine === theirs ? mine.real.forEachOverlap(visit) : mine.real.forEachOverlap(theirs.real, visit);
    expect(visited(query)).toEqual(expected);
    return expected.length;
  },

  'pairs, with edits and queries in the callback'(world) {
    const [mine, theirs] = [0, 1].map(() => world.random.pick(world.sets));
    let due = overlappingPairs(world, mine, theirs);
    let visits = 0;
    mine.real.forEachOverlap(theirs.real, (...pair) => {
      expect(namesOf(pair)).toEqual(namesOf(due.shift() ?? []));
      if (++visits > 12) return;
      const victim = world.random.pick(pair);
      if (world.random.chance(0.5)) victim.removeFromParent();
      else victim.destroy();
      world.noteEdit();
      due = due.filter(([one, other]) => mine.order.includes(one) && theirs.order.includes(other));
      if (visits === 2) CHECKS.areas(world);
    });
    expect(due).toHaveLength(0);
    return visits;
  },
};

test('every query equals a brute-force search, whatever is edited in between', () => {
  const found = Object.fromEntries(Object.keys(CHECKS).map((name) => [name, 0]));
  const property = fc.property(fc.integer(), fc.constantFrom(3, 20, 60, 60, 400), (seed, count) => {
    const world = randomWorld(seed, count);
    for (let round = 0; round < 30; round++) {
      do world.edit();
      while (world.random.chance(0.5));
      const name = world.random.pick(Object.keys(CHECKS));
      if (count < 400 || !name.startsWith('pairs') || round % 4 === 0) found[name] += CHECKS[name](world);
    }
  });
  fc.assert(property, { numRuns: 50, seed: 1, endOnFailure: true });
  expect(Object.keys(found).filter((name) => found[name] < 30)).toEqual([]);
});
