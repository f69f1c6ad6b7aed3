import { expect, test } from 'vitest';
import { Sprite, type Node } from 'zelkova2d';
import { blankTexture, drawnLabels, recordingStage } from '../support/recording-canvas';
import { add, addMany } from '../support/trees';

function addSprites(parent: Node, count: number, propertiesOf: (i: number) => object = () => ({})) {
  const texture = blankTexture();
  return Array.from({ length: count }, (_, i) => {
    const sprite = Object.assign(new Sprite(texture), { x: 10 + i, y: 50 }, propertiesOf(i));
    parent.addChild(sprite);
    return sprite;
  });
}

/** The calls of a frame that draws 100 sprites, after an earlier frame has set the canvas up. */
function secondFrame(propertiesOf: (i: number) => object, pixelRatio = 1) {
  const { stage, canvas } = recordingStage({ pixelRatio });
  addSprites(stage.root, 100, propertiesOf);
  stage.render();
  canvas.forgetCalls();
  stage.root.x = 1;
  stage.render();
  expect(canvas.count('drawImage')).toBe(100);
  return canvas;
}

test.each([1, 2])(
  'unrotated sprites cost a drawImage each and nothing else, at pixel ratio %i',
  (pixelRatio) => {
    const canvas = secondFrame((i) => ({ scaleX: 1 + (i % 3) }), pixelRatio);
    expect(canvas.calls.filter((call) => call !== 'drawImage')).toEqual(['clearRect']);
  },
);

test('a rotated sprite costs one setTransform', () => {
  const calls = secondFrame((i) => ({ rotation: i + 1 })).count('setTransform');
  expect(calls).toBeGreaterThanOrEqual(100);
  expect(calls).toBeLessThanOrEqual(101);
});

test('a run of equal opacity sets it once', () => {
  expect(secondFrame((i) => ({ opacity: i < 50 ? 255 : 100 })).count('globalAlpha')).toBe(2);
});

test('a mixed frame has no save, no restore and no redundant state change', () => {
  const canvas = secondFrame((i) => ({
    rotation: i % 7 ? 0 : 30,
    opacity: i % 5 ? 255 : 80,
    flippedX: i % 11 === 0,
  }));
  expect(canvas.count('save') + canvas.count('restore')).toBe(0);
  expect(canvas.redundant).toEqual([]);
});

test('an unchanged frame makes no canvas call', () => {
  const { stage, canvas } = recordingStage({ background: 'navy' });
  addSprites(stage.root, 10);
  stage.render();
  canvas.forgetCalls();
  stage.render();
  stage.step(1);
  expect(canvas.calls).toEqual([]);
});

test.each<[string, (sprite: Sprite) => unknown]>([
  ['texture', (sprite) => sprite.setTexture(blankTexture())],
  ['rectangle', (sprite) => sprite.setTextureRect({ x: 10, y: 0, width: 10, height: 10 })],
  ['flip', (sprite) => sprite.setFlippedY(true)],
  ['opacity', (sprite) => sprite.setOpacity(254)],
  ['visibility', (sprite) => sprite.setVisible(false)],
  ['existence', (sprite) => sprite.destroy()],
])("a change of only a sprite's %s repaints", (_, change) => {
  const { stage, canvas } = recordingStage();
  const sprite = new Sprite(blankTexture(20, 10), { x: 0, y: 0, width: 10, height: 10 });
  stage.root.addChild(sprite);
  stage.render();
  canvas.forgetCalls();
  change(sprite);
  stage.getDrawOrder();
  stage.render();
  expect(canvas.count('clearRect')).toBe(1);
});

test("a look-alike in a destroyed sprite's slot repaints", () => {
  const { stage, canvas } = recordingStage();
  for (const label of ['first', 'second']) {
    stage.root.children[0]?.destroy();
    stage.root.addChild(new Sprite(blankTexture(10, 10, label)));
    stage.render();
    expect(drawnLabels(canvas)).toEqual([label]);
  }
});

test('sprites that are off screen, hidden, transparent or without a texture are not drawn', () => {
  const { stage, canvas } = recordingStage();
  const cases = [{}, { x: -6 }, { x: 206 }, { y: -6 }, { y: 106 }, { visible: false }, { opacity: 0 }];
  addSprites(stage.root, cases.length, (i) => cases[i]);
  stage.root.addChild(new Sprite());
  stage.render();
  expect([canvas.count('drawImage'), stage.stats.drawn]).toEqual([1, 1]);
});

test.each([0, 100])(
  'a sprite deep in an off-screen branch, with %i siblings, can move into view',
  (siblings) => {
    const { stage, canvas } = recordingStage();
    const far = add(stage.root, 'far');
    far.x = 5000;
    addMany(far, siblings);
    const [sprite] = addSprites(add(far, 'middle'), 1);
    for (let frame = 0; frame < 10; frame++) stage.render();
    expect(canvas.picture).toHaveLength(0);
    sprite.x = -4950;
    stage.render();
    expect(canvas.picture).toHaveLength(1);
  },
);
