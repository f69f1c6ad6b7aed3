// What the inspector picks, outlines and counts. test/e2e/inspector.test.ts uses its panel.
import { describe, expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { boxPath } from '../../src/inspector/overlay-shapes';
import { Picker } from '../../src/inspector/picking';
import { blankTexture } from '../support/recording-canvas';
import { filled, makeMap, tileLayer } from '../tiles/maps';

function open() {
  const stage = new z.Stage({ width: 100, height: 100 });
  onTestFinished(() => stage.dispose());
  stage.root.addChild(new z.LayerColor('#000'), 0, 'sky');
  /** The names that clicks on one spot step through. */
  function picksAt(x, y) {
    stage.render();
    const picker = new Picker(stage);
    const names = new Set();
    for (let click = 0; click < 6; click++) names.add(picker.pick({ x, y, again: click > 0 })?.name);
    return [...names];
  }
  return { stage, root: stage.root, picksAt };
}

test.each([{}, { cached: true }, { filters: [z.blur(1)] }, { cached: true, width: 90, height: 90 }])(
  '%#: what a container holds is picked, and the container is not',
  (values) => {
    const { root, picksAt } = open();
    const box = root.addChild(new z.Node().attr(values), 0, 'box');
    box.addChild(new z.LayerColor('red', 20, 20), 0, 'under');
    box.addChild(new z.DrawNode().drawCircle({ x: 10, y: 10 }, 5, { fill: 'blue' }), 0, 'shape');
    box.addChild(new z.LayerColor('red', 11, 11), 0, 'over');
    expect([picksAt(10, 10), picksAt(18, 18), picksAt(50, 50)]).toEqual([
      ['over', 'shape', 'under', 'sky'],
      ['under', 'sky'],
      ['sky'],
    ]);
  },
);

describe.each([{}, { ySort: true }, { ySort: true, cached: true }])("a map's layer with %j", (values) => {
  async function openMap() {
    const scene = open();
    const cells = filled(4, 4, (column, row) => +(column === 1 && row === 2));
    const map = await makeMap(blankTexture(10, 10), { layers: [tileLayer('trees', cells)] });
    scene.root.addChild(map).attr({ x: 20, y: 30, pickable: false });
    return { ...scene, layer: map.getLayer('trees').attr({ ...values, pickable: false }) };
  }

  test('is picked on its tiles, and not between them', async () => {
    const { picksAt } = await openMap();
    expect([picksAt(35, 45), picksAt(45, 45)]).toEqual([['trees', 'sky'], ['sky']]);
  });

  test('has an outline', async () => {
    expect(boxPath((await openMap()).layer)).toBe('M20 30l40 0 0 40 -40 0z');
  });
});

test('a still scene keeps its count of culled nodes', () => {
  const { stage, root } = open();
  root.addChild(new z.LayerColor('red', 5, 5).attr({ x: 900 }));
  for (let frame = 0; frame < 4; frame++) stage.render();
  expect(stage.stats).toMatchObject({ skipped: true, visited: 0, drawn: 1, culled: 1 });
});
