// TIFF, which Particle Designer embeds and browsers cannot decode. Only an effect that holds one downloads this.
import { decode } from 'tiff';
import { createCanvas } from '../../platform.js';
import { checkLimit, invalidFile } from './limits.js';

const MAX_PIXELS = 4096 * 4096;
const BLACK_IS_ZERO = 1;
const RGB = 2;

/** Throws INVALID_FILE, unless it is grey or RGB with eight bits a channel. */
export function decodeTiff(bytes: Uint8Array): HTMLCanvasElement {
  const read = (ignoreImageData: boolean): ReturnType<typeof decode>[number] => {
    try {
      const [page] = decode(bytes, { pages: [0], ignoreImageData });
      const isPlain = [BLACK_IS_ZERO, RGB].includes(page.type) && page.planarConfiguration === 1;
      if (isPlain && page.bitsPerSample === 8 && page.size > 0) return page;
      throw new Error('it is not 8-bit grey or RGB');
    } catch (cause) {
      const remedy = 'Save the image beside it as a PNG, or pass the `image` option.';
      invalidFile(`its embedded TIFF cannot be read (${(cause as Error).message}). ${remedy}`, cause);
    }
  };
  checkLimit('pixels of embedded image', read(true).size, MAX_PIXELS);
  const { width, height, data, samplesPerPixel: samples, type } = read(false);
  const channels = type === RGB ? 3 : 1;
  const context = createCanvas(width, height).getContext('2d')!;
  const image = context.createImageData(width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const at = pixel * samples;
    for (let channel = 0; channel < 3; channel++)
      image.data[pixel * 4 + channel] = data[at + (channel % channels)];
    image.data[pixel * 4 + 3] = samples > channels ? data[at + channels] : 255;
  }
  context.putImageData(image, 0, 0);
  return context.canvas;
}
