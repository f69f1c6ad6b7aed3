// explainVisibility and hit tests, with real pixels in front and inside isolated groups.
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import {
  ClippingNode,
  explainVisibility,
  LayerColor,
  Node,
  outline,
  Sprite,
  Stage,
  Texture,
  TilingSprite,
  View,
} from 'zelkova2d';
import { blankTexture } from '../support/recording-canvas';
import { headlessStage } from '../support/trees';

/** 40 by 40, and opaque only in its left half, less any window. */
function tree(window = 0) {
  const canvas = createCanvas(40, 40);
  const context = canvas.getContext('2d');
  context.fillRect(0, 0, 20, 40);
  context.clearRect(9, 19, window, window);
  return Texture.from(canvas);
}

function garden() {
  const stage = headlessStage();
  const bed = stage.root.addChild(new Node(), 0, 'bed');
  const bush = bed.addChild(new Sprite(blankTexture(10, 10)).attr({ x: 40, y: 50 }), 0, 'bush');
  const front = stage.root.addChild(new Node(), 0, 'front');
  const plant = (node: Node) => front.addChild(node.attr({ x: 50, y: 50 }), 0, 'tree');
  return { stage, bed, bush, front, plant };
}

test.each([
  ['covered', 'opaque pixels', () => new Sprite(tree())],
  ['visible', 'the clear part of a picture', () => new Sprite(tree()).attr({ flippedX: true })],
  ['visible', 'a picture with a small window', () => new Sprite(tree(1))],
  [
    'visible',
    'a picture that cannot be read',
    () =>
      new Sprite(
        Texture.from(
          new (class {
            width = 40;
            height = 40;
          })(),
        ),
      ),
  ],
  ['visible', 'a tiling, whose pixels are not looked at', () => new TilingSprite(tree(), 40, 40)],
])('is %s behind %s', (reason, _, make) => {
  const { bush, plant } = garden();
  plant(make());
  const found = explainVisibility(bush);
  expect(found.reason).toBe(reason);
  expect(found.message).toMatch(
    reason === 'covered' ? /is behind \w+ "tree"/ : /may be hidden by \w+ "tree"/,
  );
});

test('a thin strip that sticks out is visible', () => {
  const { bush, front } = garden();
  front.addChild(new LayerColor('red', 44.9, 100));
  expect(explainVisibility(bush).message).toBe('Sprite "bush" is in view.');
});

test('an outline that sticks out is visible, and a filtered cover is not a sure one', () => {
  const { bush, front } = garden();
  const lid = front.addChild(new LayerColor('red', 12, 12).attr({ x: 34, y: 44 }));
  const reasons = [[], [bush], [lid]].map((filtered) => {
    for (const node of [bush, lid]) node.filters = filtered.includes(node) ? [outline({ width: 3 })] : [];
    return explainVisibility(bush).reason;
  });
  expect(reasons).toEqual(['covered', 'visible', 'visible']);
});

test('what a view draws shows, while that view does', () => {
  const { stage, bed, bush } = garden();
  const view = stage.root.addChild(new View(bed, { width: 20, height: 20 }), 0, 'map');
  view.camera.lookAt(bush);
  bed.visible = false;
  expect(explainVisibility(bush).message).toContain('only in the view "map"');
  view.opacity = 0;
  expect(explainVisibility(bush).reason).toBe('hidden');
});

test('a stencil does not show, and covers nothing', () => {
  const { bush, front } = garden();
  const stencil = new LayerColor('red', 99, 99);
  const clip = front.addChild(new ClippingNode(stencil));
  const { cause, message } = explainVisibility(stencil);
  expect([cause === clip, message]).toEqual([
    true,
    expect.stringContaining('in the stencil of ClippingNode'),
  ]);
  expect(explainVisibility(bush).message).toBe('Sprite "bush" is in view.');
});

test('the size of the stage is rounded', () => {
  const node = new Stage({ width: 607.191, height: 100 }).root.addChild(new Sprite(tree()).attr({ x: -99 }));
  expect(explainVisibility(node).message).toContain('outside the 607x100 stage');
});

describe.each(['isolated', 'cached'] as const)('with a group that is %s', (kind) => {
  test("the group's opacity counts, with no cascade", () => {
    const { bed, bush } = garden();
    bed.attr({ [kind]: true, opacity: 0 });
    const { reason, cause } = explainVisibility(bush);
    expect([reason, cause?.name]).toEqual(['transparent', 'bed']);
    bed.opacity = 3;
    expect(explainVisibility(bush).message).toContain('only 3 of 255');
  });

  test.each<[string, (front: Node) => unknown]>([
    ['covered', () => {}],
    ['visible', (front) => (front.opacity = 254)],
    ['visible', (front) => (front.blendMode = 'multiply')],
    ['visible', (front) => front.addChild(new LayerColor('red', 40, 50).attr({ blendMode: 'erase' }))],
  ])('%#: what is behind it is %s', (reason, change) => {
    const { bush, front } = garden();
    front.attr({ [kind]: true }).addChild(new LayerColor());
    change(front);
    expect(explainVisibility(bush).reason).toBe(reason);
  });

  test('what is inside is covered, hit and ordered as usual, before and after an edit', () => {
    const { stage, bed, bush } = garden();
    const wall = bed.addChild(new Sprite(blankTexture(30, 30)).attr({ x: 40, y: 50 }));
    const outside = stage.root.addChild(new Node().attr({ globalZOrder: 1 }));
    bed.attr({ [kind]: true, opacity: 100 });
    stage.render();
    expect(explainVisibility(bush).cause === wall && stage.hitTest(40, 50) === wall).toBe(true);
    bush.globalZOrder = 9;
    stage.render();
    expect(explainVisibility(bush).visible && stage.hitTest(40, 50) === bush).toBe(true);
    expect(stage.explainOrder(bush, outside).front === outside).toBe(true);
  });
});
