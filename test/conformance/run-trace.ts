// Replays one recorded case through the public API. It imports nothing from Node or vitest, so any browser can run it.
import { Stage } from 'zelkova2d';
import { HookedNode } from '../support/hooked-node';

const TAKES_A_CHILD = new Set(['addChild', 'removeChild', 'reorderChild']);
const MATRIX_TOLERANCES = [0.001, 0.001, 0.001, 0.001, 0.02, 0.02];

/** Throws at the first answer that differs from the recorded one. */
export function runTrace({ name, ops }) {
  const stage = new Stage({ width: 640, height: 480 });
  const nodes = new Map([[0, stage.root]]);
  const ids = new Map([[stage.root, 0]]);
  const events: unknown[] = [];
  const idOf = (node) => (node === null ? null : ids.get(node));

  const questions = {
    expectDrawOrder() {
      stage.render();
      return stage.getDrawOrder().map(idOf);
    },
    expectEvents: () => events.splice(0),
    expectChildren: (node) => node.getChildren().map(idOf),
    expectChildByTag: (node, tag) => idOf(node.getChildByTag(tag)),
    expectChildByName: (node, childName) => idOf(node.getChildByName(childName)),
    expectEnumerate(node, pattern) {
      const found: unknown[] = [];
      node.enumerateChildren(pattern, (match) => void found.push(idOf(match)));
      return found;
    },
    expectParent: (node) => idOf(node.getParent()),
    expectRunning: (node) => node.isRunning(),
    expectLocalZOrder: (node) => node.getLocalZOrder(),
    expectDisplayedOpacity: (node) => node.getDisplayedOpacity(),
    expectDisplayedColor(node) {
      const { r, g, b } = node.getDisplayedColor();
      return [r, g, b];
    },
    expectWorldTransform(node) {
      const { a, b, c, d, tx, ty } = node.getNodeToWorldTransform();
      return [a, b, c, d, tx, ty];
    },
  };

  function perform([op, id, ...rest]) {
    if (op === 'create') {
      const node = new HookedNode((hook) => events.push([hook, id]));
      nodes.set(id, node);
      ids.set(node, id);
      return;
    }
    if (TAKES_A_CHILD.has(op)) rest[0] = nodes.get(rest[0]);
    nodes.get(id)![op](...rest);
  }

  function check([op, ...rest]) {
    const expected = rest.pop();
    const actual = questions[op](nodes.get(rest[0]), rest[1]);
    const agrees =
      op === 'expectWorldTransform'
        ? MATRIX_TOLERANCES.every((tolerance, i) => Math.abs(actual[i] - expected[i]) <= tolerance)
        : JSON.stringify(actual) === JSON.stringify(expected);
    if (!agrees) throw new Error(`got ${JSON.stringify(actual)}`);
  }

  try {
    for (const [index, op] of ops.entries()) {
      try {
        if (op[0] in questions) check(op);
        else perform(op);
      } catch (cause) {
        throw new Error(`${name}, op ${index}, ${JSON.stringify(op)}: ${cause}`, { cause });
      }
    }
  } finally {
    stage.dispose();
  }
}
