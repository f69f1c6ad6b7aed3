// The core's working space: it is large enough, and does not stay larger than it need be.
import { expect, test } from 'vitest';
import { Node, Sprite, Stage } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics';
import { core } from '../../src/core/instance';
import { blankTexture } from '../support/recording-canvas';

test('the room that a huge frame took goes back to the heap', () => {
  const stage = new Stage({ width: 100, height: 100 });
  const layer = stage.root.addChild(new Node());
  const texture = blankTexture(4, 4);
  for (let i = 0; i < 50_000; i++) layer.addChild(new Sprite(texture));
  stage.render();
  const growsFor = (bytes) => {
    const before = core.usedBytes();
    core.allocate(bytes);
    return core.usedBytes() > before;
  };
  const listSize = 50_000 * 48;
  while (!growsFor(listSize));

  layer.visible = false;
  for (let frame = 0; frame < 260; frame++) {
    stage.invalidate();
    stage.render();
  }
  expect(growsFor(listSize)).toBe(false);
  layer.destroy();
  stage.dispose();
});

test('a sort that was put off is paid rightly after far more children have been added', () => {
  const parent = new Node();
  const first = Array.from({ length: 40 }, (_, i) => parent.addChild(new Node(), -i));
  parent.sortAllChildren();
  const later = Array.from({ length: 70_000 }, () => parent.addChild(new Node()));
  const expected = [...first.reverse(), ...later];
  expect(parent.children.every((child, i) => child === expected[i])).toBe(true);
  validateCore();
  parent.destroy();
});
