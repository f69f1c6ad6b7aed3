// What the core writes for isolated, cached and flashing nodes.
import { describe, expect, test } from 'vitest';
import { CanvasNode, ClippingNode, Node, Sprite } from 'zelkova2d';
import * as layout from '../../assembly/layout';
import { validateCore } from '../../src/core/diagnostics';
import { core, readFloat, readInt } from '../../src/core/instance';
import { blankTexture } from '../support/recording-canvas';
import { framesOf, pictureOf, readRecords } from './draw-lists';

const texture = blankTexture(20, 10, 0);

function spriteAt(parent: Node, x: number, y: number) {
  const sprite = parent.addChild(new Sprite(texture));
  sprite.setPosition(x, y);
  return sprite;
}

/** A sprite at (100, 100) that holds two more, one of them a level down. */
function scene(mode: 'isolated' | 'cached') {
  const root = new Node();
  const group = spriteAt(root, 100, 100);
  group[mode] = true;
  const child = spriteAt(group, 50, 5);
  const inner = group.addChild(new Node());
  const deep = spriteAt(inner, 10, 45);
  const frame = framesOf(root);
  frame();
  return { root, group, child, inner, deep, frame };
}

const kindsOf = (records) => records.map(({ kind }) => kind).join(' ');

describe('an isolated node', () => {
  test('gives its opacity, blend and flash to the push, and its colour to what is inside', () => {
    const { root, group, child, inner, frame } = scene('isolated');
    for (const node of [root, group]) node.setCascadeOpacityEnabled(true);
    for (const node of [group, inner]) node.setCascadeColorEnabled(true);
    Object.assign(group, { opacity: 100, blendMode: 'erase', flashAmount: 1 }).setColor('#f00');
    root.opacity = 128;
    const { records } = frame();
    expect(kindsOf(records)).toBe('push sprite sprite sprite pop');
    expect(records[0]).toMatchObject({ opacity: 50, blend: 4, box: [88, 153, 152, 207] });
    expect(records[0].state & 0xf000).toBe(layout.ISOLATED | layout.FLASHED);
    for (const record of records.slice(1, 4)) {
      expect(record).toMatchObject({ opacity: 255, blend: 0, rgb: 0x0000ff });
      expect(record.state & layout.FLASHED).toBe(0);
    }
    expect(child.getDisplayedOpacity()).toBe(255);
    group.opacity = 0;
    expect(frame().records).toEqual([]);
  });

  test('is a sorting group for as long as it is isolated or cached', () => {
    const node = Object.assign(new Node(), { cached: true, sortingGroup: false, isolated: false });
    expect([node.isolated, node.sortingGroup]).toEqual([true, true]);
    node.cached = false;
    expect([node.isolated, node.sortingGroup]).toEqual([false, false]);
  });

  test('has one push when it clips too, whose box holds nested groups', () => {
    const { root, group, frame } = scene('isolated');
    const clip = root.addChild(new ClippingNode({ x: 0, y: 0, width: 300, height: 300 }));
    clip.isolated = true;
    group.removeFromParent();
    clip.addChild(group);
    spriteAt(clip, 200, 200);
    const { records } = frame();
    expect(kindsOf(records)).toBe('push push sprite sprite sprite pop sprite pop');
    expect(records[0].state & 0xf000).toBe(layout.ISOLATED | layout.CLIPPED);
    expect([records[0].box, records[7].box]).toEqual([0, 7].map(() => [88, 93, 212, 207]));
  });

  test('damages its box when it fades, and only what moved when its box grows', () => {
    const { group, child, frame } = scene('isolated');
    group.opacity = 10;
    expect(frame().patches).toEqual([
      { box: [88, 153, 152, 207], kinds: ['push', 'sprite', 'sprite', 'sprite', 'pop'] },
    ]);
    child.x += 5;
    expect(frame().patches).toEqual([{ box: [128, 193, 157, 207], kinds: ['push', 'sprite', 'pop'] }]);
  });
});

describe('a cached node', () => {
  test('is one record, and keeps its stamp through changes to its place and look', () => {
    const { group, frame } = scene('cached');
    const { stamp } = frame().records[0];
    Object.assign(group, { x: 120, rotation: 5, scaleX: 2, opacity: 9, blendMode: 'add', flashAmount: 1 });
    expect(frame()).toMatchObject({ visited: 2, records: [{ kind: 'cached', stamp, opacity: 9, blend: 1 }] });
    group.x = 5000;
    expect([frame().records, frame().records]).toEqual([[], []]);
    group.x = 100;
    expect(frame().records[0].stamp).toBe(stamp);
  });

  test.each(
    Object.entries({
      'a move': ({ deep }) => deep.x++,
      'a tint': ({ deep }) => deep.setColor('#123456'),
      'a flash': ({ deep }) => deep.setFlash('red'),
      'a removal': ({ deep }) => deep.removeFromParent(),
      'removing a child': ({ child }) => child.removeFromParent(),
      'a sorted reorder': ({ group, child }) => [child.localZOrder++, group.sortAllChildren()],
      'its own size': ({ group }) => group.setContentSize(3, 3),
      'its own flip': ({ group }) => group.setFlippedX(true),
      'its own picture': ({ group }) => group.setTexture(blankTexture(20, 10, 1)),
      'a move that a snapshot saw first': ({ group, deep }) => [(deep.x = 1e7), pictureOf(group)],
      'a move while it was not cached': ({ group, deep, frame }) => {
        group.cached = false;
        deep.x = 1e4;
        for (let i = 0; i < 3; i++) frame();
        group.cached = true;
      },
    }),
  )('gets a new stamp, once, after %s', (_, change) => {
    const parts = scene('cached');
    const stampNow = () => parts.frame().records[0].stamp;
    const before = stampNow();
    change(parts);
    const after = stampNow();
    expect(after).not.toBe(before);
    expect(stampNow()).toBe(after);
    validateCore();
  });

  test('passes a change on to the cached nodes around it', () => {
    const { group, inner, deep, frame } = scene('cached');
    inner.cached = true;
    const stamps = () => [frame().records[0].stamp, pictureOf(group)[2].stamp];
    const before = stamps();
    deep.opacity = 3;
    expect(stamps().map((stamp, i) => stamp === before[i])).toEqual([false, false]);
  });

  test('has bounds in its own space, and a box that fills the view around an unbounded painter', () => {
    const { group, frame } = scene('cached');
    core.measureSubtree(group.$at);
    [0, 0, 60, 50].forEach((side, i) => expect(readFloat(layout.BOX_RESULT + i * 8)).toBeCloseTo(side));
    group.addChild(new CanvasNode({ draw() {} }));
    expect(frame().records[0].box).toEqual([-32767, -32767, 32767, 32767]);
  });

  test('builds a part of its picture at the cost of that part, with a list for each depth', () => {
    const { group, inner, frame } = scene('cached');
    for (let i = 0; i < 10_000; i++) spriteAt(group, 1000 + (i % 100) * 40, Math.floor(i / 100) * 40);
    Object.assign(group, { opacity: 1, blendMode: 'add' });
    const { visited } = frame();
    expect(pictureOf(group, { box: [1000, 0, 1080, 80] })).toHaveLength(9);
    expect(readInt(layout.VISITED) - visited).toBeLessThan(200);

    const outer = pictureOf(group, { box: [0, 0, 5, 5], rgb: 7 });
    const [start, size] = [readInt(layout.RECORDS), readInt(layout.RECORDS_SIZE)];
    expect(outer).toMatchObject([{ kind: 'sprite', opacity: 255, blend: 0, rgb: 7 }]);
    expect([pictureOf(inner, { depth: 1 }).length, frame().records.length]).toEqual([1, 1]);
    expect(readRecords(start, size).map(({ words }) => words)).toEqual([outer[0].words]);
  });
});

test("a flash is in a sprite's record, and changes any other record", () => {
  const { root, group, frame } = scene('cached');
  const sprite = spriteAt(root, 10, 10);
  sprite.setFlash({ r: 1, g: 2, b: 3 }, 0.5);
  expect(frame().records[1].flash).toBe(0x80030201);
  expect([sprite.flashAmount, sprite.getFlashColor()]).toEqual([0.5, { r: 1, g: 2, b: 3 }]);
  sprite.flashAmount = -1;
  expect(frame().records[1].state & layout.FLASHED).toBe(0);

  for (const color of ['#fff', '#f00', '#f01']) {
    group.setFlash(color);
    expect([frame().change, frame().change]).toEqual([layout.FRAME_PATCHED, layout.FRAME_UNCHANGED]);
  }
});
