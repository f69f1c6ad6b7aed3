// Where everything in the village is, as the layers of a Tiled map. Places are in cells, from the top left.
import { HOUSE_HEIGHT, windowsOf } from './buildings.js';
import { CELL } from './ground.js';
import { hash } from './pixels.js';
import { gids } from './tilesets.js';

export const WIDTH = 56;
export const HEIGHT = 42;

/** Each is its roof, its width in pixels, and the cell at its bottom left. */
const HOUSES = [
  ['red', 112, 14, 16],
  ['blue', 80, 27, 16],
  ['straw', 80, 7, 20],
  ['blue', 80, 16, 30],
  ['straw', 80, 43, 18],
  ['red', 80, 26, 9],
];
const ROADS = [
  [
    [0, 23],
    [10, 23],
    [17, 21.5],
    [32, 22],
    [46, 22],
    [56, 25],
  ],
  [
    [24, 20],
    [23.5, 12],
    [22, 6],
    [23, 0],
  ],
  [
    [24, 22],
    [25, 29],
    [23.5, 33],
    [25, 42],
  ],
  [
    [24, 11.5],
    [28.5, 11],
  ],
  [
    [24, 32.5],
    [18.5, 32],
  ],
  [
    [16.5, 17.5],
    [17.5, 21],
  ],
  [
    [29.5, 17.5],
    [29, 21],
  ],
  [
    [9.5, 21.5],
    [9.5, 23],
  ],
  [
    [45.5, 19.5],
    [45.5, 22],
  ],
];
const RIVER = [
  [41, 0],
  [38, 7],
  [38.5, 13],
  [36, 18],
  [36, 25],
  [38, 30],
  [37, 36],
  [34, 42],
];
const BRIDGE = { left: 33, right: 38, row: 21 };
const LAMPS = [
  [19, 19],
  [27, 24],
  [32, 20],
  [39, 20],
  [12, 21],
  [22, 12],
  [22, 30],
  [47, 20],
];
const PROPS = {
  zelkova: [[21, 19]],
  well: [[28, 20]],
  stall: [[18, 24]],
  barrel: [
    [13, 16],
    [17, 24],
    [32, 16],
    [48, 18],
    [15, 30],
  ],
  blossom: [
    [10, 15],
    [31, 13],
    [31, 28],
    [40, 16],
    [46, 27],
  ],
  bush: [
    [26, 16],
    [6, 20],
    [12, 19],
    [21, 29],
    [42, 18],
    [25, 9],
    [31, 9],
  ],
  reeds: [
    [33, 18],
    [38, 25],
    [33, 26],
    [44, 29],
    [34, 32],
    [45, 35],
    [40, 12],
    [35, 11],
  ],
  lamp: LAMPS,
};
const FIELD = { left: 8, right: 13, top: 27, bottom: 30 };
const ITEMS = [
  ['Apple', 25, 26],
  ['Apple', 13, 24],
  ['Apple', 30, 30],
  ['Mushroom', 19, 9],
  ['Mushroom', 50, 21],
  ['Key', 14, 32],
  ['Acorn', 31, 24],
  ['Shell', 41, 27],
  ['Gem', 35, 9],
];
const VILLAGERS = [
  [
    'Elder',
    1,
    25.3,
    20.6,
    'Welcome, traveller.\nThis zelkova was old when my grandmother was young.\nStay until dark, and see the lamps lit.',
  ],
  [
    'Grocer',
    2,
    21.6,
    25.2,
    'A wheel came off my cart, and now there are apples everywhere.\nKeep any that you find.',
  ],
  ['Fisher', 3, 39.6, 25.6, 'Nothing bites before dusk.\nI saw something glitter upstream, on the far bank.'],
];

function distanceTo(line, x, y) {
  const gaps = line.slice(1).map(([toX, toY], index) => {
    const [fromX, fromY] = line[index];
    const [alongX, alongY] = [toX - fromX, toY - fromY];
    const share = Math.max(
      0,
      Math.min(1, ((x - fromX) * alongX + (y - fromY) * alongY) / (alongX ** 2 + alongY ** 2)),
    );
    return Math.hypot(x - fromX - alongX * share, y - fromY - alongY * share);
  });
  return Math.min(...gaps);
}

/** Whether each terrain covers a corner of the grid. */
const TERRAINS = {
  meadow: (x, y) =>
    Math.sin(x * 0.45 + Math.sin(y * 0.4) * 2) +
      Math.sin(y * 0.5 + x * 0.13) +
      Math.hypot(x - 26, y - 21) / 14 >
    1.5,
  path: (x, y) =>
    ROADS.some((road) => distanceTo(road, x, y) < (road.length > 2 ? 1.15 : 0.8)) ||
    Math.hypot(x - 24, (y - 21.5) * 1.5) < 6.8,
  cobbles: (x, y) => Math.hypot(x - 24, (y - 21.5) * 1.5) < 5.2,
  water: (x, y) => distanceTo(RIVER, x, y) < 1.7 || Math.hypot(x - 40, (y - 32) * 1.35) < 5,
};

function cornersOf(terrain, x, y) {
  return [0, 1, 2, 3].reduce(
    (sum, corner) => sum + (TERRAINS[terrain](x + (corner % 2), y + (corner >> 1)) << corner),
    0,
  );
}

const isOnBridge = (x, y) =>
  x >= BRIDGE.left && x <= BRIDGE.right && (y === BRIDGE.row || y === BRIDGE.row + 1);
const isInField = (x, y) => x >= FIELD.left && x <= FIELD.right && y >= FIELD.top && y <= FIELD.bottom;
const isLawn = (x, y) => !cornersOf('path', x, y) && !cornersOf('water', x, y) && !isInField(x, y);

let lastId = 0;
const named = (type, name) => ({ id: ++lastId, type, name, visible: true, opacity: 1, x: 0, y: 0 });
const object = (type, name, x, y, fields) => ({
  id: ++lastId,
  type,
  name,
  x,
  y,
  visible: true,
  rotation: 0,
  ...fields,
});
const property = (name, value) => ({ name, type: typeof value === 'number' ? 'int' : 'string', value });

/** `nameAt` gives the name of a cell's tile, if it has one. */
function tileLayer(name, nameAt) {
  const data = Array.from({ length: WIDTH * HEIGHT }, (_, index) => {
    const [x, y] = [index % WIDTH, Math.floor(index / WIDTH)];
    const choices = gids[nameAt(x, y)] ?? [0];
    return choices[Math.floor(hash(x, y, 7) * choices.length)];
  });
  return { ...named('tilelayer', name), width: WIDTH, height: HEIGHT, data };
}

function detailAt(x, y) {
  if (isOnBridge(x, y)) return y === BRIDGE.row ? 'far bridge' : 'near bridge';
  if (isInField(x, y)) return y % 2 ? 'cabbage' : 'pumpkin';
  if (cornersOf('water', x, y) === 15) return y > 27 && hash(x, y, 1) > 0.78 && 'lily';
  if (isLawn(x, y)) return hash(x, y, 2) < 0.05 + 0.4 * (hash(x >> 2, y >> 1, 3) > 0.8) && 'flowers';
  return `cobbles ${cornersOf('cobbles', x, y)}`;
}

function placeThings() {
  const things = new Map();
  for (const [roof, width, x, y] of HOUSES) things.set(`${x},${y}`, `${roof} house ${width}`);
  for (const [name, cells] of Object.entries(PROPS)) for (const cell of cells) things.set(`${cell}`, name);
  for (let x = FIELD.left; x <= FIELD.right; x++)
    for (const y of [FIELD.top - 1, FIELD.bottom + 1]) things.set(`${x},${y}`, 'fence');

  // A tree's trunk is one cell to the right of its own, and its crown hides the three rows above.
  const taken = [
    [FIELD.left, FIELD.top],
    [FIELD.left, FIELD.bottom],
    ...Object.values(PROPS).flat(),
    ...ITEMS.map(([, ...cell]) => cell),
    ...VILLAGERS.map(([, , x, y]) => [x, y]),
  ];
  const hides = (x, y, [atX, atY]) => Math.abs(x + 1 - atX) < 2.5 && y - atY > -2 && y - atY < 4;
  const isByHouse = (x, y) =>
    HOUSES.some(
      ([, width, left, foot]) => x > left - 3 && x < left + width / CELL && y > foot - 4 && y < foot + 5,
    );
  const trunks = [];
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH - 1; x++) {
      const wildness = Math.hypot((x - 26) / 26, (y - 21) / 19);
      const isClear =
        [-2, -1, 0, 1].every((down) => isLawn(x + 1, y + down)) && isLawn(x, y) && !isByHouse(x, y);
      const isCrowded =
        taken.some((cell) => hides(x, y, cell)) ||
        trunks.some(([atX, atY]) => Math.hypot(x - atX, y - atY) < 2);
      if (!isClear || isCrowded || things.has(`${x},${y}`)) continue;
      if (hash(x, y, 4) < Math.min((wildness - 0.5) * 1.3, 0.5)) {
        const kind = hash(x >> 2, y >> 2, 5) * 0.7 + hash(x, y, 6) * 0.3;
        things.set(`${x},${y}`, kind < 0.38 ? 'pine' : kind < 0.72 ? 'tree' : 'gold tree');
        trunks.push([x, y]);
      } else if (hash(x, y, 8) < 0.04) things.set(`${x},${y}`, hash(x, y, 9) < 0.4 ? 'rock' : 'bush');
    }
  }
  return things;
}

function markers() {
  const point = (type, name, x, y, ...properties) => object(type, name, x, y, { point: true, properties });
  const light = (x, y, radius) => point('light', '', x, y, property('radius', radius));
  return [
    point('', 'start', 24 * CELL, 23 * CELL),
    ...VILLAGERS.map(([name, look, x, y, says]) =>
      point(
        'villager',
        name,
        Math.round(x * CELL),
        Math.round(y * CELL),
        property('look', look),
        property('says', says),
      ),
    ),
    ...LAMPS.flatMap(([x, y]) => [
      light(x * CELL + 8, y * CELL + 4, 62),
      light(x * CELL + 8, y * CELL - 9, 6),
    ]),
    ...HOUSES.flatMap(([, width, x, y]) => {
      const [left, top] = [x * CELL, (y + 1) * CELL - HOUSE_HEIGHT];
      const windows = windowsOf(width).flatMap((middle) => [
        light(left + middle, top + 60, 10),
        light(left + middle, top + 70, 26),
      ]);
      return [point('chimney', '', left + width - 20, top + 3), ...windows];
    }),
  ];
}

export function layers() {
  const things = placeThings();
  const terrain = (name) => (x, y) => !isOnBridge(x, y) && `${name} ${cornersOf(name, x, y)}`;
  const items = ITEMS.map(([name, x, y]) =>
    object('', name, x * CELL, (y + 1) * CELL, {
      gid: gids[name.toLowerCase()][0],
      width: CELL,
      height: CELL,
    }),
  );
  const standing = [
    tileLayer('Things', (x, y) => things.get(`${x},${y}`)),
    { ...named('objectgroup', 'Items'), draworder: 'topdown', objects: items },
  ];
  return [
    tileLayer('Grass', () => 'grass'),
    tileLayer('Meadow', terrain('meadow')),
    tileLayer('Paths', terrain('path')),
    tileLayer('Water', terrain('water')),
    tileLayer('Details', detailAt),
    { ...named('group', 'Standing'), layers: standing },
    { ...named('objectgroup', 'Markers'), draworder: 'index', objects: markers() },
  ];
}
