import { expect, onTestFinished, test } from 'vitest';
import { Sprite, Stage, Texture, ZelkovaError } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { colorAt } from '../support/pixel-cases';

/** A red PNG, 8 by 6. */
async function imageUrl() {
  const art = new OffscreenCanvas(8, 6);
  Object.assign(art.getContext('2d')!, { fillStyle: 'red' }).fillRect(0, 0, 8, 6);
  return URL.createObjectURL(await art.convertToBlob());
}

function expectRedImage(texture: Texture) {
  const canvas = document.createElement('canvas');
  const stage = new Stage({ canvas, width: 10, height: 10, pixelRatio: 1 });
  stage.root.addChild(new Sprite(texture));
  stage.render();
  expect([texture.width, texture.height]).toEqual([8, 6]);
  expect([colorAt(canvas, 1, 8), colorAt(canvas, 8, 1)]).toEqual(['red', 'clear']);
}

test('Texture.load decodes an image', async () => {
  expectRedImage(await Texture.load(await imageUrl()));
});

test('Texture.from takes an image element at its natural size', async () => {
  const image = new Image(100, 100);
  image.src = await imageUrl();
  await image.decode();
  expectRedImage(Texture.from(image));
});

test('Texture.from refuses an image that has not loaded', () => {
  expectCode('INVALID_ARGUMENT', () => Texture.from(new Image()));
});

test.each([
  ['a missing file', () => '/no-such-image.png'],
  ['a file that is no image', () => URL.createObjectURL(new Blob(['words'], { type: 'image/png' }))],
  [
    'a request that fails',
    () => {
      const url = URL.createObjectURL(new Blob([]));
      URL.revokeObjectURL(url);
      return url;
    },
  ],
])('Texture.load rejects %s, naming it', async (_, makeUrl) => {
  const url = makeUrl();
  const error = await Texture.load(url).catch((reason) => reason);
  expect(error).toBeInstanceOf(ZelkovaError);
  expect(error.code).toBe('LOAD_FAILED');
  expect(error.message).toContain(url);
});

test('a Worker loads a texture and runs the loop on an OffscreenCanvas', async () => {
  const worker = new Worker(new URL('./drawing-worker.ts', import.meta.url), { type: 'module' });
  onTestFinished(() => worker.terminate());
  const canvas = document.createElement('canvas').transferControlToOffscreen();
  worker.postMessage({ canvas, url: await imageUrl() }, [canvas]);
  const answer = await new Promise((resolve, reject) => {
    worker.addEventListener('message', ({ data }) => resolve(data));
    worker.addEventListener('error', ({ message }) => reject(new Error(message)));
  });
  expect(answer).toEqual({ width: 20, inside: [255, 0, 0, 255], outside: [0, 0, 0, 0] });
});
