import { expect, test } from 'vitest';
import { loadAtlas, loadTileMap, Texture } from 'zelkova2d';

const image = Texture.from({ width: 8, height: 8 });
const savedAs = (text, encoding) => `data:;base64,${Buffer.from(text, encoding).toString('base64')}`;

test.each([
  [
    'Starling atlas',
    loadAtlas,
    '<TextureAtlas><SubTexture name="pré" x="0" y="0" width="8" height="8"/></TextureAtlas>',
  ],
  ['libGDX atlas', loadAtlas, 'a.png\nsize:8,8\npré\nbounds:0,0,8,8\n'],
  [
    'map',
    loadTileMap,
    '<map orientation="orthogonal" class="pré" width="1" height="1" tilewidth="8" tileheight="8"/>',
  ],
])('a %s in Latin-1 is refused, as its names would be misread', async (_, load, text) => {
  await expect(load(savedAs(text, 'utf8'), { image })).resolves.toBeDefined();
  await expect(load(savedAs(text, 'latin1'), { image })).rejects.toThrow('Save it as UTF-8');
});
