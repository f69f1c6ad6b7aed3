// Draws one sprite on the canvas it is sent, and answers with two pixels.
import { Sprite, Stage, Texture } from 'zelkova2d';

async function draw({ canvas, url }) {
  const stage = new Stage({ canvas, width: 10, height: 10, pixelRatio: 2 });
  stage.root.addChild(new Sprite(await Texture.load(url)));
  await new Promise((resolve) => {
    stage.root.scheduleOnce(resolve);
    stage.start();
  });
  stage.stop();
  // Read from a copy, because Firefox refuses to give a transferred canvas's context a second time.
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  const pixel = (x, y) => [...copy.getImageData(x, y, 1, 1).data];
  return { width: canvas.width, inside: pixel(2, 17), outside: pixel(17, 2) };
}

addEventListener('message', async ({ data }) => postMessage(await draw(data).catch(String)));
