// In a file of its own, since WASM memory never shrinks.
import { expect, test } from 'vitest';
import { memoryStats, Node } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { add, headlessStage } from '../support/trees';

test('the node limit is refused cleanly, and forgotten nodes do not count', () => {
  const { root } = headlessStage();
  const { nodeLimit } = memoryStats();
  expect(nodeLimit).toBeGreaterThanOrEqual(4_000_000);
  const kept = new Node();
  kept.x = 7;
  const [spare, crowd] = [add(root, 'spare'), add(root, 'crowd')];
  const crowdSize = nodeLimit - 3;
  for (let i = 0; i < crowdSize; i++) crowd.addChild(new Node());

  expect(expectCode('NODE_LIMIT', () => new Node()).message.replaceAll(',', '')).toContain(String(nodeLimit));
  expectCode('NODE_LIMIT', () => root.addChild(kept));
  expect([root.getChildrenCount(), crowd.getChildrenCount()]).toEqual([2, crowdSize]);

  spare.removeFromParent();
  add(root, 'heir').removeFromParent();
  root.addChild(kept);
  expect([kept.x, memoryStats().nodes]).toEqual([7, nodeLimit]);
});
