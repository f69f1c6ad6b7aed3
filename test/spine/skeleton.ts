// A small skeleton for a stage of 100 by 100, with one premultiplied page and one straight. Its files are data URLs.
//
//   y 80-100  a hat, by skin         a tail, with physics
//   y 60-80   an arm: a mesh weighted to two bones, packed turned
//   y 40-60   a bar, clipped to x 20-60
//   y 20-40   black and white, tinted blue and red        half-transparent white
//   y 0-20    grey, under amber that adds, multiplies and screens
import { encode } from 'fast-png';
import { loadSpine } from 'zelkova2d/spine';

export const dataUrl = (file) => {
  const bytes = typeof file === 'string' ? new TextEncoder().encode(file) : file;
  return `data:application/octet-stream;base64,${btoa(String.fromCharCode(...bytes))}`;
};

/** A row of squares of 8 pixels. */
export function pageOf(colors) {
  const width = colors.length * 8;
  const data = new Uint8Array(width * 8 * 4).map((_, i) => colors[((i >> 2) % width) >> 3][i % 4]);
  return encode({ width, height: 8, data });
}

export const PAGES = {
  'one.png': pageOf([
    [128, 128, 128, 255],
    [200, 100, 40, 255],
    [0, 0, 0, 255],
    [255, 255, 255, 255],
    [128, 128, 128, 128],
  ]),
  'two.png': pageOf([
    [0, 255, 0, 255],
    [255, 255, 255, 128],
  ]),
};

export const ATLAS = `one.png
size: 40, 8
filter: Linear, Linear
pma: true
grey
bounds: 1, 1, 6, 6
amber
bounds: 9, 1, 6, 6
ramp
bounds: 17, 1, 14, 6
white
bounds: 25, 1, 6, 6
veil
bounds: 33, 1, 6, 6

two.png
size: 16, 8
filter: Linear, Linear
arm
bounds: 1, 1, 4, 6
rotate: 90
straight veil
bounds: 9, 1, 6, 6
`;

const region = (path, left, bottom, width = 20, more = {}) => ({
  path,
  x: left + width / 2,
  y: bottom + 10,
  width,
  height: 20,
  ...more,
});

/** Each vertex is its bones, and for each of those its number, an x, a y and a weight. */
const ARM = {
  type: 'mesh',
  path: 'arm',
  uvs: [0, 1, 0.5, 1, 1, 1, 1, 0, 0.5, 0, 0, 0],
  triangles: [0, 1, 4, 0, 4, 5, 1, 2, 3, 1, 3, 4],
  vertices: [
    [1, 0, 0, 60, 1],
    [2, 0, 30, 60, 0.5, 1, 0, -10, 0.5],
    [1, 1, 30, -10, 1],
    [1, 1, 30, 10, 1],
    [2, 0, 30, 80, 0.5, 1, 0, 10, 0.5],
    [1, 0, 0, 80, 1],
  ].flat(),
  hull: 6,
};

const SLOTS = {
  ground: [region('grey', 0, 0, 100)],
  adds: [region('amber', 20, 0), { blend: 'additive' }],
  multiplies: [region('amber', 40, 0), { blend: 'multiply' }],
  screens: [region('amber', 60, 0), { blend: 'screen' }],
  tinted: [region('ramp', 0, 20, 40), { color: 'ff0000ff', dark: '0000ff' }],
  veil: [region('veil', 50, 20)],
  'straight veil': [region('straight veil', 80, 20)],
  window: [{ type: 'clipping', end: 'bar', vertexCount: 4, vertices: [20, 30, 60, 30, 60, 70, 20, 70] }],
  bar: [region('white', 0, 40, 100)],
  arm: [ARM, { bone: 'elbow' }],
  tail: [region('white', 0, -10, 10), { bone: 'tail' }],
};

export const skeletonJson = () =>
  structuredClone({
    skeleton: { spine: '4.3.00' },
    bones: [
      { name: 'root' },
      { name: 'elbow', parent: 'root', x: 30, y: 70 },
      { name: 'tail', parent: 'root', x: 80, y: 90, length: 10 },
    ],
    slots: [
      ...Object.entries(SLOTS).map(([name, [, more]]) => ({ name, bone: 'root', attachment: name, ...more })),
      { name: 'hat', bone: 'root', attachment: 'hat' },
    ],
    constraints: [{ type: 'physics', name: 'sway', bone: 'tail', x: 1, inertia: 0.5 }],
    skins: [
      {
        name: 'default',
        attachments: Object.fromEntries(
          Object.entries(SLOTS).map(([name, [shown]]) => [name, { [name]: shown }]),
        ),
      },
      { name: 'blue', attachments: { hat: { hat: region('white', 0, 80, 20, { color: '0000ffff' }) } } },
    ],
    events: { beat: { int: 7 } },
    animations: {
      reach: {
        bones: { elbow: { translate: [{ x: 10 }, { time: 1, x: 30 }] } },
        events: [{ time: 0.5, name: 'beat' }],
      },
      turn: { bones: { elbow: { rotate: [{}, { time: 1, value: 90 }], scale: [{}, { time: 1, x: 2 }] } } },
      bulge: {
        attachments: {
          default: { arm: { arm: { deform: [{}, { time: 1, offset: 6, vertices: [90, 0] }] } } },
        },
      },
      shuffle: { drawOrder: [{ offsets: [{ slot: 'ground', offset: 5 }] }] },
    },
  });

export function load(
  options = {},
  skeleton: string | Uint8Array = JSON.stringify(skeletonJson()),
  atlas = ATLAS,
) {
  return loadSpine(dataUrl(skeleton), dataUrl(atlas), { image: (name) => dataUrl(PAGES[name]), ...options });
}
