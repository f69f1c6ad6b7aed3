// The page that widgets.test.ts drives.
import * as library from 'zelkova2d';
import { gallery, rows } from '../ui/gallery';

const canvas = document.querySelector('canvas')!;
const stage = new library.Stage({ canvas, width: 480, height: 480, background: '#456' });
const log: string[] = [];

function openGallery() {
  const widgets = gallery(log);
  stage.root.addChild(widgets.dialog);
  stage.step(0);
  Object.assign(window, { widgets });
}

function add(node, x = 240, y = 240) {
  stage.root.addChild(node).setPosition(x, y);
  stage.step(0);
  return node;
}

/** How many changes the page sees, and how many nodes the stage visits and draws, over some frames. */
function costOf(frames, eachFrame = () => {}) {
  const observer = new MutationObserver(() => {});
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  const cost = { visited: 0, painted: 0, changes: 0, elements: 0 };
  for (let frame = 0; frame < frames; frame++) {
    eachFrame();
    stage.step(1 / 60);
    cost.visited += stage.stats.visited;
    cost.painted += +!stage.stats.skipped;
  }
  cost.changes = observer.takeRecords().length;
  cost.elements = document.querySelectorAll('[role=button]').length;
  observer.disconnect();
  return cost;
}

Object.assign(window, { z: library, stage, log, rows, openGallery, add, costOf });
