import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { ASLEEP } from '../../assembly/layout';
import { core } from '../../src/core/instance';
import { hasFlag } from '../../src/scene/fields';
import { easelOn, point } from '../nodes/easel';
import { expectCode } from '../support/errors';
import { collect } from '../support/garbage';
import { blocks, makeMap, tileLayer } from '../tiles/maps';
import { square } from './view-cases';

const SIZE = { width: 50, height: 100 };

/** Two views of a hidden world: the left looks at (0, 0), and the right at (1000, 0) with a zoom of 2. */
function split(options) {
  const easel = easelOn(createCanvas, options);
  onTestFinished(() => easel.stage.dispose());
  const world = easel.add(new z.Node(), 7, 9).attr({ visible: false });
  const [left, right] = [1, 2].map((zoom) => easel.add(new z.View(world, { ...SIZE, zoom }), zoom * 50 - 50));
  right.camera.x = 1000;
  const send = (type, x, y) => easel.stage.input.sendPointer({ type, x, y });
  return { ...easel, world, left, right, send };
}

describe('bad calls', () => {
  test('options are checked', () => {
    const world = new z.Node();
    expectCode('NOT_A_NODE', () => new z.View({}, SIZE));
    expectCode('INVALID_ARGUMENT', () => new z.View(world));
    expectCode('INVALID_NUMBER', () => new z.View(world, { width: 5 }));
    expectCode('INVALID_NUMBER', () => new z.View(world, { ...SIZE, zoom: 0 }));
    expectCode('NOT_A_NODE', () => new z.View(world, { ...SIZE, exclude: [5] }));
    for (const wrong of [{ hide: [] }, { exclude: world }, { exclude: [world] }, { picksSource: 'no' }])
      expectCode('INVALID_ARGUMENT', () => new z.View(world, { ...SIZE, ...wrong }));
  });

  test('a view of itself is refused, however it would come about, and nothing changes', () => {
    const { stage, world, left, add } = split();
    const view = new z.View(world, SIZE);
    expectCode('CYCLE', () => world.addChild(view));
    const frame = new z.Node();
    frame.addChild(view);
    expectCode('CYCLE', () => world.addChild(new z.Node()).addChild(frame));
    expectCode('CYCLE', () => z.reparent(left, world));
    expectCode('CYCLE', () => (left.source = stage.root));
    expectCode('CYCLE', () => (left.source = left));
    const room = add(new z.Node());
    room.addChild(frame);
    expectCode('CYCLE', () => world.addChild(new z.View(room, SIZE)));
    view.exclude = [frame];
    z.reparent(frame, world);
    expectCode('CYCLE', () => (view.exclude = []));
    expect([left.parent, left.source, view.exclude, view.children]).toEqual([stage.root, world, [frame], []]);
    stage.render();
  });
});

describe('pointers', () => {
  test('hit tests find what is seen, then the view', () => {
    const { stage, world, left, right } = split();
    const [near, far] = [0, 1000].map((x) => world.addChild(square('red', x, 0)));
    expect([stage.getNodesAt(25, 50), stage.getNodesAt(83, 50), stage.getNodesAt(33, 50)]).toEqual([
      [near, left],
      [far, right],
      [left],
    ]);
    left.exclude = [near];
    right.picksSource = false;
    expect([stage.hitTest(25, 50), stage.hitTest(75, 50), world.visible]).toEqual([left, right, false]);
  });

  test('a node is told where it was pressed in its own space, and a drag keeps to its view', () => {
    const { stage, world, right, send } = split();
    const layer = world.addChild(new z.Node());
    right.camera.setParallax(layer, 0.5);
    const node = layer.addChild(square('red', 500, 0));
    const heard = [];
    for (const type of ['pointerdown', 'pointermove', 'pointerup'])
      node.on(type, (event) => heard.push([node.convertToNodeSpace(event), event.deltaX, event.view]));
    stage.root.on('pointerdown', (event) => heard.push([point(event.x, event.y), event.target, event.view]));
    send('down', 77, 50);
    send('move', 17, 50);
    send('up', 17, 50);
    expect(heard).toEqual([
      [point(6, 5), 0, right],
      [point(77, 50), node, right],
      [point(-24, 5), -30, right],
      [point(-24, 5), 0, right],
    ]);
  });

  test('a button and a slider work through a view of a view', () => {
    const { stage, world, send, add } = split();
    const room = add(new z.Node()).attr({ visible: false });
    const slider = room.addChild(new z.Slider({ width: 100, height: 20 }));
    const button = room.addChild(new z.Button({ width: 40, height: 20 })).attr({ y: 60 });
    const inner = world.addChild(new z.View(room, { width: 40, height: 40, zoom: 0.25 }));
    inner.setPosition(-20, -20);
    let clicks = 0;
    button.on('click', () => clicks++);
    stage.render();
    const seen = (node, x, y) => {
      const inWorld = world.convertToNodeSpace(inner.camera.toStage(node.convertToWorldSpace({ x, y })));
      return [inWorld.x + 25, inWorld.y + 50];
    };
    for (const type of ['down', 'up']) send(type, ...seen(button, 20, 10));
    for (const type of ['down', 'up']) send(type, ...seen(slider, 50, 10));
    expect([clicks, slider.value]).toEqual([1, expect.closeTo(0.5)]);
  });
});

test("a map's parallax and edits show in each view, and an edit out of view repaints nothing", async () => {
  const { at, stage, world, right } = split();
  const image = blocks(createCanvas, [['red', 'lime']]);
  const row = Array.from({ length: 100 }, (_, column) => (column === 0 ? 1 : column === 50 ? 2 : 0));
  const map = world.addChild(await makeMap(image, { layers: [tileLayer('far', [row], { parallaxx: 0.5 })] }));
  expect([at(30, 55), at(85, 60)]).toEqual(['red', 'lime']);
  const layer = map.getLayer('far');
  layer.setTileAt(20, 0, 1);
  stage.render();
  expect(stage.stats.skipped).toBe(true);
  layer.setTileAt(50, 0, 1);
  expect(at(85, 60)).toBe('red');
  right.camera.x = 400;
  expect(at(85, 60)).toBe('red');
});

test('a source that is off stage is shown, however long, and a destroyed one shows nothing', () => {
  const { at, stage, left } = split();
  const source = (left.source = new z.Node());
  const node = source.addChild(square('red', 0, 0));
  let painted = 0;
  for (let frame = 0; frame < 400; frame++, painted += !stage.stats.skipped) stage.step(0.01);
  node.color = 'lime';
  expect([painted, at(25, 50)]).toEqual([1, 'lime']);
  source.destroy();
  expect([at(25, 50), stage.hitTest(25, 50)]).toEqual(['clear', left]);
  left.removeFromParent();
});

test('a CanvasNode may destroy the view that is drawing it, and what that leaves out', () => {
  const { at, world, left } = split();
  const hidden = world.addChild(square('blue', 0, 0));
  left.exclude = [hidden];
  world.addChild(
    new z.CanvasNode({ live: false, draw: () => [left, hidden].forEach((node) => node.destroy()) }),
  );
  world.addChild(square('lime', 1000, 0));
  expect([at(75, 50), at(25, 50)]).toEqual(['lime', 'clear']);
});

describe('work', () => {
  test('still nodes out of every view fall asleep, and moving ones are not filed again in each frame', () => {
    const { stage, world, stripes } = split();
    const texture = stripes(['red']);
    const nodes = Array.from({ length: 200 }, (_, i) =>
      world.addChild(new z.Sprite(texture)).attr({ y: 500 + i }),
    );
    for (let frame = 0; frame < 5; frame++) {
      for (const node of nodes.slice(100)) node.x++;
      stage.step(0.01);
    }
    expect(nodes.map((node) => hasFlag(node, ASLEEP))).toEqual(nodes.map((_, i) => i < 100));
  });

  test('a cached node is drawn once for each view, and a hidden view draws nothing', () => {
    const { stage, world, right } = split();
    right.camera.x = 0;
    let draws = 0;
    const group = world.addChild(new z.Node()).attr({ cached: true });
    group.addChild(
      new z.CanvasNode({ width: 9, height: 9, bounded: true, live: false, draw: () => draws++ }),
    );
    const mover = world.addChild(square('red', 0, 0));
    const play = () => [1, 2, 3, 4].map(() => (mover.x++, stage.step(0.01), stage.stats.skipped));
    expect([play(), draws]).toEqual([[false, false, false, false], 2]);
    for (const view of stage.root.children) view.visible = false;
    expect(play()).toEqual([false, true, true, true]);
  });

  test('a crowd in views is composited, with one upload a frame', () => {
    const { stage, canvas, world, right, stripes, add } = split();
    right.camera.x = 0;
    const texture = stripes(['#f008']);
    for (let i = 0; i < 3000; i++)
      world.addChild(new z.Sprite(texture)).setPosition((i % 40) - 20, (i % 70) - 35);
    const hud = add(new z.Sprite(texture), 50, 50);
    const context = canvas.getContext('2d');
    let calls;
    for (const name of ['drawImage', 'putImageData']) {
      const call = context[name].bind(context);
      context[name] = (...values) => (calls.push(name), call(...values));
    }
    for (let frame = 0; frame < 6; frame++) {
      calls = [];
      for (const node of [hud, world.children[0]]) node.x += 0.5;
      stage.step(0.01);
      if (frame > 1) expect(calls).toEqual(['putImageData']);
    }
  });
});

test('a view that is removed leaves no memory, and keeps no node that was left out or pressed', async () => {
  const { stage, world, left, right, send, stripes } = split();
  const texture = stripes(['red']);
  for (let i = 0; i < 100; i++) world.addChild(new z.Sprite(texture));
  world.on('click', () => {});
  const showOnce = () => {
    const view = stage.root.addChild(new z.View(world, SIZE));
    const label = world.addChild(new z.Label('a'));
    const stencil = new z.Sprite(texture);
    const clip = world.addChild(new z.ClippingNode(stencil));
    clip.addChild(new z.Sprite(texture));
    left.exclude = [label];
    right.camera.setParallax(clip, 0.5);
    for (const type of ['down', 'up']) send(type, 25, 50);
    stage.step(0.01);
    for (const node of [view, label, clip]) node.removeFromParent();
    for (let frame = 0; frame < 200; frame++) stage.step(0.01);
    return [view, label, clip, stencil].map((node) => new WeakRef(node));
  };
  showOnce();
  const before = core.usedBytes();
  const references = [1, 2, 3].flatMap(showOnce);
  await collect();
  expect(references.filter((reference) => reference.deref())).toEqual([]);
  expect(core.usedBytes()).toBe(before);
});

test('an explanation names every view that shows a node', () => {
  const stage = new z.Stage({ width: 200, height: 100 });
  onTestFinished(() => stage.dispose());
  const world = stage.root.addChild(new z.Node().attr({ visible: false }));
  const car = world.addChild(new z.LayerColor('red', 9, 9));
  for (const more of [{ name: 'left' }, { x: 100 }])
    stage.root.addChild(new z.View(world, { width: 100, height: 100 }).attr(more));
  expect(z.explainVisibility(car).message).toContain(
    'only in the view "left" and the 100x100 view at (100, 0),',
  );
});

test('blend modes in a view never reach what is behind it', () => {
  const { add, at, world, left } = split();
  add(new z.LayerColor('red', 100, 100)).localZOrder = -1;
  for (const [x, blendMode] of [
    [-20, 'erase'],
    [10, 'add'],
  ])
    world.addChild(new z.LayerColor('blue', 10, 10)).attr({ x, blendMode });
  for (left.cached of [false, true]) expect([at(10, 55), at(40, 55)]).toEqual(['red', 'blue']);
});

test('a drag is cancelled when its view leaves, and hover follows what can be picked', () => {
  const { stage, world, left, send } = split();
  const item = world.addChild(new z.Node().attr({ width: 20, height: 20 }));
  const heard = [];
  for (const type of ['over', 'out', 'down', 'up', 'cancel'])
    item.on(`pointer${type}`, () => heard.push(type));
  const after = (change) => {
    change();
    for (let i = 0; i < 10; i++) stage.step(0.02);
    return heard.splice(0).join(' ');
  };
  expect(after(() => send('move', 30, 55))).toBe('over');
  for (const [node, key] of [
    [left, 'picksSource'],
    [item, 'pickable'],
  ])
    expect([false, true].map((value) => after(() => (node[key] = value)))).toEqual(['out', 'over']);
  expect(after(() => send('down', 30, 55))).toBe('down');
  expect(after(() => left.removeFromParent())).toContain('cancel');
  expect(after(() => send('up', 30, 55))).toBe('');
});
