// Loads one of each kind of file, in a page or a Worker, and reports what it got.
import { Label, Loader } from 'zelkova2d';
import fontUrl from '../nodes/block.ttf?url';

const urlOf = (content) => URL.createObjectURL(new Blob([content]));
const outcome = (promise) =>
  promise.then(
    () => 'loaded',
    ({ code, message }) => `${code}: ${message}`,
  );

export async function loadArt() {
  const canvas = new OffscreenCanvas(64, 64);
  canvas.getContext('2d').fillRect(0, 0, 9, 9);
  const png = await canvas.convertToBlob();
  const loader = new Loader();
  const [atlas, font] = await Promise.all([
    loader.atlas('/test/package/fixtures/public/halves.plist'),
    loader.bitmapFont('/test/package/fixtures/public/halves.fnt'),
    loader.webFont('Loaded Block', fontUrl),
  ]);
  const widthOfA = () => new Label('A', { fontFamily: 'Loaded Block', fontSize: 20 }).getContentSize().width;
  const widthWithFont = widthOfA();
  loader.unload(fontUrl);
  return {
    frames: atlas.frameNames,
    isShared: atlas.textures[0] === font.textures[0],
    isDecoded: atlas.textures[0].source instanceof ImageBitmap,
    widthWithFont,
    isFontGone: widthOfA() < 20,
    json: await loader.json(urlOf('\uFEFF[1]')),
    cutImage: await outcome(loader.texture(urlOf(png.slice(0, -20)))),
    badFont: await outcome(loader.webFont('Bad', urlOf('not a font'))),
  };
}
