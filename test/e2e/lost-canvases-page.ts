// The page that lost-canvases.test.ts drives. It shows one of each thing that is drawn from a kept canvas.
import * as z from 'zelkova2d';
import { paintedCanvas } from '../support/random-game.js';

const canvas = document.querySelector('canvas')!;
const stage = new z.Stage({ canvas, width: 400, height: 300, background: '#123' });
// A bitmap in main memory outlives the GPU, as a loaded image does.
const art = paintedCanvas((width, height) => new OffscreenCanvas(width, height), '#fff');
const texture = z.Texture.from(await createImageBitmap(await art.convertToBlob()));
const borders = { left: 3, right: 3, top: 3, bottom: 3 };

const cached = new z.Node().attr({ cached: true });
cached.addChild(new z.Sprite(texture));
const nodes = [
  new z.Sprite(texture).attr({ color: '#f80' }),
  new z.NineSliceSprite(texture, borders),
  new z.NineSliceSprite(texture, borders).attr({ rotation: 20 }),
  new z.TilingSprite(texture, 16, 16),
  cached,
];
nodes.forEach((node, i) => stage.root.addChild(node).attr({ x: 50 + i * 70, y: 150, scale: 3 }));

const page = Object.assign(window, { stage, restored: 0 });
canvas.addEventListener('contextrestored', () => page.restored++);
stage.start();
