// Two stages get the same random edits. One repaints in part and the other whole, and their pixels must agree.
import { expect, test } from 'vitest';
import {
  CanvasNode,
  ClippingNode,
  DrawNode,
  Label,
  LayerColor,
  NineSliceSprite,
  Node,
  Path,
  Sprite,
  SpriteFrame,
  Stage,
  Texture,
} from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random.js';

const WIDTH = 320;
const HEIGHT = 240;

/** Allows 3 in 255, because a canvas rounds its filtering differently at the start of a clipped row. */
function countDifferences(one, other) {
  const differs = (pixel) => {
    const [a, b] = [one, other].map((data) => data.subarray(pixel * 4, pixel * 4 + 4));
    return [0, 1, 2].some((i) => Math.abs(a[i] * a[3] - b[i] * b[3]) > 3 * 255) || Math.abs(a[3] - b[3]) > 3;
  };
  const [words, otherWords] = [one, other].map(
    (data) => new Uint32Array(data.buffer, data.byteOffset, data.length / 4),
  );
  let pixels = 0;
  for (let pixel = 0; pixel < words.length; pixel++)
    if (words[pixel] !== otherWords[pixel] && differs(pixel)) pixels++;
  return pixels;
}

export function partialRedrawCases(createCanvas) {
  function paintedCanvas(color) {
    const canvas = createCanvas(16, 16);
    const context = canvas.getContext('2d');
    context.fillStyle = color;
    context.fillRect(0, 0, 16, 16);
    context.clearRect(4, 4, 4, 8);
    return canvas;
  }

  const pixelsOf = (canvas) => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;

  function createGame(seed, partialRedraw, slanted) {
    const random = createRandom(seed);
    const between = (low, high) => low + random() * (high - low);
    const oneOf = (list) => list[Math.floor(random() * list.length)];
    const canvas = createCanvas(1, 1);
    const options = {
      pixelRatio: oneOf([1, 1.5]),
      background: oneOf([undefined, '#246', '#8008']),
      pixelArt: random() < 0.25,
    };
    const stage = new Stage({ canvas, width: WIDTH, height: HEIGHT, partialRedraw, ...options });
    const textures = ['#f00', '#0f0c', '#44f'].map((color) => Texture.from(paintedCanvas(color)));
    const trimmed = { sourceSize: { width: 20, height: 20 }, trimOffset: { x: 7, y: 2 }, rotated: true };
    const makers = [
      () => new Sprite(oneOf(textures)),
      () => new Sprite(oneOf(textures)),
      () => new Sprite(new SpriteFrame(oneOf(textures), { x: 0, y: 0, width: 12, height: 16 }, trimmed)),
      () => new Node(),
      () => new LayerColor('#ff08', 14, 9),
      () => new Label('Zj', { fontSize: 14, outline: { color: '#000', width: 2 } }),
      () => new NineSliceSprite(oneOf(textures), { left: 3, right: 3, top: 3, bottom: 3 }),
      () => new ClippingNode({ x: -20, y: -20, width: 50, height: 45 }),
      () => new ClippingNode(new Path().circle({ x: 0, y: 0 }, 25)),
      () =>
        new CanvasNode({
          width: 12,
          height: 12,
          bounded: true,
          live: false,
          draw: (c) => c.fillRect(0, 0, 99, 99),
        }),
      () => {
        const shape = new DrawNode();
        shape.drawRect(
          { x: -9, y: -4, width: 18, height: 8 },
          { fill: '#0ff', stroke: '#f0f', lineWidth: 4 },
        );
        shape.drawCircle({ x: 0, y: 6 }, 7, { fill: '#fa0' });
        return shape;
      },
    ];
    const nodes = [];
    function add() {
      const parent = random() < 0.3 && nodes.length ? oneOf(nodes) : stage.root;
      const node = parent.addChild(oneOf(makers)(), oneOf([-1, 0, 0, 1]));
      if (parent === stage.root) node.setPosition(between(-10, WIDTH + 10), between(-10, HEIGHT + 10));
      else node.setPosition(between(-20, 20), between(-20, 20));
      nodes.push(node);
    }
    const edits = [
      add,
      (node) => node.setPosition(node.x + between(-9, 9), node.y + between(-9, 9)),
      (node) => (node.x += 0.25),
      (node) => (node.rotation = slanted ? between(0, 360) : oneOf([0, 90, 180])),
      (node) => node.setScale(between(-2, 2), between(0.5, 2)),
      (node) => (node.opacity = oneOf([0, 90, 255])),
      (node) => node.setColor(between(0, 255), 255, between(0, 255)),
      (node) => (node.visible = !node.visible),
      (node) => (node.localZOrder = oneOf([-2, 0, 3])),
      (node) => (node.globalZOrder = oneOf([-1, 0, 2])),
      (node) => (node.sortingGroup = !node.sortingGroup),
      (node) => (node.blendMode = oneOf(['normal', 'add', 'multiply'])),
      (node) => node.setContentSize(between(8, 30), between(8, 30)),
      (node) => (node.parent ? node.removeFromParent() : stage.root.addChild(node)),
      (node) => node instanceof Sprite && node.setTexture(oneOf(textures)),
      (node) => node instanceof Sprite && (node.flippedX = !node.flippedX),
      (node) => node instanceof Label && (node.text = oneOf(['', 'Wg', 'i'])),
      () => (stage.root.ySort = random() < 0.5),
    ];
    for (let i = 0; i < 150; i++) add();
    return {
      stage,
      play() {
        for (let left = between(0, 4); left > 0; left--) oneOf(edits)(oneOf(nodes));
        stage.render();
        return pixelsOf(canvas);
      },
    };
  }

  test.each([1, 2, 3, 4, 5, 6, 7, 8])('partial redraw gives the pixels of a full one, seed %i', (seed) => {
    const slanted = seed > 4;
    const [partial, full] = [true, false].map((on) => createGame(seed, on, slanted));
    let patched = 0;
    for (let frame = 0; frame < 80; frame++) {
      expect(countDifferences(partial.play(), full.play()), `frame ${frame}`).toBe(0);
      const { repainted } = partial.stage.stats;
      if (repainted > 0 && repainted < 1) patched++;
      expect(full.stage.stats.repainted).toBe(full.stage.stats.skipped ? 0 : 1);
    }
    expect(patched).toBeGreaterThan(20);
    partial.stage.dispose();
    full.stage.dispose();
  });

  function crowd() {
    const canvas = createCanvas(1, 1);
    const stage = new Stage({ canvas, width: WIDTH, height: HEIGHT, pixelRatio: 1 });
    const source = paintedCanvas('#f00');
    const texture = Texture.from(source);
    const sprites = Array.from({ length: 300 }, (_, i) => {
      const sprite = stage.root.addChild(new Sprite(texture));
      sprite.setPosition(8 + (i % 20) * 16, 8 + Math.floor(i / 20) * 16);
      return sprite;
    });
    stage.render();
    return { stage, canvas, source, texture, sprites };
  }

  test('one move repaints a small patch, and many repaint everything', () => {
    const { stage, sprites } = crowd();
    sprites[150].x += 3;
    stage.render();
    expect(stage.stats.repainted).toBeGreaterThan(0);
    expect(stage.stats.repainted).toBeLessThan(0.01);
    for (const sprite of sprites) sprite.x += 1;
    stage.render();
    expect(stage.stats.repainted).toBe(1);
  });

  test('a frame that reaches outside its box leaves no trail', () => {
    const { stage, canvas, texture } = crowd();
    const before = pixelsOf(canvas);
    const frame = new SpriteFrame(texture, undefined, { trimOffset: { x: 45, y: 0 } });
    const sprite = stage.root.addChild(new Sprite(frame));
    sprite.setPosition(-20, 100);
    stage.render();
    expect(countDifferences(before, pixelsOf(canvas))).toBeGreaterThan(0);
    sprite.removeFromParent();
    stage.render();
    expect(countDifferences(before, pixelsOf(canvas))).toBe(0);
  });

  test.each(['live', 'invalidated'])(
    'a %s source is repainted everywhere while something else moves',
    (kind) => {
      const { stage, canvas, source, texture, sprites } = crowd();
      texture.live = kind === 'live';
      stage.render();
      const context = source.getContext('2d');
      context.fillStyle = '#00f';
      context.fillRect(0, 0, 16, 16);
      if (kind === 'invalidated') texture.invalidate();
      sprites[150].x += 3;
      stage.render();
      expect([...pixelsOf(canvas).subarray(0, 4)]).toEqual([0, 0, 255, 255]);
    },
  );
}
