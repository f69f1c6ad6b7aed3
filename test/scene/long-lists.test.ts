// Passes take a short cut over the plain leaves of a long list. It must come to the same as calling their hooks.
import { expect, test, vi } from 'vitest';
import { Node, Scene, Stage } from 'zelkova2d';

const HOOKS = [
  'onEnter',
  'onEnterTransitionDidFinish',
  'onExitTransitionDidStart',
  'onExit',
  'cleanup',
] as const;

function longScene() {
  const scene = new Scene();
  return { scene, leaves: Array.from({ length: 300 }, () => scene.addChild(new Node())) };
}

/** Shows a scene, covers it, uncovers it and replaces it. */
function liveThrough(scene: Scene, afterEach: (stage: Stage) => void = () => {}) {
  const stage = new Stage({ width: 200, height: 100 });
  for (const change of [
    () => stage.runScene(scene),
    () => stage.pushScene(new Scene()),
    () => stage.popScene(),
    () => stage.replaceScene(new Scene()),
  ]) {
    change();
    afterEach(stage);
  }
  stage.dispose();
}

test('a plain leaf ends each change of scene as one with a hook does', () => {
  const { scene, leaves } = longScene();
  const [plain, hooked] = [leaves[200], leaves[100]];
  hooked.onEnter = () => {};
  plain.pause();
  const counts: number[] = [];
  liveThrough(scene, (stage) => {
    expect(new Set(leaves.map((leaf) => leaf.$life))).toEqual(new Set([hooked.$life]));
    expect(leaves.every((leaf) => leaf.$context === hooked.$context)).toBe(true);
    counts.push(stage.$context.nodeCount);
  });
  expect(counts.map((count) => count - counts[1])).toEqual([300, 0, 300, 0]);
});

test.each(HOOKS)('%s is called on a node that has only that hook, or if Node itself is patched', (hook) => {
  const { scene, leaves } = longScene();
  const own = (leaves[150][hook] = vi.fn());
  liveThrough(scene);
  expect(own).toHaveBeenCalledTimes(hook === 'cleanup' ? 1 : 2);

  const other = longScene();
  const patch = vi.spyOn(Node.prototype, hook);
  liveThrough(other.scene);
  expect(other.leaves.every((leaf) => patch.mock.contexts.includes(leaf))).toBe(true);
  patch.mockRestore();
});

test('a hook finds earlier siblings running and later ones not, and may remove either', () => {
  const { scene, leaves } = longScene();
  let seen: boolean[] = [];
  leaves[150].onEnter = () => {
    seen = [leaves[149].isRunning(), leaves[151].isRunning()];
    leaves[10].removeFromParent();
    leaves[290].removeFromParent();
  };
  new Stage({ width: 200, height: 100 }).runScene(scene);
  expect(seen).toEqual([true, false]);
  expect(leaves.flatMap((leaf, i) => (leaf.isRunning() ? [] : [i]))).toEqual([10, 290]);
});

test('a timer on a leaf with no hooks runs once its scene is shown', () => {
  const { scene, leaves } = longScene();
  const tick = vi.fn();
  leaves[150].scheduleOnce(tick, 0.01);
  const stage = new Stage({ width: 200, height: 100 });
  stage.runScene(scene);
  for (let i = 0; i < 3; i++) stage.step(0.05);
  expect(tick).toHaveBeenCalledTimes(1);
});
