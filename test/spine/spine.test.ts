import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import { Spine } from 'zelkova2d/spine';
import { Slice } from '../../src/spine/slice.js';
import { box, easelOn, point } from '../nodes/easel';
import { expectCode } from '../support/errors';
import { defineSpineTests } from './cases';
import { load } from './skeleton';

describe.each(['never', 'always'])("with the compositor '%s'", (compositor) => {
  defineSpineTests(createCanvas, () => ({ compositor }));
});

async function open(animation = undefined) {
  const easel = easelOn(createCanvas);
  onTestFinished(() => easel.stage.dispose());
  const spine = easel.add(new Spine(await load()));
  if (animation) spine.state.setAnimation(0, animation);
  return { ...easel, spine, elbow: spine.skeleton.findBone('elbow').appliedPose };
}

test("it plays by its node's time", async () => {
  const { stage, spine, elbow } = await open('reach');
  stage.root.timeScale = 0.5;
  stage.step(0.5);
  expect(elbow.worldX).toBeCloseTo(45);
  spine.pause();
  stage.step(0.5);
  expect(elbow.worldX).toBeCloseTo(45);
  spine.state.setAnimation(0, 'reach');
  spine.invalidate();
  expect(elbow.worldX).toBeCloseTo(40);
});

test('one that is added during a step shows its animation, not its setup pose, in that frame', async () => {
  const { stage, spine, elbow } = await open();
  spine.removeFromParent();
  stage.root.runAction(z.callFunc(() => stage.root.addChild(spine).state.setAnimation(0, 'reach')));
  stage.step(0.1);
  expect(elbow.worldX).toBeCloseTo(40);
});

test('out of view it makes no vertices, and at rest it paints nothing', async () => {
  const { stage, spine } = await open('turn');
  const made = vi.spyOn(Slice.prototype, 'write');
  onTestFinished(() => made.mockRestore());
  spine.x = 300;
  stage.step(0.1);
  expect(made).not.toHaveBeenCalled();
  spine.x = 0;
  stage.step(2);
  expect(made).toHaveBeenCalled();
  for (let i = 0; i < 10; i++) stage.step(10);
  expect(stage.stats.skipped).toBe(true);
});

test.each(['reach', 'turn', 'bulge'])(
  'partial redraws of %s leave the picture that a whole one does',
  async (name) => {
    const { stage, spine, pixels } = await open(name);
    spine.attr({ scale: 0.2, rotation: 20, x: 30, y: 40 });
    for (let i = 0; i < 5; i++) stage.step(0.21);
    expect(stage.stats.repainted).toBeGreaterThan(0);
    expect(stage.stats.repainted).toBeLessThan(1);
    const patched = pixels();
    stage.invalidate();
    expect(pixels().every((byte, i) => byte === patched[i])).toBe(true);
  },
);

test('it is hit by its triangles, after clipping, until it has a hit area', async () => {
  const { stage, spine } = await open();
  spine.getSlotNode('ground');
  const hits = () =>
    [point(10, 10), point(30, 50), point(10, 50)].map(({ x, y }) => stage.hitTest(x, y) === spine);
  expect(hits()).toEqual([true, true, false]);
  spine.hitArea = box(0, 45, 15, 10);
  expect(hits()).toEqual([false, false, true]);
  spine.hitArea = null;
  expect(hits()).toEqual([true, true, false]);
  expect(spine.getDrawnBounds()).toMatchObject({ width: expect.closeTo(100), height: expect.closeTo(100) });
});

test("a bone node has its bone's place, turn and scale within the step", async () => {
  const { stage, spine } = await open('turn');
  const socket = spine.getBoneNode('elbow');
  expect(spine.getBoneNode('elbow')).toBe(socket);
  expect([socket.x, socket.y]).toEqual([expect.closeTo(30), expect.closeTo(70)]);
  let tip;
  spine.scheduleOnce(() => (tip = socket.convertToWorldSpace(point(10, 5))), 1);
  stage.step(1);
  expect(tip).toEqual({ x: expect.closeTo(25), y: expect.closeTo(90) });
  expect(expectCode('INVALID_NAME', () => spine.getBoneNode('elbo')).message).toContain('"elbow"');
});

test('onPose overrides the animation', async () => {
  const { stage, spine, elbow } = await open('reach');
  spine.onPose = () => (spine.skeleton.findBone('elbow').pose.x = 5);
  stage.step(0.1);
  expect(elbow.worldX).toBeCloseTo(5);
});

test('physics feels the node move, and an ancestor only within the physics space', async () => {
  const swayAfter = async (move) => {
    const { stage, spine, add } = await open();
    const carrier = add(new z.Node());
    spine.removeFromParent();
    carrier.addChild(spine);
    for (let i = 0; i < 6; i++) {
      if (i > 2) move(spine, carrier, i);
      stage.step(1 / 60);
    }
    return spine.skeleton.findBone('tail').appliedPose.worldX - 80;
  };
  expect(await swayAfter((spine) => (spine.x += 5))).toBeLessThan(-2);
  expect(await swayAfter((_, carrier) => (carrier.x += 5))).toBeCloseTo(0);
  const inWorld = (spine, carrier, i) => (i === 3 ? (spine.physicsSpace = carrier.parent) : (carrier.x += 5));
  expect(await swayAfter(inWorld)).toBeLessThan(-2);
});

test('events arrive once, and go on after a listener has thrown', async () => {
  const { stage, spine } = await open();
  const heard = [];
  spine.state.setAnimation(0, 'reach', true);
  spine.state.addListener({
    event(_, { intValue }) {
      spine.invalidate();
      if (heard.push(intValue) === 1) throw new Error('from the listener');
    },
  });
  expect(() => stage.step(0.6)).toThrow('from the listener');
  spine.invalidate();
  stage.step(0.95);
  expect(heard).toEqual([7, 7]);
});

test('a listener may destroy it', async () => {
  const { stage, spine, at } = await open('reach');
  spine.getSlotNode('arm');
  spine.state.addListener({ complete: () => spine.destroy() });
  stage.step(1.1);
  expect([spine.isDestroyed(), at(10, 10)]).toEqual([true, 'clear']);
});

test('it refuses what is not data', () => {
  expect(expectCode('INVALID_ARGUMENT', () => new Spine(load())).message).toContain('await');
});
