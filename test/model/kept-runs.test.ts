// Kept runs change nothing but the cost: after every random edit, a frame's records are those of the general walk.
import { assert, expect, test } from 'vitest';
import { DrawNode, Node, Sprite } from 'zelkova2d';
import * as layout from '../../assembly/layout';
import { setDetachOnAllocate, validateCore } from '../../src/core/diagnostics';
import { core, heap, readInt } from '../../src/core/instance';
import { HEIGHT, WIDTH } from '../core/draw-lists';
import { seededRandom } from '../support/random';
import { blankTexture } from '../support/recording-canvas';
import { runOptions } from './conditions';

const textures = [blankTexture(20, 10), blankTexture(7, 31)];
const WORDS = layout.RECORD_SIZE / 4;

/** Whether no axis separates a sprite from the view. Culling may let others through, and not the same on each path. */
function showsInView(a, b, c, d, tx, ty) {
  const [dx, dy] = [tx + (a + c - WIDTH) / 2, ty + (b + d - HEIGHT) / 2];
  const overlapsAlong = (x, y) =>
    2 * Math.abs(dx * x + dy * y) <
    Math.abs(a * x + b * y) + Math.abs(c * x + d * y) + WIDTH * Math.abs(x) + HEIGHT * Math.abs(y);
  return overlapsAlong(1, 0) && overlapsAlong(0, 1) && overlapsAlong(-b, a) && overlapsAlong(-d, c);
}

function published() {
  const first = readInt(layout.RECORDS) >> 2;
  const list: { matrix: number[]; rest: string }[] = [];
  for (let at = first; at < first + readInt(layout.RECORDS_SIZE) / 4; at += WORDS) {
    const [a, b, c, d, tx, ty] = heap.f32.subarray(at, at + 6);
    const [state, id, color, stamp] = heap.i32.subarray(at + 8, at + 12);
    const isSprite = !(state & layout.ANY_OP);
    if (isSprite && !showsInView(a, b, c, d, tx, ty)) continue;
    // Turns that cancel out may leave a trace on one path only.
    const isVague = isSprite && [a, b, c, d].some((part) => part && Math.abs(part) < 1e-4);
    const known = isVague ? state & ~15 : state;
    list.push({
      matrix: [a, b, c, d, tx, ty],
      rest: [id, known, color, stamp, isSprite && heap.i32[at + 6]].join(),
    });
  }
  return list;
}

function play(seed: number, seen) {
  const { below, between, pick } = seededRandom(seed);
  const root = new Node();
  const buffers = core.openStage(root.$at);
  const far = pick([0, 0, 1e6]);
  const spread = pick([0.45, 0.45, 1, 1.5]);
  const camera = root.addChild(new Node().attr({ x: WIDTH / 2, y: HEIGHT / 2 }));
  const layer = camera.addChild(
    below(3) ? new Node() : new Sprite(textures[0]).attr({ anchorX: 0, anchorY: 0 }),
  );
  layer.attr({ x: -far, y: far, ySort: below(3) === 0 });
  layer.setCascadeOpacityEnabled(true);
  const place = (node) =>
    node.setPosition(far + between(-WIDTH, WIDTH) * spread, between(-HEIGHT, HEIGHT) * spread - far);
  const spawn = (node: Node = new Sprite(pick(textures))) => (place(node), layer.addChild(node));
  const crowd = Array.from({ length: spread > 1 ? 700 : 200 }, () => spawn());
  const away: Node[] = [];
  const takeOut = () => crowd.splice(below(crowd.length), 1)[0];

  const usual: ((node) => unknown)[] = [
    (node) => (node.x += between(-9, 9)),
    (node) => (node.y += between(-30, 30)),
    (node) => (node.y = pick(crowd).y),
    place,
    (node) => (node.rotation = pick([0, 33, 200])),
    (node) => node.setScale(pick([1, -1, 0.7, 0]), pick([1, 3])),
    (node) => node.setAnchorPoint(between(-1, 2), 0),
    (node) => node.setSkewX(pick([0, 20])),
    (node) => node.ignoreAnchorPointForPosition(true),
    (node) => (node.width = pick([5, 1e7, -8])),
    (node) => (node.visible = !node.visible),
    (node) => (node.opacity = pick([0, 100, 255])),
    (node) => (node.color = pick(['red', 'white'])),
    (node) => (node.blendMode = pick(['add', 'normal'])),
    (node) => node.setFlash('lime', pick([0, 0.5])),
    (node) => (node.flippedX = !node.flippedX),
    (node) => node.setTexture?.(pick([...textures, null])),
    (node) => (node.globalZOrder = pick([0, 0, -1, 2])),
    (node) => (node.isolated = !node.isolated),
    (node) => node.addChild(new Sprite(textures[1]), pick([-1, 0])),
    (node) => node.removeAllChildren(),
    () => crowd.push(spawn()),
    () => takeOut().destroy(),
    () => Array.from({ length: 25 }, () => (takeOut().destroy(), crowd.push(spawn()))),
    () => crowd.push(spawn(away.pop())),
    () => crowd.push(spawn(new DrawNode().attr({ width: 9, height: 9 }))),
    () => layer.setPosition(layer.x + between(-9, 9), layer.y + between(-9, 9)),
    () => (camera.rotation += between(-1, 1)),
    () => (camera.scale *= between(0.98, 1.02)),
    () => core.listHits(root.$at, between(0, WIDTH), between(0, HEIGHT)),
  ];
  const rare: ((node) => unknown)[] = [
    () => away.push(takeOut()) && away.at(-1)!.removeFromParent(),
    (node) => (node.localZOrder = pick([-1, 0, 1])),
    (node) => node.setOrderOfArrival(pick(crowd).getOrderOfArrival()),
    (node) => node.setNormalizedPosition(between(0, 3), between(0, 3)),
    (node) => (node.joinsYSort = true),
    () => (layer.width = between(0, 50)),
    () => (layer.ySort = !layer.ySort),
    () => (layer.opacity = pick([90, 255])),
    () => (layer.isolated = !layer.isolated),
    () => (camera.scale = pick([1, 1, 0.5, 6, -1])),
    () => layer.sortAllChildren(),
    () => crowd.forEach((node) => (node.x += 1)),
    () => crowd.forEach((node) => (node.rotation += 1)),
  ];

  const frame = () => core.buildFrame(root.$at, buffers, WIDTH, HEIGHT, 1, 1, 0, 0, 0, 0);
  for (let step = 0; step < 60; step++) {
    const disturbs = below(5) === 0;
    const edit = pick(disturbs ? rare : usual);
    edit(pick(crowd));
    validateCore();
    frame();
    const isKept = readInt(layout.VISITED) < readInt(layout.DRAWN);
    seen[isKept ? 'kept' : 'walked']++;
    if (isKept && layer.ySort) seen.sorted++;
    if (isKept && spread > 1) seen.windowed++;
    validateCore();
    const kept = published();
    core.buildSubtree(root.$at, 0, 1, 0, 0, -1, 0, HEIGHT, 0, 0, WIDTH, HEIGHT, 0xffffff);
    const fresh = published();
    const isOff = (value, expected) => !(Math.abs(value - expected) <= 1e-3 + Math.abs(expected) * 1e-6);
    const wrong = kept.findIndex(
      ({ matrix, rest }, i) =>
        rest !== fresh[i]?.rest || matrix.some((part, j) => isOff(part, fresh[i].matrix[j])),
    );
    if (wrong >= 0)
      assert.fail(`after ${edit}, ${JSON.stringify(kept[wrong])} for ${JSON.stringify(fresh[wrong])}`);
    assert.equal(kept.length, fresh.length, `the records after ${edit}`);
    // Time for the layer to calm down.
    for (let i = isKept ? below(3) : 12; i > 0; i--) frame();
  }
  core.closeStage(root.$at, buffers);
  for (const node of [root, ...away]) node.destroy();
}

test.each([false, true])('kept records agree with fresh ones, detaching the views: %s', (detaches) => {
  const seen = { kept: 0, walked: 0, sorted: 0, windowed: 0 };
  const games = Math.ceil(runOptions.numRuns / (detaches ? 16 : 4));
  const firstSeed = runOptions.seed + (detaches ? 1e6 : 0);
  setDetachOnAllocate(detaches);
  try {
    for (let seed = firstSeed; seed < firstSeed + games; seed++) {
      try {
        play(seed, seen);
      } catch (cause) {
        throw new Error(`The game with seed ${seed} went wrong`, { cause });
      }
    }
  } finally {
    setDetachOnAllocate(false);
  }
  if (!detaches)
    for (const key in seen) expect(seen[key], `frames that were ${key}`).toBeGreaterThan(2 * games);
});
