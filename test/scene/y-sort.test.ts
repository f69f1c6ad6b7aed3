import { expect, test } from 'vitest';
import { Node, Sprite } from 'zelkova2d';
import { blankTexture, drawnLabels, recordingStage } from '../support/recording-canvas';
import { add, drawOrder, headlessStage, names } from '../support/trees';

function ySorted(heights: Record<string, number>) {
  const stage = headlessStage();
  stage.root.ySort = true;
  const nodes = Object.entries(heights).map(([name, y]) => Object.assign(add(stage.root, name), { y }));
  return { stage, nodes };
}

test('ySort keeps a character whole', () => {
  const { stage, nodes } = ySorted({ player: 20, m2: 10, m1: 30 });
  add(nodes[0], 'hat').y = 25;
  expect(drawOrder(stage)).toBe('m1 player hat m2');
});

test('local z comes before y, and ties keep stored order', () => {
  const { stage, nodes } = ySorted({ a: -0, b: 0, c: -0, top: 99, under: -99, below: -1 });
  nodes[3].localZOrder = 1;
  nodes[4].localZOrder = -1;
  expect(drawOrder(stage)).toBe('under a b c below top');
});

test('ySort is off at first, and changes draw order only', () => {
  expect(new Node().ySort).toBe(false);
  const { stage } = ySorted({ low: 1, high: 2 });
  expect([drawOrder(stage), names(stage.root.children)]).toEqual(['high low', 'low high']);
  stage.root.ySort = false;
  expect(drawOrder(stage)).toBe('low high');
});

test.each([0, 2 ** 24, -1e9, 1e12, -1e15])('painted order is exact %d from the origin', (far) => {
  const { stage, canvas } = recordingStage();
  const layer = Object.assign(new Node(), { ySort: true, x: 50 - far, y: 50 - far });
  stage.root.addChild(layer);
  const smallestStep = Math.max(Math.abs(far), 1) * Number.EPSILON;
  for (let i = 0; i < 300; i++) {
    const rank = (i * 37) % 300;
    const sprite = new Sprite(blankTexture(10, 10, rank));
    sprite.setPosition(rank < 100 ? far : far + 5000, far - rank * smallestStep);
    layer.addChild(sprite);
  }
  // The later frames take their children from the spatial index.
  for (let frame = 0; frame < 4; frame++) {
    layer.x++;
    stage.render();
    expect(drawnLabels(canvas)).toEqual(Array.from({ length: 100 }, (_, rank) => rank));
  }
});

test('the children of a node that joins are sorted among its siblings, by their y there', () => {
  const { stage, nodes } = ySorted({ trees: 100, hero: 105 });
  const [trees, hero] = nodes;
  const near = Object.assign(add(trees, 'near'), { y: 2 });
  add(trees, 'far').y = 8;
  trees.ySort = true;
  expect(drawOrder(stage)).toBe('hero trees far near');
  trees.joinsYSort = true;
  expect(drawOrder(stage)).toBe('far hero near trees');
  expect(stage.explainOrder(hero, near)).toMatchObject({ reason: 'ySort', decidedBy: [near, hero] });
  trees.isolated = true;
  expect(drawOrder(stage)).toBe('hero trees far near');
});

test('a joined y-sort costs what is in view', () => {
  const { stage } = recordingStage();
  const texture = blankTexture(20, 10, 0);
  const world = Object.assign(stage.root.addChild(new Node()), { ySort: true });
  const layer = Object.assign(world.addChild(new Node()), { joinsYSort: true });
  for (let row = 0; row < 200; row++) {
    const joiner = Object.assign(layer.addChild(new Node()), { joinsYSort: true, y: row * 40 });
    for (let column = 0; column < 100; column++) joiner.addChild(new Sprite(texture)).x = column * 40;
  }
  for (let frame = 0; frame < 20; frame++) {
    world.setPosition(-frame * 100, -frame * 100);
    stage.render();
    // Indexing 20,000 takes five frames.
    if (frame > 4) expect(stage.stats.visited + stage.stats.sorted).toBeLessThan(400);
    expect(stage.stats.drawn).toBeGreaterThanOrEqual(10);
  }
});
