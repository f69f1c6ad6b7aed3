import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CanvasNode, ClippingNode, DrawNode, Label, Node, Sprite } from 'zelkova2d';
import { box, easelOn } from './easel';

/** Makes a node, draws it and removes it. Returns weak references to it and its texture. */
function showOnce(easel, make) {
  const node = easel.add(make(easel), 50, 50);
  node.setColor(255, 0, 0);
  easel.stage.render();
  // Asked now, since any use of the node brings it back from the collector.
  const held = node instanceof Sprite ? [node, node.getTexture()] : [node];
  node.removeFromParent();
  for (let frame = 0; frame < 3; frame++) easel.stage.step(0);
  // A tree is handed to the collector only when its slots are wanted.
  for (let made = 0; node.$at && made < 100_000; made++) easel.add(new Node());
  return held.map((value) => new WeakRef(value));
}

test.each([
  ['tinted sprite, with its texture,', ({ stripes }) => new Sprite(stripes(['#fff']))],
  ['label', () => new Label('a')],
  ['DrawNode', () => new DrawNode().drawRect(box(0, 0, 5, 5))],
  ['CanvasNode', () => new CanvasNode({ draw() {} })],
  ['ClippingNode', () => new ClippingNode(box(0, 0, 5, 5))],
])('a forgotten %s is collected', async (_, make) => {
  vi.stubGlobal('fonts', Object.assign(new EventTarget(), { forEach() {} }));
  onTestFinished(() => vi.unstubAllGlobals());
  const easel = easelOn(createCanvas);
  const references = showOnce(easel, make);
  const alive = () => references.filter((reference) => reference.deref()).length;
  for (let round = 0; round < 20 && alive(); round++) {
    easel.stage.step(0);
    await new Promise((resolve) => setTimeout(resolve, 5));
    globalThis.gc();
  }
  expect(alive()).toBe(0);
  easel.stage.dispose();
});
