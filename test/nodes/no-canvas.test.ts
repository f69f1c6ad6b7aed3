import { expect, test, vi } from 'vitest';
import { ClippingNode, DrawNode, Label, Path, Stage } from 'zelkova2d';

vi.mock('../../src/platform.js', () => ({
  createCanvas() {
    throw new Error('no canvas package');
  },
}));

test('with no canvas package, labels estimate their size', () => {
  const widths = ['abcd', '欅の', '👩‍👩‍👧', 'e\u0301'].map(
    (text) => new Label(text, { fontSize: 20 }).getContentSize().width,
  );
  expect(widths).toEqual([44, 40, 20, 11]);
  expect(new Label('ab cd', { fontSize: 20, maxWidth: 30 }).getLines()).toEqual(['ab', 'cd']);
});

test('with no canvas package, clips still decide hits', () => {
  const stage = new Stage({ width: 100, height: 100 });
  const clip = new ClippingNode(new Path().circle({ x: 50, y: 50 }, 20));
  const shape = new DrawNode().drawRect({ x: 0, y: 0, width: 100, height: 100 }, { fill: 'red' });
  shape.setContentSize(100, 100);
  clip.addChild(shape);
  stage.root.addChild(clip);
  stage.step(0);
  expect([stage.hitTest(50, 69) === shape, stage.hitTest(66, 66)]).toEqual([true, null]);
});
