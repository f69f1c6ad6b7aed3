// Houses, and what else the villagers have built.
import { STONE } from './nature.js';
import { hash, Pixels, shade, SHADOW } from './pixels.js';

export const ROOFS = {
  red: ['#6e2f2c', '#9a4034', '#b9553c', '#d17049', '#e89563'],
  blue: ['#2e3b5c', '#3f5680', '#4f6f9c', '#678bb3', '#8fb0cc'],
  straw: ['#7a5230', '#a97a3c', '#c99c4a', '#dfb85e', '#f0d784'],
};
const INK = '#3a2626';
const WOOD = { o: INK, d: '#6b4630', w: '#946240', l: '#c4935a' };
const GLASS = { y: '#ffd77a', Y: '#fff3c4' };
export const HOUSE_HEIGHT = 80;

/** The middle of each window, from the left. */
export function windowsOf(width) {
  return width > 80 ? [17, 72, 87].map((x) => x + 2) : [17, 62];
}

/** Its door is in the third cell, and its chimney 20 pixels from the right. */
export function house(width, roof) {
  const pixels = new Pixels(width, HOUSE_HEIGHT);
  pixels.box(6, 44, width - 12, 32, (x, y) => {
    if (y > 26)
      return (x + (y > 28 ? 3 : 0)) % 6 === 0 || y === 29
        ? STONE[0]
        : shade(STONE.slice(1, 4), hash(Math.floor(x / 6), y >> 1));
    if (x < 3 || x > width - 16 || y === 26 || y === 7) return x % (width - 15) === 0 ? WOOD.w : WOOD.d;
    return y < 7 ? '#bfa98c' : hash(x >> 1, y, 2) > 0.94 ? '#e3d2ae' : '#f4e7c8';
  });
  for (const x of windowsOf(width)) {
    const panes = '.ddddddddd. .dYYydYyyd. .dYyydyyyd. .dyyydyyyd. .ddddddddd. .dyyydyyyd. .dyyydyyyd.';
    const box = 'gpgrggpggrg lllllllllll .wwwwwwwww.';
    pixels.sketch(x - 5, 56, `${panes} ${box}`, {
      ...WOOD,
      ...GLASS,
      g: '#4c8a45',
      p: '#f8c6d0',
      r: '#e2574c',
    });
  }
  pixels.box(33, 55, 14, 21, (x, y) => {
    const inset = Math.min(x, 13 - x) - Math.max(0, 2 - y);
    if (inset < 0) return undefined;
    if (y > 18) return STONE[y === 19 ? 4 : 2];
    if (inset === 0 || y === 0) return INK;
    return x === 10 && y === 11 ? GLASS.y : roof[x % 3 === 0 || y === 1 ? 0 : 1];
  });
  pixels.box(0, 10, width, 38, (x, y) => {
    const inset = Math.min(x, width - 1 - x) - 1 - Math.floor((37 - y) / 5);
    if (inset < 0) return undefined;
    if (y < 3 || inset < 2) return roof[y === 2 || x > width / 2 + (y < 2 ? width : 0) ? 1 : 4];
    const row = Math.floor((y - 3) / 5);
    const [along, down] = [x + (row % 2) * 3, (y - 3) % 5];
    if (down === 4 || (along % 6 === 0 && down > 1)) return roof[y === 37 ? 0 : 1];
    return shade(
      roof.slice(2),
      hash(Math.floor(along / 6), row, width) * 0.55 + (down === 0 ? 0 : 0.2) - row * 0.03,
    );
  });
  pixels.box(width - 24, 6, 8, 14, (x, y) =>
    (x + (y % 6 < 3 ? 2 : 0)) % 4 === 0 || y % 3 === 2 ? STONE[0] : STONE[x < 5 ? 3 : 1],
  );
  pixels.box(width - 25, 3, 10, 4, (x, y) => (y === 1 && x > 1 && x < 8 ? INK : STONE[y === 3 ? 1 : 4]));
  return pixels.outline(INK).box(7, 50, width - 7, 30, (x, y) => !pixels.at(x + 7, y + 50) && SHADOW);
}

export function lamp() {
  const lantern = '...oo... ..oddo.. .oddddo. oooooooo .oyYYyo. .oyYYyo. .oyYYyo. .oyyyyo. ..oooo..';
  const post = `${'...do... '.repeat(16)} ..ddoo.. ..ddoo.. .dddooo.`;
  return new Pixels(16, 32)
    .sketch(4, 1, `${lantern} ${post}`, { o: '#2b2d3f', d: '#565b73', ...GLASS })
    .shadow(9, 29, 6, 2.5);
}

export function fence() {
  return new Pixels(16, 16)
    .box(0, 5, 16, 7, (x, y) => [WOOD.l, WOOD.w, WOOD.d, undefined, WOOD.l, WOOD.w, WOOD.d][y])
    .box(0, 13, 16, 2, SHADOW)
    .sketch(5, 1, `.ooo. olllo ${'olwdo '.repeat(11)} .ooo.`, WOOD);
}

export function barrel() {
  const staves = 'olwlwwdwdo';
  const rows = `..oooooo.. .olllllwo. olwwwwwwlo owllllllwo ${staves} ohhhhhiiio ${staves} ${staves} ${staves} ohhhhhiiio ${staves} .oooooooo.`;
  return new Pixels(16, 16).sketch(3, 2, rows, { ...WOOD, h: STONE[2], i: STONE[0] }).shadow(9, 13, 7, 3);
}

export function well() {
  const pixels = new Pixels(32, 40);
  for (let y = 31; y > 25; y--)
    pixels.oval(16, y, 11, 6, (u, v, x) =>
      (x + (y > 28 ? 2 : 0)) % 5 === 0 || y === 28 ? STONE[0] : shade(STONE, 0.5 - u * 0.25),
    );
  pixels.oval(16, 25, 11, 6, STONE[4]).oval(16, 25, 8, 3.6, (u, v) => (v < -0.1 ? '#2e3b5c' : '#4a9fc4'));
  for (const x of [6, 24]) pixels.box(x, 10, 2, 17, (across) => (across ? WOOD.d : WOOD.l));
  pixels.sketch(14, 12, '.d.. .d.. .d.. lllw lwwd lwwd', WOOD);
  pixels.box(
    2,
    2,
    28,
    10,
    (x, y) => Math.min(x, 27 - x) >= (9 - y) / 3 && ROOFS.red[y % 3 === 0 ? (y ? 1 : 4) : 2 + ((x >> 2) % 2)],
  );
  return pixels.outline(INK).shadow(17, 34, 14, 5.5);
}

export function stall() {
  const pixels = new Pixels(48, 44);
  for (const x of [4, 41]) pixels.box(x, 14, 2, 26, (across) => (across ? WOOD.d : WOOD.l));
  pixels.box(4, 27, 39, 13, (x, y) => (y < 5 ? WOOD.l : y % 3 === 2 ? WOOD.d : WOOD.w));
  const goods = [
    ['#f58a6b', '#d4403a'],
    ['#fbe485', '#e09d3c'],
    ['#b5dc74', '#5aa051'],
  ];
  for (const [index, [l, d]] of goods.entries())
    pixels.sketch(8 + index * 11, 25, '...ld.... .ldddld.. lddldddld ddddddddd ooooooooo', {
      l,
      d,
      o: WOOD.d,
    });
  pixels.box(1, 2, 45, 17, (x, y) => {
    if (Math.min(x, 44 - x) < (11 - y) / 4 || (y === 16 && (x % 5) % 4 === 0)) return undefined;
    return (Math.floor(x / 5) % 2 ? ['#fff6e0', '#dccbb0'] : ['#e2574c', '#b03d3c'])[y > 11 ? 1 : 0];
  });
  return pixels.outline(INK).shadow(25, 39, 23, 5);
}
