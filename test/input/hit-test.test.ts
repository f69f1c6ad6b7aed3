import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import {
  ClippingNode,
  DrawNode,
  Layer,
  opaquePixels,
  Path,
  Scene,
  ScrollView,
  Sprite,
  Texture,
} from 'zelkova2d';
import { packed, PACKINGS } from '../nodes/packings';
import { expectCode } from '../support/errors';
import { seededRandom } from '../support/random';
import { box, inputStage } from './support';

const SIDE = 160;

/** The red channel is the node's tag, and the green is a check against blended edges. */
const colorFor = (tag) => `rgb(${tag},${(tag * 97) % 256},0)`;

function solidSprite(tag) {
  const art = createCanvas(8, 8);
  Object.assign(art.getContext('2d'), { fillStyle: colorFor(tag) }).fillRect(0, 0, 8, 8);
  return Object.assign(new Sprite(Texture.from(art)), { tag });
}

/** Each is hit exactly where it paints. */
const KINDS = [
  (tag) => solidSprite(tag),
  (tag) => solidSprite(tag),
  (tag, random) => {
    const frame = packed(createCanvas, ['.....', '.ww..', '.w.ww', '.w..w'], {
      ...random.pick(PACKINGS),
      cell: 12,
    });
    const flips = { flippedX: random.chance(0.5), flippedY: random.chance(0.5) };
    return Object.assign(new Sprite(frame), { tag, color: colorFor(tag), hitArea: opaquePixels(), ...flips });
  },
  (tag) => {
    const hitArea = new Path().circle({ x: 0, y: 10 }, 24).rect({ x: -8, y: 0, width: 50, height: 14 });
    return Object.assign(new DrawNode().drawPath(hitArea, { fill: colorFor(tag) }), { tag, hitArea });
  },
  (tag) => {
    const hitArea = { x: -25, y: 10, width: 35, height: 20 };
    return Object.assign(new DrawNode().drawRect(hitArea, { fill: colorFor(tag) }), { tag, hitArea });
  },
];

function scrollView(tag, random) {
  const background = solidSprite(tag).getTexture();
  const view = new ScrollView({ width: 60, height: 50, direction: 'both', background, bar: background });
  for (const bar of view.children.slice(-2)) bar.tag = tag;
  view.content.pickable = false;
  view.content.setContentSize(90, 80);
  view.scrollTo(random.between(0, 30), random.between(0, 30));
  return Object.assign(view, { tag });
}

function growTree(root, random) {
  const nodes = [root];
  for (let tag = 1; tag <= 40; tag++) {
    const chosen = random.chance(0.3) ? root : random.pick(nodes);
    const parent = chosen.content ?? chosen;
    let node;
    if (random.chance(0.15)) {
      node = new ClippingNode({ x: -20, y: -10, width: 60, height: 50 }, { inverted: random.chance(0.3) });
      node.pickable = false;
    } else if (random.chance(0.1)) {
      node = scrollView(tag, random);
    } else {
      node = random.pick(KINDS)(tag, random);
      node.setContentSize(random.between(15, 60), random.between(15, 60));
    }
    const reach = parent === root ? SIDE : 40;
    node.setPosition(random.between(0, reach), random.between(0, reach));
    if (random.chance(0.4)) node.rotation = random.between(0, 360);
    if (random.chance(0.3)) node.setScale(random.pick([-1, 0.8, 1.3]), random.pick([-1, 1, 1.2]));
    if (random.chance(0.3)) node.globalZOrder = random.below(5) - 2;
    if (random.chance(0.2)) node.sortingGroup = true;
    node.ySort = random.chance(0.3);
    node.visible = random.chance(0.95);
    parent.addChild(node, random.below(3) - 1);
    nodes.push(node);
  }
  return nodes;
}

test.each(Array.from({ length: 25 }, (_, seed) => seed + 1))(
  'the node hit is the one whose colour is at that pixel: tree %i',
  (seed) => {
    const random = seededRandom(seed);
    const canvas = createCanvas(SIDE, SIDE);
    const { stage } = inputStage({ canvas, width: SIDE, height: SIDE });
    stage.root.ySort = random.chance(0.5);
    const nodes = growTree(stage.root, random);
    for (let round = 0; round < 3; round++) {
      // Hits come before the frame, so they cannot lean on its sorting.
      const points = Array.from({ length: 400 }, () => [
        1 + random.below(SIDE - 2),
        1 + random.below(SIDE - 2),
      ]);
      const hits = points.map(([x, row]) => stage.hitTest(x + 0.5, SIDE - row - 0.5)?.tag ?? 0);
      stage.render();
      const context = canvas.getContext('2d');
      let painted = 0;
      points.forEach(([x, row], i) => {
        const { data } = context.getImageData(x - 1, row - 1, 3, 3);
        const flat = data.every((value, at) => value === data[at % 4]);
        if (!flat || data[3] % 255 || data[1] !== (data[0] * 97) % 256) return;
        if (data[3]) painted++;
        expect(hits[i], `round ${round}, column ${x}, row ${row}`).toBe(data[0]);
      });
      expect(painted).toBeGreaterThan(20);
      for (let edit = 0; edit < 8; edit++) {
        const node = random.pick(nodes.slice(1));
        if (node.content) node.scrollY += 9;
        node.y += random.between(-20, 20);
        node.localZOrder = random.below(3) - 1;
      }
    }
  },
);

test('a box holds its left and bottom edges, and not its right and top', () => {
  const { stage } = inputStage();
  box(stage.root, 'a', 10, 20, 30);
  const points = [
    [10, 20],
    [39.9, 49.9],
    [40, 30],
    [20, 50],
    [9.9, 30],
  ];
  expect(points.map(([x, y]) => stage.hitTest(x, y)?.name)).toEqual([
    'a',
    'a',
    undefined,
    undefined,
    undefined,
  ]);
});

test('scenes, layers and hidden, unpickable or flattened nodes are not hit', () => {
  const { stage } = inputStage();
  const scene = new Scene();
  stage.runScene(scene);
  stage.step(0);
  box(scene, 'back', 0, 0, 50);
  scene.addChild(new Layer());
  box(box(scene, 'hidden'), 'its child').parent.visible = false;
  box(scene, 'flat').scaleX = 0;
  const unpickable = box(scene, 'unpickable');
  unpickable.pickable = false;
  box(unpickable, 'child', 60, 60, 10);
  expect([0, 10, 55, 65].map((at) => stage.hitTest(at, at)?.name)).toEqual([
    'back',
    'back',
    undefined,
    'child',
  ]);
});

test('global z does not escape a clip', () => {
  const { stage } = inputStage();
  const clip = new ClippingNode({ x: 0, y: 0, width: 50, height: 50 });
  stage.root.addChild(clip);
  box(clip, 'child').globalZOrder = 9;
  box(stage.root, 'later', 80, 80);
  expect([25, 75, 90].map((at) => stage.hitTest(at, at)?.name)).toEqual(['child', undefined, 'later']);
});

test.each([3, 300])('a hit test sees pending order without storing it, among %i children', (count) => {
  const { stage } = inputStage();
  const parent = box(stage.root, 'parent', 0, 0, 0);
  const children = Array.from({ length: count }, (_, i) => box(parent, `n${i}`));
  stage.render();
  children[0].localZOrder = 5;
  const stored = () => parent.children.map((child) => [child.name, child.getOrderOfArrival()]);
  const before = stored();
  expect(stage.hitTest(10, 10).name).toBe('n0');
  // A new child makes `children` read the core again.
  box(parent, 'fresh').removeFromParent();
  expect(stored()).toEqual(before);
  expect(before[0][0]).toBe('n0');
});

test('a hit test between frames does not hide an edit from the next frame', () => {
  const canvas = createCanvas(400, 300);
  const { stage } = inputStage({ canvas });
  const sprite = box(stage.root, 'a', 50, 50, 20, solidSprite(200));
  stage.render();
  sprite.x = 150;
  expect(stage.hitTest(150, 50)?.name).toBe('a');
  stage.render();
  expect([50, 150].map((x) => canvas.getContext('2d').getImageData(x, 250, 1, 1).data[0])).toEqual([0, 200]);
});

test('a point that is not finite is refused', () => {
  expectCode('INVALID_NUMBER', () => inputStage().stage.hitTest(NaN, 0));
});

test('a hit area is taken when it is set, and null gives the content box back', () => {
  const { stage } = inputStage();
  const node = box(stage.root, 'a', 100, 100, 20);
  const hits = () => [90, 110].map((at) => stage.hitTest(at, at) === node);
  const area = { x: -15, y: -15, width: 10, height: 10 };
  node.hitArea = area;
  area.width = area.height = 99;
  expect([node.hitArea, ...hits()]).toEqual([area, true, false]);
  expectCode('INVALID_ARGUMENT', () => (node.hitArea = 'opaque'));
  expectCode('INVALID_ARGUMENT', () => (node.hitArea = opaquePixels()));
  expectCode('INVALID_NUMBER', () => (node.hitArea = { ...area, x: NaN }));
  expectCode('INVALID_NUMBER', () => opaquePixels(256));
  expect(hits()).toEqual([true, false]);
  node.hitArea = new Path();
  expect(hits()).toEqual([false, false]);
  node.hitArea = null;
  expect(hits()).toEqual([false, true]);
});

test('opaque pixels follow the threshold, and a picture that changes', () => {
  const { stage } = inputStage();
  const art = createCanvas(8, 8);
  const paint = () => Object.assign(art.getContext('2d'), { fillStyle: '#0005' }).fillRect(0, 0, 8, 8);
  paint();
  const sprite = box(stage.root, 'a', 50, 50, 20, new Sprite(Texture.from(art)));
  const isHit = (threshold) => {
    sprite.hitArea = opaquePixels(threshold);
    return stage.hitTest(50, 50) === sprite;
  };
  expect([isHit(85), isHit(86)]).toEqual([true, false]);
  paint();
  sprite.getTexture().invalidate();
  expect(stage.hitTest(50, 50)).toBe(sprite);
});
