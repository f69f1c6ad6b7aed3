// The page that inspector.test.ts drives. On a stage of 400 by 300, blue overlaps red, and green stands apart.
import * as zelkova from 'zelkova2d';
import { attachInspector } from 'zelkova2d/inspector';

function square(parent, name, color, x, y, size = 100) {
  const node = Object.assign(new zelkova.LayerColor(color, size, size), { name, x, y });
  return parent.addChild(node);
}

function setUp(options) {
  const canvas = document.querySelector('canvas');
  const stage = new zelkova.Stage({ canvas, width: 400, height: 300, background: '#fff', ...options });
  const group = stage.root.addChild(Object.assign(new zelkova.Node(), { name: 'group' }));
  const red = square(group, 'red', { r: 255, g: 0, b: 0 }, 50, 100);
  const blue = square(group, 'blue', '#00f', 100, 120);
  const green = square(stage.root, 'green', '#0f0', 250, 100);
  stage.render();
  Object.assign(window, { canvas, stage, group, red, blue, green });
}

/** The colour on the canvas at a point of the stage, when nothing is fitted. */
function colorAt(x, y) {
  const copy = new OffscreenCanvas(400, 300).getContext('2d');
  copy.drawImage(document.querySelector('canvas'), 0, 0, 400, 300);
  return copy
    .getImageData(x, 300 - y, 1, 1)
    .data.slice(0, 3)
    .join();
}

async function passFrames(count) {
  while (count--) await new Promise(requestAnimationFrame);
}

Object.assign(window, { zelkova, attachInspector, square, setUp, colorAt, passFrames });
