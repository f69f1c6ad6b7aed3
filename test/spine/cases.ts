// What a skeleton must draw on every path. `optionsOf` gives a stage's options for one.
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { Spine } from 'zelkova2d/spine';
import { distance, easelOn, point } from '../nodes/easel';
import { load } from './skeleton';

const WHITE = '255,255,255,255';

export function defineSpineTests(createCanvas, optionsOf) {
  async function open() {
    const easel = easelOn(createCanvas, optionsOf());
    onTestFinished(() => easel.stage.dispose());
    const expectAt = (x, y, channels) =>
      expect(
        distance(easel.channelsAt(x, y), channels),
        `${easel.channelsAt(x, y)} at ${x}, ${y}`,
      ).toBeLessThan(3);
    return { ...easel, expectAt, spine: easel.add(new Spine(await load())) };
  }

  test('a skeleton has its blend modes, both tints, its clip and both kinds of page', async () => {
    const { expectAt, at } = await open();
    expectAt(10, 10, [128, 128, 128, 255]);
    expectAt(30, 10, [255, 228, 168, 255]);
    expectAt(50, 10, [100, 50, 20, 255]);
    expectAt(70, 10, [228, 178, 148, 255]);
    expect([at(5, 30), at(35, 30)]).toEqual(['blue', 'red']);
    for (const x of [60, 90]) expectAt(x, 30, [255, 255, 255, 128]);
    expect([19, 20, 59, 60].map((x) => at(x, 50))).toEqual(['clear', WHITE, WHITE, 'clear']);
    expect(at(30, 70)).toBe('lime');
  });

  test('a weighted mesh follows its bones and its deform', async () => {
    const { spine, stage, painted, at } = await open();
    expect(painted(60, 80)).toEqual({ left: 0, right: 60, bottom: 60, top: 80 });
    spine.state.setAnimation(0, 'reach');
    stage.step(0.5);
    expect(painted(60, 80).right).toBe(80);
    spine.state.setAnimation(0, 'bulge');
    spine.x = -120;
    stage.step(1);
    expect(at(10, 61)).toBe('lime');
  });

  test.each([false, true])(
    'it takes its tint, opacity and flash, when cut by a slot node: %s',
    async (isCut) => {
      const { spine, expectAt, stage } = await open();
      if (isCut) spine.getSlotNode('screens');
      stage.render();
      spine.attr({ color: 'rgb(255 255 128)', opacity: 128 });
      expectAt(5, 30, [0, 0, 128, 128]);
      expectAt(30, 50, [255, 255, 128, 128]);
      spine.setCascadeOpacityEnabled(true);
      spine.setFlash('red', 1);
      for (const y of [10, 70]) expectAt(10, y, [255, 0, 0, 128]);
    },
  );

  test('a slot node lies between slots, and keeps its place when the draw order changes', async () => {
    const { spine, stage, at } = await open();
    const front = spine.addChild(new z.LayerColor('red', 4, 100));
    spine.getSlotNode('ground').addChild(new z.LayerColor('lime', 30, 45));
    const colors = () => [at(2, 30), at(10, 10), at(10, 30), at(10, 42), at(25, 42)];
    expect(colors()).toEqual(['red', 'lime', 'blue', 'lime', WHITE]);
    spine.state.setAnimation(0, 'shuffle');
    stage.step(0.1);
    expect(colors()).toEqual(['red', 'lime', 'lime', 'lime', WHITE]);
    spine.getSlotNode('ground').removeFromParent();
    expect(colors()).toEqual(['red', '128,128,128,255', 'blue', 'clear', WHITE]);
    expect(spine.children).toEqual([front]);
  });

  test('explainOrder knows which slots cover a slot node', async () => {
    const { spine, stage } = await open();
    const socket = spine.getSlotNode('ground');
    const [under, clear] = [point(8, 28), point(8, 40)].map((place) =>
      socket.addChild(new z.LayerColor('lime', 4, 4)).attr(place),
    );
    expect([under, clear].map((node) => stage.explainOrder(node, spine).front)).toEqual([spine, clear]);
  });

  test('a new skin shows at once, even in a cached node of a paused world', async () => {
    const { spine, stage, at } = await open();
    stage.root.cached = true;
    spine.pause();
    expect(at(10, 90)).toBe('clear');
    spine.skeleton.setSkin('blue');
    expect(at(10, 90)).toBe('blue');
  });
}
