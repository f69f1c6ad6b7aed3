import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished, test, vi } from 'vitest';
import { memoryStats, NineSliceSprite, SpriteFrame, Texture, TilingSprite } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { easelOn } from './easel';

const texture = Texture.from(createCanvas(12, 12));
const insets = { left: 4, right: 4, top: 4, bottom: 4 };

test.each([
  ['INVALID_ARGUMENT', 'a SpriteFrame or a Texture', () => new NineSliceSprite('panel.png', insets)],
  ['INVALID_ARGUMENT', 'the insets', () => new NineSliceSprite(texture)],
  ['INVALID_NUMBER', 'the top inset', () => new NineSliceSprite(texture, { ...insets, top: -1 })],
  ['INVALID_ARGUMENT', '12x12 frame', () => new NineSliceSprite(texture, { ...insets, left: 8 })],
  ['INVALID_NUMBER', 'the height', () => new NineSliceSprite(texture, insets, { width: 5 })],
  ['INVALID_NUMBER', 'the width', () => new TilingSprite(texture, NaN, 5)],
])('%s about %s takes no node', (code, words, call) => {
  const before = memoryStats();
  expect(expectCode(code, call).message).toContain(words);
  expect(memoryStats()).toEqual(before);
});

test("with no insets, a nine-slice takes each frame's borders, in stage units", () => {
  const framed = (scale) => new SpriteFrame(texture, undefined, { scale, borders: { ...insets, top: 2 } });
  const [follows, keeps] = [new NineSliceSprite(framed(2)), new NineSliceSprite(framed(1), insets)];
  expect(follows.insets).toEqual({ left: 2, right: 2, top: 1, bottom: 2 });
  for (const panel of [follows, keeps]) panel.setSpriteFrame(framed(1));
  follows.setSpriteFrame(texture);
  expect([follows.insets.top, keeps.insets.top]).toEqual([2, 4]);
});

test('a refused change changes nothing', () => {
  const tiling = new TilingSprite(texture, 50, 50);
  expectCode('INVALID_NUMBER', () => tiling.setTileOffset(3, NaN));
  expectCode('INVALID_NUMBER', () => tiling.setTileScale(2, 0));
  expect([tiling.getTileOffset(), tiling.getTileScale()]).toEqual([
    { x: 0, y: 0 },
    { x: 1, y: 1 },
  ]);

  const panel = new NineSliceSprite(texture, insets);
  const small = new SpriteFrame(texture, { x: 0, y: 0, width: 8, height: 8 });
  expectCode('INVALID_ARGUMENT', () => panel.setSpriteFrame(small));
  expect(panel.getSpriteFrame().width).toBe(12);
});

test("a frame's pivot becomes the anchor", () => {
  const frame = new SpriteFrame(texture, undefined, { pivot: { x: 0.25, y: 1 } });
  expect(new NineSliceSprite(frame, insets).getAnchorPoint()).toEqual({ x: 0.25, y: 1 });
});

test('the number of draws does not grow with the size', () => {
  const { add, stage, canvas } = easelOn(createCanvas);
  onTestFinished(() => stage.dispose());
  const spies = ['fillRect', 'drawImage', 'createPattern'].map((name) =>
    vi.spyOn(canvas.getContext('2d'), name),
  );
  const tiling = add(new TilingSprite(texture, 1e7, 1e7));
  add(new NineSliceSprite(texture, insets, { width: 1e6, height: 1e6 }));
  stage.render();
  tiling.setTileOffset(1, 1);
  stage.render();
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual([2, 18, 1]);
});
