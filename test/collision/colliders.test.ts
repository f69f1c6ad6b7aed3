import { describe, expect, test } from 'vitest';
import { Colliders, memoryStats, moveBy, Node, reparent, Stage } from 'zelkova2d';
import { parkAll } from '../../src/core/parking.js';
import { expectCode } from '../support/errors.js';
import { collect } from '../support/garbage.js';
import { seededRandom } from '../support/random.js';

const ORIGIN = { x: 0, y: 0 };

function setUp() {
  const stage = new Stage({ width: 100, height: 100 });
  const space = stage.root.addChild(new Node());
  const [set, others] = [new Colliders(space), new Colliders(space)];
  function put(x, y, shape = { radius: 5 }, into = set, parent = space) {
    const node = into.add(parent.addChild(new Node()), shape);
    node.setPosition(x, y);
    return node;
  }
  /** With these far away, a set is large enough to be kept up to date one node at a time. */
  const addBystanders = () => Array.from({ length: 200 }, (_, i) => put(1000 + 20 * i, 1000));
  return { stage, space, set, others, put, addBystanders };
}

function countPairs(set) {
  let pairs = 0;
  set.forEachOverlap(() => pairs++);
  return pairs;
}

describe('edges', () => {
  const TILE = { width: 10, height: 10 };

  test('shapes that only touch do not overlap, but a point on their edge is in both', () => {
    const { set, put } = setUp();
    const tiles = [put(-5, 0, TILE), put(5, 0, TILE)];
    put(15, 0);
    const found = [];
    set.forEachAt(ORIGIN, (node) => found.push(tiles.indexOf(node)));
    expect([countPairs(set), found]).toEqual([0, [0, 1]]);
  });

  test('a ray cannot slip through a corner, a seam, or a wall with no thickness', () => {
    const { set, put } = setUp();
    put(5, 5, TILE);
    put(5, -5, TILE);
    put(50, 0, { width: 0, height: 10 });
    expect(set.cast({ x: -7, y: 17 }, { x: 9, y: 1 }).distance).toBeCloseTo(7 * Math.SQRT2);
    expect(set.cast({ x: -7, y: 0 }, { x: 9, y: 0 })).toMatchObject({ x: 0, normalX: -1, normalY: 0 });
    expect(set.cast({ x: 20, y: 1 }, { x: 90, y: 1 })).toMatchObject({ x: 50, normalX: -1 });
    expect(set.cast({ x: 90, y: 1 }, { x: 20, y: 1 })).toMatchObject({ x: 50, normalX: 1 });
  });

  test('a circle that was stopped by a cast can leave, or slide along, but not go on', () => {
    const { set, put } = setUp();
    const random = seededRandom(1);
    put(0, 0, { width: 400, height: 10 }).rotation = 17;
    put(1000, 0, { radius: 30 });
    for (let i = 0; i < 100; i++) {
      const target = { x: i % 2 ? 1000 : 0, y: 0 };
      const hit = set.cast({ x: target.x + random.between(-50, 50), y: 100 }, target, 3);
      expect(set.cast(hit, { x: hit.x + hit.normalX, y: hit.y + hit.normalY }, 3)).toBeNull();
      expect(set.cast(hit, { x: hit.x + hit.normalY, y: hit.y - hit.normalX }, 3)).toBeNull();
      expect(set.cast(hit, target, 3).distance).toBeCloseTo(0, 8);
    }
  });

  test('a cast that starts inside a shape meets it at once, even if it goes nowhere', () => {
    const { set, put } = setUp();
    const node = put(2, 0);
    expect(set.cast(ORIGIN, ORIGIN)).toEqual({ node, ...ORIGIN, distance: 0, normalX: -1, normalY: 0 });
  });

  test('nodes at the ends of the number line do not upset the rest', () => {
    const { set, put, addBystanders } = setUp();
    addBystanders();
    for (let power = -300; power <= 300; power += 3) put(10 ** power, -100, { radius: 0 });
    put(-1e308, 1e308).scale = 1e-308;
    const pair = [put(0, 0), put(1, 0)];
    expect([countPairs(set), set.nearest(pair[0]) === pair[1]]).toEqual([1, true]);
  });
});

describe('following nodes', () => {
  test('shapes follow actions, normalised positions and reparenting', () => {
    const { stage, space, set, put, addBystanders } = setUp();
    addBystanders();
    const node = put(0, 0);
    const isAt = (x, y) => set.nearest({ x, y }, 0) === node;
    node.runAction(moveBy(2, 100, 0));
    for (const x of [0, 50, 100]) {
      expect(isAt(x, 0)).toBe(true);
      stage.step(1);
    }
    node.setNormalizedPosition(0.5, 0.5);
    for (const side of [80, 200]) {
      space.setContentSize(side, side);
      expect(isAt(side / 2, side / 2)).toBe(false);
      stage.render();
      expect(isAt(side / 2, side / 2)).toBe(true);
    }
    const cart = space.addChild(new Node());
    reparent(node, cart);
    for (const x of [0, 40, 80]) {
      cart.x = x;
      expect(isAt(100 + x, 100)).toBe(true);
    }
  });

  test('a node outside the space can be asked about, unless the space is flat', () => {
    const { stage, space, set, put } = setUp();
    const [target, hero] = [put(0, 20), stage.root.addChild(new Node()).addChild(new Node())];
    Object.assign(space, { x: 100, rotation: 90, scale: 2 });
    hero.x = hero.parent.x = 70;
    expect(set.nearest(hero, 0) === target).toBe(true);
    space.scale = 0;
    expectCode('SINGULAR_TRANSFORM', () => set.nearest(hero));
  });

  test('a node that was given its shape elsewhere collides once an ancestor arrives', () => {
    const { space, set } = setUp();
    const [gun, ship, fleet] = [set.add(new Node(), { radius: 1 }), new Node(), new Node()];
    ship.addChild(gun);
    fleet.addChild(ship);
    expect(set.has(gun)).toBe(false);
    space.addChild(fleet);
    expect(set.nearest(ORIGIN)).toBe(gun);
  });

  test('a node that is removed and put back in a callback is not visited for where it was', () => {
    const { space, set, others, put } = setUp();
    const bullet = put(0, 0);
    for (let i = 0; i < 3; i++) put(i, 0, undefined, others);
    let hits = 0;
    set.forEachOverlap(others, () => {
      hits++;
      bullet.removeFromParent();
      space.addChild(bullet);
    });
    expect([hits, set.has(bullet)]).toEqual([1, true]);
  });

  test('a callback may replace nearly every node, and query the new ones', () => {
    const { set, put, addBystanders } = setUp();
    const nodes = addBystanders();
    const visited = [];
    set.forEachInCircle(ORIGIN, 1e4, (node) => {
      if (visited.push(nodes.indexOf(node)) > 1) return;
      for (const other of nodes.slice(1, -1)) other.destroy();
      addBystanders();
      expect(set.nearest(put(0, 9)) === nodes[0]).toBe(true);
    });
    expect([visited, countPairs(set)]).toEqual([[0, 199], 2]);
  });

  test('destroying the space in a callback ends the visits, and leaves the set empty', () => {
    const { space, set, put } = setUp();
    for (let i = 0; i < 4; i++) put(i, 0);
    let visits = 0;
    set.forEachOverlap(() => (visits++, space.destroy()));
    set.separate();
    expect([visits, set.size, set.nearest(ORIGIN), countPairs(set)]).toEqual([1, 0, null, 0]);
  });

  test('a filter may remove what it is shown', () => {
    const { set, put } = setUp();
    const nodes = [10, 20, 30, 40].map((x) => put(x, 0));
    const hit = set.cast(ORIGIN, { x: 99, y: 0 }, 0, (node) => (node.x < 35 && node.destroy(), true));
    expect([hit.node === nodes[3], hit.x]).toEqual([true, 35]);
  });

  test('an error in a callback ends only that query', () => {
    const { set, put } = setUp();
    for (let i = 0; i < 3; i++) put(i, 0);
    let visits = 0;
    set.forEach(() => {
      visits++;
      expect(() => set.forEachOverlap(() => JSON.parse(''))).toThrow(SyntaxError);
    });
    expect(visits).toBe(3);
  });

  test('a removed node is collected with no further query, and so is a forgotten set with its level', async () => {
    const { space, set, put } = setUp();
    const hero = new Node();
    const forgotten = (() => {
      const [enemy, level] = [put(0, 0), new Node()];
      const levelSet = new Colliders(level);
      levelSet.add(level.addChild(hero), { radius: 1 });
      for (const each of [set, levelSet]) each.forEachAt(ORIGIN, () => {});
      enemy.removeFromParent();
      hero.removeFromParent();
      return [enemy, level, levelSet, new Colliders(space)].map((each) => new WeakRef(each));
    })();
    parkAll();
    await collect();
    expect(forgotten.map((reference) => reference.deref())).toEqual([
      undefined,
      undefined,
      undefined,
      undefined,
    ]);
    expect([set.size, hero.parent]).toEqual([0, null]);
  });

  test('forgotten sets give their memory back', async () => {
    const { space } = setUp();
    const nodes = Array.from({ length: 4000 }, (_, i) => Object.assign(space.addChild(new Node()), { x: i }));
    const useSets = () => {
      for (const set of Array.from({ length: 4 }, () => new Colliders(space))) {
        for (const node of nodes) set.add(node);
        set.nearest(ORIGIN);
      }
    };
    const sizes = [];
    for (let round = 0; round < 5; round++) {
      useSets();
      await collect();
      sizes.push(memoryStats().wasmBytes);
    }
    expect(sizes[4]).toBe(sizes[1]);
  });
});

describe('separate', () => {
  test('moves each of a pair half the way, in the space of its own parent', () => {
    const { space, set, put } = setUp();
    const cart = space.addChild(new Node());
    cart.rotation = 90;
    cart.scale = 2;
    const [walker, rider] = [put(-4, 0), put(0, 0, { radius: 2.5 }, set, cart)];
    set.separate();
    expect([walker.x, walker.y, rider.x, rider.y]).toEqual([-7, 0, 0, 1.5]);
  });

  test('pushes out of obstacles, which stay, and two in line push once', () => {
    const { set, others, put } = setUp();
    const walls = [-10, 10].map((x) => put(x, 0, { width: 20, height: 20 }, others));
    const [ball, crate] = [put(-10, 13), put(1, 12, { width: 8, height: 8 })];
    set.separate(others);
    expect([ball, crate, ...walls].map(({ x, y }) => `${x}, ${y}`)).toEqual([
      '-10, 15',
      '1, 14',
      '-10, 0',
      '10, 0',
    ]);
  });

  test('leaves any two turned shapes just touching', () => {
    const { between, pick } = seededRandom(2);
    const { set, others, put } = setUp();
    const shape = () => pick([{ radius: between(4, 9) }, { width: between(8, 20), height: between(8, 20) }]);
    for (let i = 0; i < 100; i++) {
      const [mover, fixed] = [put(between(-5, 5), between(-5, 5), shape()), put(0, 0, shape(), others)];
      for (const node of [mover, fixed]) node.rotation = between(0, 360);
      const start = mover.getPosition();
      set.separate(others);
      const end = mover.getPosition();
      const overlapsAt = (share) => {
        let overlaps = false;
        mover.setPosition(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share);
        set.forEachOverlap(others, () => (overlaps = true));
        return overlaps;
      };
      expect([overlapsAt(0.999), overlapsAt(1.001)]).toEqual([true, false]);
      for (const node of [mover, fixed]) node.destroy();
    }
  });

  test('spreads a crowd that was born on one spot, the same way each time', () => {
    const spread = () => {
      const { set, put } = setUp();
      const nodes = Array.from({ length: 100 }, () => put(0, 0));
      for (let i = 0; i < 120; i++) set.separate();
      for (const node of nodes) set.add(node, { radius: 4.9 });
      expect(countPairs(set)).toBe(0);
      return nodes.map((node) => node.getPosition());
    };
    const positions = spread();
    expect(Math.max(...positions.map(({ x, y }) => Math.hypot(x, y)))).toBeLessThan(100);
    expect(spread()).toEqual(positions);
  });
});

describe('bad input', () => {
  const visit = () => {};

  test.each([
    ['INVALID_NUMBER', { radius: NaN }],
    ['INVALID_NUMBER', { radius: -1 }],
    ['INVALID_NUMBER', { radius: '4' }],
    ['INVALID_NUMBER', { width: 4 }],
    ['INVALID_NUMBER', { width: 4, height: Infinity }],
    ['INVALID_NUMBER', { offset: { x: 1 } }],
    ['INVALID_ARGUMENT', { radius: 4, width: 4, height: 4 }],
    ['INVALID_ARGUMENT', { x: 0, y: 0, width: 4, height: 4 }],
    ['INVALID_ARGUMENT', { offset: null }],
    ['INVALID_ARGUMENT', 4],
  ])('%s for the shape %j, and the old shape stays', (code, shape) => {
    const { set, put } = setUp();
    const node = put(0, 0);
    expectCode(code, () => set.add(node, shape));
    expect(set.cast({ x: -9, y: 0 }, ORIGIN).x).toBe(-5);
  });

  test.each([
    ['NOT_A_NODE', () => new Colliders()],
    ['NOT_A_NODE', ({ set }) => set.add(ORIGIN)],
    ['DESTROYED', ({ set, node }) => (node.destroy(), set.add(node))],
    ['INVALID_ARGUMENT', ({ set, stage }) => set.add(stage.root.addChild(new Node()))],
    ['INVALID_ARGUMENT', ({ set, stage }) => set.forEachOverlap(new Colliders(stage.root), visit)],
    ['INVALID_ARGUMENT', ({ set, others }) => set.forEachOverlap(others)],
    ['INVALID_ARGUMENT', ({ set, node }) => set.forEachOverlap(node, visit)],
    ['INVALID_ARGUMENT', ({ set }) => set.separate(0.5)],
    ['INVALID_ARGUMENT', ({ set }) => set.nearest(3, 4)],
    ['INVALID_ARGUMENT', ({ set }) => set.nearest(ORIGIN, 4, true)],
    ['INVALID_ARGUMENT', ({ set, node }) => set.forEachInBox(node, visit)],
    ['INVALID_ARGUMENT', ({ set, node }) => (node.removeFromParent(), set.nearest(node))],
    ['INVALID_NUMBER', ({ set }) => set.nearest(ORIGIN, NaN)],
    ['INVALID_NUMBER', ({ set }) => set.forEachAt({ x: 0, y: NaN }, visit)],
    ['INVALID_NUMBER', ({ set }) => set.forEachInCircle(ORIGIN, -1, visit)],
    ['INVALID_NUMBER', ({ set }) => set.forEachInBox({ ...ORIGIN, width: -1, height: 1 }, visit)],
    ['INVALID_NUMBER', ({ set }) => set.cast(ORIGIN, { x: Infinity, y: 0 })],
  ])('%s for %s', (code, call) => {
    const world = setUp();
    expectCode(code, () => call({ ...world, node: world.put(0, 0) }));
  });
});

describe('memory', () => {
  test('forgotten sets make room for new ones without the collector, and a resting set still answers', () => {
    const { stage, space, set, put } = setUp();
    const [leaving] = [put(-50, 0), put(-51, 0), put(-52, 0)];
    const crowd = Array.from({ length: 1000 }, (_, i) => space.addChild(new Node()).attr({ x: i }));
    const playRound = () => {
      const forgotten = new Colliders(space);
      for (const node of crowd) forgotten.add(node);
      forgotten.nearest(ORIGIN);
      for (let frame = 0; frame < 12; frame++) stage.step(0);
    };
    expect(countPairs(set)).toBe(3);
    for (let round = 0; round < 3; round++) playRound();
    const { wasmBytes } = memoryStats();
    for (let round = 0; round < 100; round++) playRound();
    expect(memoryStats().wasmBytes).toBe(wasmBytes);
    leaving.removeFromParent();
    expect(countPairs(set)).toBe(1);
  });

  test('a pile has its pairs refused, within bounded memory, and can still be pushed apart', () => {
    const { set, put } = setUp();
    const pile = Array.from({ length: 10_000 }, () => put(0, 0));
    const { wasmBytes } = memoryStats();
    expectCode('OUT_OF_MEMORY', () => countPairs(set));
    set.separate();
    expect(memoryStats().wasmBytes - wasmBytes).toBeLessThan(200 << 20);
    expect(pile.filter(({ x }) => x).length).toBeGreaterThan(100);
  });
});

describe('shapes at rest against each other', () => {
  test.each([100, 1_000_000])('no longer overlap once they are parted, %i units out', (x) => {
    const { set, others, put } = setUp();
    const random = seededRandom(3);
    for (let i = 0; i < 200; i++) {
      put(x + random.between(0, 9), i * 100 + random.between(0, 9), { radius: 8 });
      put(x, i * 100, i % 2 ? { radius: 8 } : { width: 9, height: 9 }, others).rotation = i;
    }
    set.separate(others);
    let pairs = 0;
    set.forEachOverlap(others, () => pairs++);
    expect(pairs).toBe(0);
  });

  test('slide along a wall of boxes, past its joints', () => {
    const { set, put } = setUp();
    for (let i = 0; i < 10; i++) put(100, i * 16, { width: 16, height: 16 });
    const hit = set.cast({ x: 1.3, y: 2.7 }, { x: 200, y: 31 }, 4);
    expect(hit.x).toBeCloseTo(88);
    expect(set.cast(hit, { x: hit.x, y: 140 }, 4)).toBe(null);
  });

  test('stay where they are if one carries the other', () => {
    const { set, others, put } = setUp();
    const knight = put(10, 10);
    put(3, 0, { radius: 5 }, others, knight);
    set.separate(others);
    expect(knight.getPosition()).toEqual({ x: 10, y: 10 });
  });
});

test('the nearest is found when the filter refuses nearly all, and it asks about each once', () => {
  const world = new Node();
  const set = new Colliders(world);
  for (let x = 2000; x > 0; x--) set.add(world.addChild(new Node().attr({ x })), { radius: 1 });
  const asked = [];
  const isWanted = (node) => (asked.push(node), node.x === 1500 || node.x === 1700);
  expect(set.nearest({ x: 0, y: 0 }, Infinity, isWanted).x).toBe(1500);
  expect(new Set(asked).size).toBe(asked.length);
  expect(set.nearest({ x: 0, y: 0 }, 1400, isWanted)).toBeNull();
});
