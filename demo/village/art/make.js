// Draws the village's art and writes its Tiled map, beside this file. Run it with `npm run village:art`.
import { writeFileSync } from 'node:fs';
import { CELL } from './ground.js';
import { HEIGHT, layers, WIDTH } from './layout.js';
import { glow, people } from './people.js';
import { tilesets } from './tilesets.js';

const save = (name, content) => writeFileSync(new URL(name, import.meta.url), content);

const map = {
  type: 'map',
  version: '1.10',
  orientation: 'orthogonal',
  renderorder: 'right-down',
  infinite: false,
  width: WIDTH,
  height: HEIGHT,
  tilewidth: CELL,
  tileheight: CELL,
  tilesets: tilesets.map(({ json }) => json),
  layers: layers(),
};
save('village.tmj', `${JSON.stringify(map)}\n`);
for (const { json, image } of tilesets) save(`${json.name}.png`, image.toPng());
save('people.png', people().toPng());
save('glow.png', glow().toPng());
