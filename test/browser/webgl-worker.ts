// Draws a sprite and a shape with WebGL on the canvas that it is sent, and answers with its three pixels.
import { DrawNode, Sprite, Stage, Texture } from 'zelkova2d';
import { webgl } from 'zelkova2d/webgl';

addEventListener('message', ({ data: canvas }) => {
  const stage = new Stage({ canvas, width: 3, height: 1, renderer: webgl({ software: true }) });
  const context = new OffscreenCanvas(3, 1).getContext('2d');
  context.fillStyle = 'lime';
  context.fillRect(0, 0, 1, 1);
  stage.root.addChild(new Sprite(Texture.from(context.canvas.transferToImageBitmap()))).setAnchorPoint(0, 0);
  stage.root.addChild(new DrawNode().drawRect({ x: 1, y: 0, width: 1, height: 1 }, { fill: 'blue' }));
  stage.render();
  context.drawImage(canvas, 0, 0);
  const hasWebgl2 = Boolean(new OffscreenCanvas(1, 1).getContext('webgl2'));
  postMessage({ hasWebgl2, name: stage.rendererName, row: [...context.getImageData(0, 0, 3, 1).data] });
});
