// Filters' values are animated, and filtered things move, with no garbage, in a minified build.
import { createCanvas } from '@napi-rs/canvas';
import { onTestFinished, test } from 'vitest';
import { expectNoGarbage, minifiedLibrary } from '../support/garbage';

const z = await minifiedLibrary();

/** A real canvas makes garbage of its own in every call. */
function silentCanvas() {
  const context = { canvas: { width: 64, height: 48 }, createImageData: () => ({ data: { set() {} } }) };
  const calls = 'clearRect setTransform drawImage putImageData save restore beginPath rect clip fillRect';
  for (const name of calls.split(' ')) context[name] = () => {};
  return Object.assign(context.canvas, { getContext: () => context });
}

test.each(['a crowd of sprites', 'a subtree that moves'])('%s', (kind) => {
  const stage = new z.Stage({
    canvas: silentCanvas(),
    width: 64,
    height: 48,
    pixelRatio: 1,
    compositor: 'always',
  });
  onTestFinished(() => stage.dispose());
  const art = createCanvas(8, 8).getContext('2d');
  art.fillRect(1, 1, 6, 6);
  const texture = z.Texture.from(art.canvas);
  const group = stage.root.addChild(new z.Node());
  const sprites = Array.from({ length: 20 }, () => group.addChild(new z.Sprite(texture)));
  const [line, hue, shadow] = [z.outline(), z.hueRotate(), z.dropShadow()];
  for (const node of kind === 'a crowd of sprites' ? sprites : [group]) node.filters = [line, hue, shadow];
  let frame = 0;
  expectNoGarbage(() => {
    const wave = (frame++ % 50) / 49;
    line.width = 0.5 + wave;
    hue.degrees = 1 + wave * 300;
    shadow.blur = 2 + wave;
    for (let i = 0; i < sprites.length; i++) sprites[i].setPosition(10 + i * 1.5 + wave, 20.25);
    stage.render();
  });
});
