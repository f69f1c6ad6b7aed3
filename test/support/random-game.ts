// A stage of every kind of node under seeded random edits. Two with one seed get the same edits.
import * as z from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random.js';

export const WIDTH = 320;
export const HEIGHT = 240;

export const pixelsOf = (canvas) =>
  canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;

/** By default it allows 3 in 255, because a canvas rounds its filtering differently at the start of a clipped row. */
export function countDifferences(one, other, tolerance = 3) {
  const differs = (pixel) => {
    const [a, b] = [one, other].map((data) => data.subarray(pixel * 4, pixel * 4 + 4));
    const inColor = [0, 1, 2].some((i) => Math.abs(a[i] * a[3] - b[i] * b[3]) > tolerance * 255);
    return inColor || Math.abs(a[3] - b[3]) > tolerance;
  };
  const [words, otherWords] = [one, other].map(
    (data) => new Uint32Array(data.buffer, data.byteOffset, data.length / 4),
  );
  let pixels = 0;
  for (let pixel = 0; pixel < words.length; pixel++)
    if (words[pixel] !== otherWords[pixel] && differs(pixel)) pixels++;
  return pixels;
}

export function paintedCanvas(createCanvas, color) {
  const canvas = createCanvas(16, 16);
  paint(canvas, color);
  return canvas;
}

function paint(canvas, color) {
  const context = canvas.getContext('2d');
  context.fillStyle = color;
  context.fillRect(0, 0, 16, 16);
  context.clearRect(4, 4, 4, 8);
}

function makersOf(anyTexture) {
  const trimmed = { sourceSize: { width: 20, height: 20 }, trimOffset: { x: 7, y: 2 }, rotated: true };
  const fill = (context) => context.fillRect(0, 0, 99, 99);
  return [
    () => new z.Sprite(anyTexture()),
    () => new z.Sprite(anyTexture()),
    () => new z.Sprite(new z.SpriteFrame(anyTexture(), { x: 0, y: 0, width: 12, height: 16 }, trimmed)),
    () => new z.Node(),
    () => new z.LayerColor('#ff08', 14, 9),
    () => new z.Label('Zj', { fontSize: 14, outline: { color: '#000', width: 2 } }),
    () => new z.NineSliceSprite(anyTexture(), { left: 3, right: 3, top: 3, bottom: 3 }),
    () => new z.ClippingNode({ x: -20, y: -20, width: 50, height: 45 }),
    () => new z.ClippingNode(new z.Path().circle({ x: 0, y: 0 }, 25)),
    () => new z.CanvasNode({ width: 12, height: 12, bounded: true, live: false, draw: fill }),
    () =>
      new z.DrawNode()
        .drawRect({ x: -9, y: -4, width: 18, height: 8 }, { fill: '#0ff', stroke: '#f0f', lineWidth: 4 })
        .drawCircle({ x: 0, y: 6 }, 7, { fill: '#fa0' }),
  ];
}

/** Nodes share a few filters, so one change of a value reaches several. */
function filterEdits(random) {
  const oneOf = (list) => list[Math.floor(random() * list.length)];
  const kinds = [
    [z.blur(1), 'deviation', 4],
    [z.dropShadow({ x: 6, y: -9, blur: 1, color: '#00fc' }), 'x', 30],
    [z.glow({ color: '#0f0' }), 'blur', 3],
    [z.outline({ color: '#f0f' }), 'width', 5],
    [z.pixelate(3), 'size', 6],
    [z.hueRotate(90), 'degrees', 360],
    [z.sepia(), 'amount', 1],
  ];
  return {
    dress: (node) => (node.filters = Array.from({ length: oneOf([0, 1, 1, 2]) }, () => oneOf(kinds)[0])),
    tweak() {
      const [filter, name, most] = oneOf(kinds);
      filter[name] = random() * most;
    },
  };
}

/**
 * With `groups`, which is 'isolated' or 'cached', most parents have that property. They then move by whole pixels and
 * do not turn, since only then is a kept picture meant to be exact. With `filters`, nodes gain and lose those, and
 * their values change. Other options are the stage's.
 */
export function randomGame(
  createCanvas,
  seed,
  { slanted = false, groups = undefined, filters = false, ...stageOptions },
) {
  const random = createRandom(seed);
  const between = (low, high) => low + random() * (high - low);
  const oneOf = (list) => list[Math.floor(random() * list.length)];
  const canvas = createCanvas(1, 1);
  const stage = new z.Stage({
    canvas,
    width: WIDTH,
    height: HEIGHT,
    pixelRatio: oneOf(groups ? [1, 2] : [1, 1.5]),
    background: oneOf([undefined, '#246', '#8008']),
    pixelArt: random() < 0.25,
    ...stageOptions,
  });
  const textures = ['#f00', '#0f0c', '#44f'].map((color) =>
    z.Texture.from(paintedCanvas(createCanvas, color)),
  );
  const makers = makersOf(() => oneOf(textures));
  const nodes = [];
  const parents = groups ? [] : nodes;

  function add() {
    const parent = random() < (groups ? 0.8 : 0.3) && parents.length ? oneOf(parents) : stage.root;
    const node = parent.addChild(oneOf(makers)(), oneOf([-1, 0, 0, 1]));
    if (parent === stage.root) node.setPosition(between(-10, WIDTH + 10), between(-10, HEIGHT + 10));
    else node.setPosition(between(-20, 20), between(-20, 20));
    nodes.push(node);
    if (!groups || random() > (parent === stage.root ? 0.6 : 0.1)) return;
    parents.push(node);
    node.setAnchorPoint(0, 0);
    node.setPosition(Math.round(node.x), Math.round(node.y));
    node[groups] = random() < 0.8;
  }
  const groupMoves = [
    (node) => node.setPosition(node.x + oneOf([-7, 0, 3]), node.y + oneOf([-2, 5])),
    (node) => node.setScale(oneOf([1, 2])),
    (node) => (node[groups] = !node[groups]),
  ];
  const moves = [
    (node) => node.setPosition(node.x + between(-9, 9), node.y + between(-9, 9)),
    (node) => (node.x += 0.25),
    (node) => (node.rotation = slanted ? between(0, 360) : oneOf([0, 90, 180])),
    (node) => node.setScale(between(-2, 2), between(0.5, 2)),
  ];
  const move = (node) => oneOf(groups && parents.includes(node) ? groupMoves : moves)(node);
  const edits = [
    add,
    ...Array(4).fill(move),
    (node) => (node.opacity = oneOf([0, 90, 255])),
    (node) => node.setColor(between(0, 255), 255, between(0, 255)),
    (node) => node.setFlash('#fff', oneOf([0, 0.5, 1])),
    (node) => (node.visible = !node.visible),
    (node) => (node.localZOrder = oneOf([-2, 0, 3])),
    (node) => (node.globalZOrder = oneOf([-1, 0, 2])),
    (node) => (node.sortingGroup = !node.sortingGroup),
    (node) => (node.blendMode = oneOf(['normal', 'add', 'multiply', 'erase'])),
    (node) => node.setContentSize(between(8, 30), between(8, 30)),
    (node) => (node.parent ? node.removeFromParent() : stage.root.addChild(node)),
    (node) => node instanceof z.Sprite && node.setTexture(oneOf(textures)),
    (node) => node instanceof z.Sprite && (node.flippedX = !node.flippedX),
    (node) => node instanceof z.Label && (node.text = oneOf(['', 'Wg', 'i'])),
    (node) => ((node.parent ?? node).ySort = random() < 0.5),
    (node) => (node.parent ?? node).setCascadeColorEnabled(random() < 0.5),
    () => {
      const texture = oneOf(textures);
      paint(texture.source, oneOf(['#f80', '#0ff']));
      texture.invalidate();
    },
  ];
  for (let i = 0; i < 150; i++) add();
  if (filters) {
    const { dress, tweak } = filterEdits(random);
    // Any other filtered node is a kept picture too.
    const dressIfExact = (node) =>
      (!groups || parents.includes(node) || node instanceof z.Sprite) && dress(node);
    nodes.filter(() => random() < 0.3).forEach(dressIfExact);
    edits.push(dressIfExact, dressIfExact, tweak, tweak);
  }
  const edit = () => oneOf(edits)(oneOf(random() < 0.3 ? parents : nodes));
  return {
    stage,
    edit,
    play() {
      for (let left = between(0, 4); left > 0; left--) edit();
      stage.render();
      return pixelsOf(canvas);
    },
  };
}
