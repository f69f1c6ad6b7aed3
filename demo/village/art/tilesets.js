// Gathers the pictures into two Tiled tilesets, with their animations and collision shapes.
import * as buildings from './buildings.js';
import * as ground from './ground.js';
import { bush, LEAVES, pine, reeds, rock, tree } from './nature.js';
import { item } from './people.js';
import { Pixels } from './pixels.js';

const { CELL } = ground;
const COLUMNS = 16;
const PROPS_WIDTH = 256;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** By name, the gids to choose among. A terrain's name ends in its corners, as in `water 15`. */
export const gids = {};
const tiles = [];

/** Several pictures are an animation. `solid` holds boxes, as [x, y, width, height] from the top left. */
function define(name, pictures, { solid = [], duration, ...fields } = {}) {
  (gids[name] ??= []).push(tiles.length + 1);
  const [first, ...rest] = [pictures].flat();
  const objects = solid.map(([x, y, width, height], index) => ({ id: index + 1, x, y, width, height }));
  const objectgroup = objects.length > 0 ? { type: 'objectgroup', draworder: 'index', objects } : undefined;
  tiles.push({ picture: first, frameCount: rest.length + 1, duration, fields: { ...fields, objectgroup } });
  tiles.push(...rest.map((picture) => ({ picture })));
}

function notesOf({ frameCount, duration, fields }, id) {
  return {
    id,
    ...fields,
    animation: duration && times(frameCount, (step) => ({ tileid: id + step, duration })),
  };
}

for (let seed = 0; seed < 8; seed++) define('grass', ground.grass(seed));
for (let corners = 1; corners < 16; corners++) {
  const wet = [0, 1, 2, 3].filter((corner) => corners & (1 << corner));
  const solid = wet.map((corner) => [(corner % 2) * 8, (corner >> 1) * 8, 8, 8]);
  for (let seed = 0; seed < (corners === 15 ? 4 : 1); seed++) {
    for (const draw of [ground.meadow, ground.path, ground.cobbles])
      define(`${draw.name} ${corners}`, draw(corners, seed));
    const frames = times(ground.WATER_FRAMES, (frame) => ground.water(corners, seed, frame));
    define(`water ${corners}`, frames, { solid, duration: 320, type: 'water' });
  }
}
define('far bridge', ground.bridge(false), { solid: [[0, 0, CELL, 5]] });
define('near bridge', ground.bridge(true), { solid: [[0, 11, CELL, 5]] });
for (const [seed, petal] of ['#fff6e0', '#f8b6c8', '#a9c4f5', '#fff6e0', '#fbe485'].entries())
  define('flowers', ground.flowers(petal, seed));
for (const hasBloom of [false, true]) define('lily', ground.lily(hasBloom));
define('cabbage', ground.crop(['#c5e58a', '#83c05c', '#3f8049']));
define('pumpkin', ground.crop(['#fbb454', '#e8832f', '#b0552a']));
// Tiled counts every cell of a sheet as a tile, so its last row is filled.
while (tiles.length % COLUMNS > 0) tiles.push({ picture: ground.grass(0) });
const flat = [...tiles];

const trunk = { solid: [[19, 46, 10, 7]] };
for (const seed of [1, 2, 3]) define('tree', tree(LEAVES.green, seed), trunk);
define('gold tree', tree(LEAVES.gold, 4), trunk);
define('blossom', tree(LEAVES.blossom, 5), trunk);
define('pine', pine(), trunk);
define('zelkova', tree(LEAVES.gold, 6, 80), { solid: [[32, 76, 16, 9]] });
for (const [name, width] of [
  ['red', 80],
  ['blue', 80],
  ['straw', 80],
  ['red', 112],
])
  define(`${name} house ${width}`, buildings.house(width, buildings.ROOFS[name]), {
    solid: [[5, 44, width - 10, 36]],
  });
define('stall', buildings.stall(), { solid: [[3, 30, 42, 14]] });
define('well', buildings.well(), { solid: [[4, 24, 24, 16]] });
define('lamp', buildings.lamp(), { solid: [[5, 26, 6, 6]] });
for (const leaves of [LEAVES.green, LEAVES.green, LEAVES.blossom])
  define('bush', bush(leaves, tiles.length), { solid: [[3, 11, 16, 9]] });
define('reeds', [reeds(0), reeds(1)], { duration: 700 });
define('rock', rock(), { solid: [[2, 8, 12, 8]] });
define('fence', buildings.fence(), { solid: [[0, 10, CELL, 6]] });
define('barrel', buildings.barrel(), { solid: [[3, 8, 10, 8]] });
const ITEMS = {
  apple: 'Crisp, and only a little bruised.',
  mushroom: 'Pretty. Best not eaten.',
  key: 'It fits no door in the village.',
  acorn: 'A whole oak, packed small.',
  shell: 'A long way from the sea.',
  gem: 'Cold as the river that it came from.',
};
for (const [name, value] of Object.entries(ITEMS))
  define(name, item(name), { type: 'item', properties: [{ name: 'description', type: 'string', value }] });
const standing = tiles.slice(flat.length);

function groundTileset() {
  const image = new Pixels(COLUMNS * CELL, Math.ceil(flat.length / COLUMNS) * CELL);
  for (const [id, { picture }] of flat.entries())
    image.paste((id % COLUMNS) * CELL, Math.floor(id / COLUMNS) * CELL, picture);
  const notes = flat.map(notesOf).filter(({ animation, objectgroup }) => animation || objectgroup);
  const size = { imagewidth: image.width, imageheight: image.height, tilewidth: CELL, tileheight: CELL };
  return {
    image,
    json: {
      firstgid: 1,
      name: 'ground',
      image: 'ground.png',
      ...size,
      columns: COLUMNS,
      tilecount: flat.length,
      tiles: notes,
    },
  };
}

/** A collection, whose tiles are rectangles of one image. */
function propsTileset() {
  let [x, y, bottom] = [0, 0, 0];
  const boxes = standing.map(({ picture: { width, height } }) => {
    if (x + width > PROPS_WIDTH) [x, y] = [0, bottom];
    bottom = Math.max(bottom, y + height);
    x += width;
    return { x: x - width, y, width, height };
  });
  const image = new Pixels(PROPS_WIDTH, bottom);
  for (const [id, box] of boxes.entries()) image.paste(box.x, box.y, standing[id].picture);
  const notes = standing.map((tile, id) => ({ ...notesOf(tile, id), image: 'props.png', ...boxes[id] }));
  const size = { tilewidth: 112, tileheight: 88, columns: 0, tilecount: notes.length };
  return { image, json: { firstgid: flat.length + 1, name: 'props', ...size, tiles: notes } };
}

export const tilesets = [groundTileset(), propsTileset()];
