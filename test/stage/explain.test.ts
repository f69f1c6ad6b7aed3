import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { Button, ClippingNode, explainVisibility, Label, LayerColor, Node, Sprite, Stage } from 'zelkova2d';
import { expectCode } from '../support/errors.js';
import { blankTexture, drawnLabels, recordingStage } from '../support/recording-canvas.js';

let stage;
beforeEach(() => void (stage = new Stage({ width: 200, height: 100 })));
afterEach(() => stage.dispose());

function sprite(parent, name, x = 50, y = 50, size = 10) {
  const made = parent.addChild(new Sprite(blankTexture(size, size, name)), 0, name);
  made.setPosition(x, y);
  return made;
}

describe('explainOrder', () => {
  const seldom = fc.constantFrom(false, false, false, true);
  const description = fc.record({
    parent: fc.nat(),
    localZ: fc.constantFrom(-1, 0, 0, 0, 1),
    globalZ: fc.constantFrom(0, 0, 0, -0, -1.5, 2),
    y: fc.constantFrom(0, 1, 2),
    arrival: fc.constantFrom(null, null, 3),
    ySort: fc.boolean(),
    joinsYSort: seldom,
    group: seldom,
    clip: seldom,
    normalized: seldom,
  });

  const trees = fc.tuple(description, fc.array(description, { maxLength: 24, size: 'max' }));

  /** Each node's name is its place in the list. */
  function build([top, rest]) {
    const own = new Stage({ width: 10, height: 10 });
    const nodes = [];
    for (const { parent, localZ, globalZ, y, arrival, clip, normalized, group, ...sorts } of [top, ...rest]) {
      const made = () => (clip ? new ClippingNode({ x: 0, y: 0, width: 5, height: 5 }) : new Node());
      const node = nodes.length
        ? nodes[parent % Math.ceil(nodes.length / 2)].addChild(made(), localZ)
        : own.root;
      node.attr({ name: `${nodes.length}`, globalZOrder: globalZ, y, sortingGroup: group, ...sorts });
      node.setContentSize(4, 4);
      if (normalized) node.setNormalizedPosition(0, 0.25);
      if (arrival) node.setOrderOfArrival(arrival);
      nodes.push(node);
    }
    return { own, nodes };
  }

  test('agrees with getDrawOrder for every pair, before any sort', () => {
    const reasons = new Set();
    const property = fc.property(trees, (tree) => {
      const { own, nodes } = build(tree);
      const stored = () => nodes.map((node) => node.children.map((child) => nodes.indexOf(child))).join(';');
      const before = stored();
      const answers = nodes.flatMap((a) => nodes.filter((b) => b !== a).map((b) => own.explainOrder(a, b)));
      expect(stored()).toBe(before);

      const order = own.getDrawOrder();
      for (const { reason } of answers) reasons.add(reason);
      const wrong = answers.find(({ front, back }) => order.indexOf(front) <= order.indexOf(back));
      expect(wrong?.message).toBeUndefined();
      own.dispose();
    });
    fc.assert(property, { seed: 7, numRuns: 200 });
    expect(reasons.size).toBe(6);
  });

  test('every remedy that it advises swaps the two', () => {
    let groupings = 0;
    const property = fc.property(trees, fc.nat(), fc.nat(), (tree, first, second) => {
      for (const remedy of [
        /set the (\w+) of \w+ "(\d+)" to (\S+)\.$/,
        /"(\d+)" ranks at.*set its sortingGroup/,
      ]) {
        const { own, nodes } = build(tree);
        const one = nodes[first % nodes.length];
        const other = (second % 2 && one.parent) || nodes[second % nodes.length];
        if (one === other) return own.dispose();
        const { front, back, message } = own.explainOrder(one, other);
        const [, ...words] = remedy.exec(message) ?? [];
        if (words.length === 3) nodes[words[1]][words[0]] = Number(words[2]);
        else if (words.length) nodes[words[0]].sortingGroup = true;
        else expect(remedy.source).toContain('sortingGroup');
        if (words.length === 1) groupings++;
        const order = own.getDrawOrder();
        expect(order.indexOf(back) > order.indexOf(front), message).toBe(words.length > 0);
        own.dispose();
      }
    });
    fc.assert(property, { seed: 7, numRuns: 1500 });
    expect(groupings).toBeGreaterThan(20);
  });

  test('calls labels and widgets by their text', () => {
    const score = stage.root.addChild(new Label('Score: 1,000,000 and counting'));
    const play = stage.root.addChild(new Button({ text: 'Play' }));
    expect(stage.explainOrder(score, play).message).toMatch(
      /^Button of "Play" is in front of Label of "Score: 1,000,000 and cou…": /,
    );
  });

  test('names the ancestors that decided it', () => {
    const [hud, world] = [1, 0].map((z, i) => stage.root.addChild(new Node(), z, ['hud', 'world'][i]));
    const [score, hero] = [sprite(hud, 'score'), sprite(world, 'hero')];
    hero.localZOrder = 999;
    const { front, reason, decidedBy, parent, message } = stage.explainOrder(hero, score);
    expect([front, ...decidedBy].map((node) => node.name)).toEqual(['score', 'hud', 'world']);
    expect([reason, parent === stage.root]).toEqual(['localZOrder', true]);
    expect(message).toContain('Node "hud" holds Sprite "score" and Node "world" holds Sprite "hero"');
    expect(message).toContain('so ancestors decide: Node "hud" has local z 1');
  });

  test('tells nodes without names apart', () => {
    const stage = new Stage({ width: 100, height: 100 });
    const [one, other] = [0, 1].map(() => stage.root.addChild(new Sprite()));
    const claim = () => stage.explainOrder(one, other).message.split(':')[0];
    expect(claim()).toBe('Sprite at index 1 is in front of Sprite at index 0');
    other.setPosition(30, 40.2);
    expect(claim()).toBe('Sprite at (30, 40) is in front of Sprite at (0, 0)');
  });

  test('refuses what has no order', () => {
    const hero = sprite(stage.root, 'hero');
    expectCode('INVALID_ARGUMENT', () => stage.explainOrder(hero, hero));
    expectCode('INVALID_ARGUMENT', () => stage.explainOrder(hero, new Node()));
    expectCode('NOT_A_NODE', () => stage.explainOrder(hero, null));
  });
});

describe('explainVisibility', () => {
  const clipTo = (layer, rect) => {
    layer.removeFromParent();
    stage.root.addChild(new ClippingNode(rect), 0, 'window').addChild(layer);
  };

  test.each([
    ['visible', undefined, () => {}],
    ['detached', 'layer', (_, layer) => layer.removeFromParent()],
    ['hidden', 'layer', (_, layer) => (layer.visible = false)],
    ['transparent', 'hero', (hero) => (hero.opacity = 0)],
    ['transparent', 'layer', (_, layer) => (layer.setCascadeOpacityEnabled(true), (layer.opacity = 0))],
    ['visible', undefined, (_, layer) => (layer.opacity = 0)],
    ['zeroSize', 'layer', (_, layer) => (layer.scaleX = 0)],
    ['zeroSize', 'hero', (hero) => hero.setContentSize(0, 10)],
    ['paintsNothing', 'hero', (hero) => hero.setTexture(null)],
    ['offScreen', 'hero', (_, layer) => (layer.y = -56)],
    ['visible', undefined, (_, layer) => (layer.y = -54.9)],
    ['clipped', 'window', (_, layer) => clipTo(layer, { x: 0, y: 0, width: 40, height: 100 })],
    [
      'visible',
      undefined,
      (hero, layer) => (hero.setScale(100), clipTo(layer, { x: 1, y: 1, width: 2, height: 2 })),
    ],
    ['covered', 'wall', () => (sprite(stage.root, 'wall', 50, 50, 30).pickable = false)],
    ['covered', 'sky', () => stage.root.addChild(new LayerColor(), 0, 'sky')],
    ['visible', undefined, () => stage.root.addChild(new LayerColor(), -1)],
    ['visible', undefined, () => sprite(stage.root, 'wall', 53, 50)],
    ['visible', undefined, () => (sprite(stage.root, 'wall', 50, 50, 30).opacity = 200)],
  ])('%#: finds %s, caused by %s', (reason, cause, change) => {
    const layer = stage.root.addChild(new Node(), 0, 'layer');
    const hero = sprite(layer, 'hero');
    change(hero, layer);
    const found = explainVisibility(hero);
    expect([found.reason, found.cause?.name, found.visible]).toEqual([reason, cause, reason === 'visible']);
    expect(found.message).toContain(`"${cause ?? 'hero'}"`);
  });
});

test('drawLimit paints the first of the drawn nodes, and closes the clips it stops in', () => {
  const { stage: own, canvas } = recordingStage();
  sprite(own.root, 'a');
  sprite(own.root, 'far', 9999);
  const clip = own.root.addChild(new ClippingNode({ x: 0, y: 0, width: 99, height: 99 }));
  for (const name of 'bc') sprite(clip, name);
  const painted = [0, 2, Infinity].map((limit) => {
    own.drawLimit = limit;
    own.render();
    return drawnLabels(canvas).join('');
  });
  expect(painted).toEqual(['', 'ab', 'abc']);
  expect(canvas.count('restore')).toBe(canvas.count('save'));
  expect(own.getDrawnNodes().map((node) => node.name)).toEqual(['a', 'b', 'c']);
  expectCode('INVALID_NUMBER', () => (own.drawLimit = -1));
});

test('getRepaintedRects is in stage units', () => {
  const { stage: own } = recordingStage({ partialRedraw: true, pixelRatio: 2 });
  const hero = sprite(own.root, 'hero', 30, 20);
  const frames = [0, 0, 2].map((step) => ((hero.x += step), own.render(), own.getRepaintedRects()));
  expect(frames).toEqual([
    [{ x: 0, y: 0, width: 200, height: 100 }],
    [],
    [{ x: 24, y: 14, width: 14, height: 12 }],
  ]);
});
