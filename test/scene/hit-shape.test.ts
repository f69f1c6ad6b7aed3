import { expect, test } from 'vitest';
import { setHitArea } from '../../src/scene/hit-shape';
import { add, addMany, headlessStage, names } from '../support/trees';

test('a hit area replaces the content box, also for a node that is asleep in an index', () => {
  const stage = headlessStage();
  addMany(stage.root, 40);
  const node = add(stage.root, 'it');
  node.setContentSize(10, 10);
  const hitsAlong = (...xs) =>
    xs.map((x) => {
      for (let i = 0; i < 3; i++) stage.render();
      return names(stage.getNodesAt(x, 5)).includes('it');
    });
  expect(hitsAlong(5, 55)).toEqual([true, false]);
  setHitArea(node, { bounds: { x: 50, y: 0, width: 20, height: 10 }, contains: (x) => x < 60 });
  expect(hitsAlong(5, 55, 65)).toEqual([false, true, false]);
  setHitArea(node, { bounds: null, contains: (x) => x > 3 });
  expect(hitsAlong(1, 5, 55)).toEqual([false, true, false]);
  setHitArea(node, null);
  expect(hitsAlong(1, 55)).toEqual([true, false]);
});
