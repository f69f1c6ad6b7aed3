// Edits and throws inside hooks. Many hook orders are legal here, so this checks the rules that all of them must keep.
import fc from 'fast-check';
import { afterEach, assert, beforeEach, test, vi } from 'vitest';
import { ZelkovaError, type Node } from 'zelkova2d';
import { HookedNode } from '../support/hooked-node';
import { headlessStage } from '../support/trees';
import { conditions, runOptions, under } from './conditions';

const HOOKS = ['onEnter', 'onEnterTransitionDidFinish', 'onExitTransitionDidStart', 'onExit', 'cleanup'];
const REFUSALS = new Set(['CYCLE', 'HAS_PARENT', 'DESTROYED', 'STAGE_ROOT']);

class PlannedError extends Error {}

const actions = {
  addNew: (world, node) => node.addChild(world.create()),
  addTree(world, node) {
    const [top, first, second] = [world.create(), world.create(), world.create()];
    top.addChild(first, 1);
    top.addChild(second, -1);
    node.addChild(top);
  },
  add: (_, node, other) => other.addChild(node),
  move(_, node, other) {
    node.removeFromParentAndCleanup(false);
    other.addChild(node);
  },
  putBack(_, node) {
    const { parent } = node;
    node.removeFromParent();
    parent?.addChild(node);
  },
  remove: (_, node) => node.removeFromParent(),
  removeAll: (_, node) => node.removeAllChildren(),
  destroy: (_, node) => node.destroy(),
  reorder: (_, node) => node.setLocalZOrder(1 - node.localZOrder),
  sort: (_, node) => node.sortAllChildren(),
  render: (world) => world.stages[0].render(),
  throw(world) {
    world.thrown++;
    throw new PlannedError();
  },
};

const target = fc.oneof(fc.constantFrom('self', 'parent', 'sibling'), fc.nat(40));
const action = fc.tuple(fc.constantFrom(...Object.keys(actions), 'addTree', 'add', 'remove'), target, target);
const reaction = fc.tuple(fc.constantFrom(...HOOKS), fc.nat(2), action);
const steps = fc.array(fc.tuple(action, fc.array(reaction, { maxLength: 5 })), {
  maxLength: 40,
  size: 'max',
});

class HookWorld {
  stages = [headlessStage(), headlessStage()];
  nodes: Node[] = this.stages.map((stage) => stage.root);
  entered = new Set<Node>();
  finished = new Set<Node>();
  /** Faults seen inside hooks. Throwing them there would only test the engine's handling of errors. */
  faults: string[] = [];
  reactions: { hook: string; skips: number; action: unknown[] }[] = [];
  thrown = 0;
  afterEdit: () => void;

  constructor(afterEdit) {
    this.afterEdit = afterEdit;
    for (const root of this.nodes.slice()) actions.addTree(this, root);
  }

  create() {
    const node = new HookedNode((hook) => this.#onHook(hook, node));
    node.name = `n${this.nodes.length}`;
    this.nodes.push(node);
    return node;
  }

  step(first, reactions) {
    this.reactions = reactions.map(([hook, skips, planned]) => ({ hook, skips, action: planned }));
    this.thrown = 0;
    let caught = false;
    try {
      this.#act(
        first,
        this.nodes.findLast((node) => !node.isDestroyed())!,
      );
    } catch (error) {
      if (!(error instanceof PlannedError)) throw error;
      caught = true;
    }
    this.reactions = [];
    assert.equal(caught, this.thrown > 0, 'an error thrown in a hook reaches the caller');
    this.afterEdit();
    this.#checkRules();
  }

  dispose() {
    this.reactions = [];
    for (const stage of this.stages) stage.dispose();
    for (const node of this.nodes.slice(2)) node.destroy();
  }

  #act([kind, first, second], self: Node) {
    try {
      actions[kind](this, this.#resolve(first, self), this.#resolve(second, self));
    } catch (error) {
      if (error instanceof PlannedError) throw error;
      if (!(error instanceof ZelkovaError && REFUSALS.has(error.code)))
        this.faults.push((error as Error).stack!);
    }
  }

  #resolve(which, self: Node) {
    if (which === 'self') return self;
    if (which === 'parent') return self.parent ?? self;
    if (which === 'sibling') return self.parent?.children.findLast((child) => child !== self) ?? self;
    const alive = this.nodes.filter((node) => !node.isDestroyed());
    return alive[which % alive.length];
  }

  #onHook(hook: string, node: Node) {
    const wasEntered = this.entered.has(node);
    if (hook !== 'cleanup' && wasEntered === (hook === 'onEnter')) {
      this.faults.push(`${hook} out of turn on ${this.nodes.indexOf(node)}`);
    }
    if (hook === 'onEnter') {
      this.entered.add(node);
      this.finished.delete(node);
    } else if (hook === 'onEnterTransitionDidFinish') {
      if (this.finished.has(node)) this.faults.push(`${hook} twice on ${this.nodes.indexOf(node)}`);
      this.finished.add(node);
    } else if (hook === 'onExit') {
      this.entered.delete(node);
    }

    const index = this.reactions.findIndex((planned) => planned.hook === hook && planned.skips-- <= 0);
    if (index < 0) return;
    this.#act(this.reactions.splice(index, 1)[0].action, node);
    try {
      this.afterEdit();
    } catch (error) {
      this.faults.push((error as Error).stack!);
    }
  }

  #checkRules() {
    assert.equal(this.faults.join('\n'), '');
    const attached = new Set(this.stages.flatMap((stage) => subtree(stage.root)));
    for (const [i, node] of this.nodes.entries()) {
      if (node instanceof HookedNode)
        assert.equal(this.entered.has(node), attached.has(node), `${i} has entered`);
      if (node.isDestroyed()) continue;
      assert.equal(node.isRunning(), attached.has(node), `${i} is running`);
      if (this.entered.has(node)) assert(this.finished.has(node), `${i} has finished entering`);
      if (node.parent)
        assert.lengthOf(
          node.parent.children.filter((child) => child === node),
          1,
        );
      for (const child of node.children) assert(child.parent === node, `a child of ${i} knows its parent`);
    }
  }
}

function subtree(node: Node): Node[] {
  return [node, ...node.children.flatMap(subtree)];
}

// Only the first error of an operation is rethrown; the others are logged.
beforeEach(() => void vi.spyOn(console, 'error').mockImplementation(() => {}));
afterEach(() => void vi.restoreAllMocks());

test.each(conditions)('edits and throws inside hooks keep the rules, $title', (condition) => {
  under(condition, (afterEdit) => {
    const keepsTheRules = fc.property(steps, (script) => {
      const world = new HookWorld(afterEdit);
      try {
        for (const [first, reactions] of script) world.step(first, reactions);
      } finally {
        world.dispose();
      }
    });
    fc.assert(keepsTheRules, { ...runOptions, numRuns: runOptions.numRuns * 3 });
  });
});
