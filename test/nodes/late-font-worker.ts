import { showLateFont } from './late-font';

const createCanvas = (width, height) => new OffscreenCanvas(width, height);

addEventListener('message', async ({ data }) =>
  postMessage(await showLateFont(self.fonts, createCanvas, data).catch(String)),
);
