// The page that input.test.ts drives.
import { DrawNode, Node, Stage } from 'zelkova2d';

const stage = new Stage({ canvas: document.querySelector('canvas')!, width: 400, height: 300 });
const log: string[] = [];

for (const [name, x] of Object.entries({ a: 0, b: 200 })) {
  const node = Object.assign(new Node(), { name, x, y: 200 });
  node.setContentSize(100, 100);
  stage.root.addChild(node);
}

function listen(name, ...types) {
  for (const type of types) {
    stage.root.getChildByName(name)!.on(type, (last) => {
      log.push(`${name}:${type}`);
      Object.assign(window, { last });
    });
  }
}

function mark(x, y) {
  stage.root.addChild(new DrawNode().drawCircle({ x, y }, 6, { fill: 'red' }));
  stage.render();
}

stage.start();
Object.assign(window, { stage, log, listen, mark });
