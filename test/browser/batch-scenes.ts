// Builds one scene twice, in a batch and in a plain group, so that the two paths can be compared.
import { Node, Sprite, SpriteBatchNode, SpriteFrame, Stage, Texture } from 'zelkova2d';

export const SIZE = { width: 240, height: 160 };

export function paintedCanvas(width, height, paint) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  paint(canvas.getContext('2d'));
  return canvas;
}

export function fill(context, color, ...rect) {
  context.fillStyle = color;
  context.fillRect(...rect);
}

export const square = (color, side = 16) =>
  Texture.from(paintedCanvas(side, side, (context) => fill(context, color, 0, 0, side, side)));

/** A whole texture, and plain, trimmed and rotated frames of an atlas. None is symmetrical. */
export function createArt() {
  const ball = paintedCanvas(24, 24, (context) => {
    context.fillStyle = '#4fae6d';
    context.arc(12, 12, 11, 0, 7);
    context.fill();
    fill(context, '#fff6d6', 6, 5, 6, 4);
  });
  const atlas = Texture.from(
    paintedCanvas(64, 32, (context) => {
      const gradient = context.createLinearGradient(0, 0, 64, 32);
      ['#d33', '#fc3', '#36c8', '#a3e'].forEach((color, i) => gradient.addColorStop(i / 3, color));
      fill(context, gradient, 0, 0, 64, 32);
      for (const x of [3, 23, 43]) fill(context, '#123', x, 3, 7, 4);
    }),
  );
  const trim = { sourceSize: { width: 28, height: 30 }, trimOffset: { x: 7, y: 2 } };
  return [
    Texture.from(ball),
    new SpriteFrame(atlas, { x: 0, y: 0, width: 20, height: 15 }),
    new SpriteFrame(atlas, { x: 20, y: 0, width: 18, height: 21 }, trim),
    new SpriteFrame(atlas, { x: 40, y: 0, width: 12, height: 22 }, { ...trim, rotated: true }),
  ];
}

export function addSprite(parent, picture, x, y) {
  const sprite = new Sprite(picture);
  sprite.setPosition(x, y);
  parent.addChild(sprite);
  return sprite;
}

/** Enough sprites in one place to be worth compositing. */
export const addPile = (parent, picture, x, y) =>
  Array.from({ length: 100 }, () => addSprite(parent, picture, x, y));

export function render(build, options = {}, group: Node = new SpriteBatchNode()) {
  const canvas = document.createElement('canvas');
  const stage = new Stage({ canvas, ...SIZE, pixelRatio: 1, ...options });
  stage.root.addChild(group);
  build(group, stage);
  stage.render();
  return { stage, canvas, group };
}

/** Premultiplied, as a nearly clear pixel's colour means little. */
export function pixelsOf(canvas) {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return Float32Array.from(data, (value, i) => (i % 4 === 3 ? value : (value * data[i | 3]) / 255));
}

/** The batch's stats, and the worst channel's mean difference from the ordinary path. */
export function compare(build, options = {}) {
  // Left to itself, the stage does not composite for a canvas on the GPU, as WebKit's larger ones are.
  const batched = render(build, { compositor: 'always', ...options });
  const ordinary = render(build, { ...options, compositor: 'never' }, new Node());
  const expected = pixelsOf(ordinary.canvas);
  const sums = [0, 0, 0, 0];
  pixelsOf(batched.canvas).forEach((value, i) => (sums[i % 4] += Math.abs(value - expected[i])));
  return {
    ...batched,
    ordinary,
    stats: batched.stage.stats,
    difference: Math.max(...sums) / (expected.length / 4),
  };
}
