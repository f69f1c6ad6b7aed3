import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Node, type Stage } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics';
import { expectCode } from '../support/errors';
import { HookedNode } from '../support/hooked-node';
import { headlessStage, names } from '../support/trees';

let stage: Stage;
let log: string[];
/** What to do at an event such as 'A.onEnter'. Each runs once. */
let reactions: Record<string, () => unknown>;
let P: Node, A: Node, B: Node, C: Node;

function logged(name: string) {
  const node = new HookedNode((hook) => {
    const event = `${name}.${hook}`;
    const react = reactions[event];
    delete reactions[event];
    log.push(event);
    react?.();
  });
  node.name = name;
  return node;
}

/** The nodes that got this hook, in order. */
function got(hook: string) {
  return log.flatMap((event) => (event.endsWith(`.${hook}`) ? event.split('.')[0] : [])).join(' ');
}

function failWith(message: string) {
  return () => {
    throw new Error(message);
  };
}

beforeEach(() => {
  stage = headlessStage();
  log = [];
  reactions = {};
  [P, A, B, C] = [...'PABC'].map(logged);
  for (const child of [A, B, C]) P.addChild(child);
});

afterEach(() => {
  vi.restoreAllMocks();
  validateCore();
  // A reaction that never ran would have asserted nothing.
  expect(Object.keys(reactions)).toEqual([]);
});

describe('entering', () => {
  test('a node and its entering ancestors are not running yet', () => {
    reactions['B.onEnter'] = () =>
      expect([P, A, B].map((node) => node.isRunning())).toEqual([false, true, false]);
    stage.root.addChild(P);
  });

  test('calling super repeats nothing', () => {
    class Polite extends Node {
      override onEnter() {
        super.onEnter();
      }
    }
    const polite = new Polite();
    polite.addChild(P);
    stage.root.addChild(polite);
    expect(got('onEnter')).toBe('P A B C');
  });

  test("a child added in its parent's onEnter gets each hook once, the second at the end", () => {
    reactions['P.onEnter'] = () => P.addChild(logged('D'));
    stage.root.addChild(P);
    expect(log).toEqual(
      ['onEnter', 'onEnterTransitionDidFinish'].flatMap((hook) =>
        [...'PABCD'].map((name) => `${name}.${hook}`),
      ),
    );
  });

  test('a sibling added on the way enters, and one removed neither enters nor exits', () => {
    reactions['A.onEnter'] = () => {
      P.addChild(logged('D'));
      B.removeFromParent();
    };
    stage.root.addChild(P);
    expect([got('onEnter'), got('onEnterTransitionDidFinish'), got('onExit')]).toEqual([
      'P A C D',
      'P A C D',
      '',
    ]);
  });

  test('a node that removes itself exits, and its children never enter', () => {
    reactions['P.onEnter'] = () => P.removeFromParent();
    stage.root.addChild(P);
    expect([got('onEnter'), got('onExit')]).toEqual(['P', 'P']);
    expect([P.isRunning(), P.parent]).toEqual([false, null]);
  });

  test('a sort on the way skips nobody', () => {
    reactions['A.onEnter'] = () => {
      C.localZOrder = -1;
      P.sortAllChildren();
    };
    stage.root.addChild(P);
    expect(got('onEnter').split(' ').toSorted()).toEqual([...'ABCP']);
  });

  test('a throw reaches the caller after everything has entered', () => {
    reactions['A.onEnter'] = failWith('from A');
    expect(() => stage.root.addChild(P)).toThrow('from A');
    expect([got('onEnter'), got('onEnterTransitionDidFinish')]).toEqual(['P A B C', 'P A B C']);
    expect([P, A, B, C].every((node) => node.isRunning())).toBe(true);
  });
});

describe('leaving', () => {
  beforeEach(() => {
    stage.root.addChild(P);
    log = [];
  });

  test('a node is still running in onExit, and its exiting ancestors are not', () => {
    reactions['B.onExit'] = () =>
      expect([P, B, C].map((node) => node.isRunning())).toEqual([false, true, true]);
    P.removeFromParent();
  });

  test.each(['onExitTransitionDidStart', 'onExit', 'cleanup'])('a node is still listed in %s', (hook) => {
    reactions[`B.${hook}`] = () => expect([B.parent?.name, names(P.children)]).toEqual(['P', 'A B C']);
    B.removeFromParent();
  });

  test('removing an earlier sibling in onExit drops the right nodes', () => {
    reactions['B.onExit'] = () => A.removeFromParent();
    B.removeFromParent();
    expect(names(P.children)).toBe('C');
  });

  test.each(['removeFromParent', 'destroy'])("%s in a node's own onExit repeats no hook", (method) => {
    reactions['B.onExit'] = () => B[method]();
    B.removeFromParent();
    expect(log).toEqual(['B.onExitTransitionDidStart', 'B.onExit', 'B.cleanup']);
    expect([names(P.children), B.isDestroyed()]).toEqual(['A C', method === 'destroy']);
  });

  test('a node cannot be added elsewhere in its own onExit', () => {
    reactions['B.onExit'] = () => {
      B.removeFromParent();
      expectCode('HAS_PARENT', () => stage.root.addChild(B));
    };
    P.removeFromParent();
    expect(B.parent).toBeNull();
  });

  test('a child added to an exiting node does not stay running', () => {
    const late = logged('D');
    reactions['P.onExit'] = () => P.addChild(late);
    P.removeFromParent();
    expect(late.isRunning()).toBe(false);
    expect(got('onExit').includes('D')).toBe(got('onEnter').includes('D'));
  });

  test('removeAllChildren keeps what hooks add, and does not go through removeChild', () => {
    const removeChild = vi.spyOn(P, 'removeChild');
    reactions['B.onExit'] = () => P.addChild(logged('D'));
    P.removeAllChildren();
    expect([got('onExit'), names(P.children)]).toEqual(['A B C', 'D']);
    expect(removeChild).not.toHaveBeenCalled();
  });

  test("removeFromParent goes through the parent's removeChild", () => {
    const removeChild = vi.spyOn(P, 'removeChild');
    A.removeFromParent();
    expect(removeChild).toHaveBeenCalledOnce();
  });

  test('of several throws, the first reaches the caller and the rest are logged', () => {
    const logError = vi.spyOn(console, 'error').mockImplementation(() => {});
    reactions['A.onExit'] = failWith('first');
    reactions['C.cleanup'] = failWith('second');
    expect(() => P.removeAllChildren()).toThrow('first');
    expect([got('cleanup'), names(P.children)]).toEqual(['A B C', '']);
    expect(logError.mock.calls.join()).toContain('second');
  });

  test('a thrown undefined is not lost', () => {
    reactions['A.onExit'] = () => {
      throw undefined;
    };
    const remove = vi.fn(() => A.removeFromParent());
    try {
      remove();
    } catch {
      // The mock has recorded it.
    }
    expect(remove.mock.results).toEqual([{ type: 'throw', value: undefined }]);
  });

  test('destroy exits and cleans up the subtree, once', () => {
    P.destroy();
    P.destroy();
    expect([got('onExit'), got('cleanup')]).toEqual(['P A B C', 'P A B C']);
    expect([P, A, B, C].every((node) => node.isDestroyed())).toBe(true);
    expect(stage.root.getChildrenCount()).toBe(0);
  });
});
