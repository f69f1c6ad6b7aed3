// Trees, bushes, rocks and reeds.
import { hash, Pixels, shade } from './pixels.js';

/** From the outline to the brightest. */
export const LEAVES = {
  green: ['#24483a', '#2f6343', '#3f8049', '#5aa051', '#83c05c', '#b5dc74'],
  gold: ['#5e3526', '#94502c', '#c27532', '#e09d3c', '#f2c253', '#fbe485'],
  blossom: ['#64365a', '#a5567f', '#cf7a9c', '#eba1b7', '#f8c6d0', '#ffe9ea'],
  pine: ['#1b3a38', '#235043', '#2e6a4e', '#41865a', '#62a468', '#8cc279'],
};
const BARK = ['#4a3026', '#6b4630', '#8a5d3b', '#a67848'];
export const STONE = ['#6b6a78', '#8b8a93', '#a9a8aa', '#c9c6bd', '#e2ded0'];

/** Many small clumps, lit from the top left, that fill an oval. Higher ones lie over lower ones. */
function foliage(pixels, [centreX, centreY, radiusX, radiusY], [edge, ...ramp], seed) {
  const crown = new Pixels(pixels.width, pixels.height).oval(
    centreX,
    centreY,
    radiusX - 3,
    radiusY - 3,
    ramp[0],
  );
  const count = Math.round((radiusX * radiusY) / 7);
  const clumps = Array.from({ length: count }, (_, i) => {
    const [distance, angle] = [Math.sqrt((i + 0.5) / count), i * 2.4 + seed];
    return [Math.cos(angle) * distance, Math.sin(angle) * distance, 3.6 + hash(i, seed) * 1.8];
  });
  for (const [across, down, size] of clumps.toSorted((a, b) => b[1] - a[1])) {
    const light = 0.5 - across * 0.17 - down * 0.3;
    crown.oval(
      centreX + across * (radiusX - 5),
      centreY + down * (radiusY - 4.5),
      size,
      size * 0.85,
      (u, v, x, y) => shade(ramp, light - u * 0.08 - v * 0.2 + (hash(x >> 1, y, seed) - 0.5) * 0.2),
    );
  }
  return pixels.paste(0, 0, crown.outline(edge));
}

function trunk(pixels, radius, height) {
  const [middle, foot] = [pixels.width / 2, pixels.height - 4];
  return pixels
    .fill((x, y) => {
      const across = (x + 0.5 - middle) / (radius + Math.max(0, y - foot + 4) ** 2 / 6);
      if (y > foot || y < foot - height || Math.abs(across) > 1) return undefined;
      return shade(
        BARK,
        0.55 - across * 0.35 + (hash(x, y >> 2) - 0.5) * 0.3 - (y < foot - height * 0.45 ? 0.3 : 0),
      );
    })
    .outline('#38241f');
}

export function tree(leaves, seed, size = 48) {
  const pixels = trunk(new Pixels(size, size + 8), size / 15, size * 0.45);
  foliage(pixels, [size / 2, size * 0.42, size * 0.46, size * 0.39], leaves, seed);
  return pixels.shadow(size / 2 + 2, size + 2, size * 0.36, 6);
}

export function pine() {
  const [edge, ...ramp] = LEAVES.pine;
  const needles = new Pixels(48, 56);
  for (let tier = 3; tier >= 0; tier--) {
    const height = 13 + tier * 2;
    needles.box(0, 2 + tier * 8, 48, height + 2, (x, y) => {
      const across = (x - 23.5) / (1 + tier * 1.6 + y * 0.58);
      const hem = height - across * across * 3 + (x % 4 < 2 ? 1 : -1);
      if (Math.abs(across) > 1 || y > hem) return undefined;
      return shade(ramp, 0.08 + (y / height) * 0.55 - across * 0.28 + (hash(x, y >> 1) - 0.5) * 0.22);
    });
  }
  return trunk(new Pixels(48, 56), 2.5, 14).paste(0, 0, needles.outline(edge)).shadow(26, 50, 15, 5);
}

export function bush(leaves, seed) {
  return foliage(new Pixels(24, 20), [11, 10, 9.5, 8], leaves, seed).shadow(12, 16, 11, 4);
}

export function rock() {
  return new Pixels(16, 16)
    .oval(7, 9, 5.5, 4.5, (u, v, x, y) => shade(STONE, 0.5 - u * 0.2 - v * 0.4 + hash(x >> 1, y >> 1) * 0.15))
    .oval(12, 12, 2.5, 2, (u, v) => shade(STONE, 0.5 - v * 0.4))
    .outline('#474556')
    .shadow(9, 13, 7, 3);
}

export function reeds(lean) {
  const pixels = new Pixels(16, 20);
  for (const [x, height] of [
    [3, 11],
    [6, 16],
    [9, 13],
    [12, 9],
  ]) {
    pixels.box(x, 18 - height, 3, height, (across, y) => {
      const bend = y < height / 2 ? lean : 0;
      if (y > 0 && y < 5 && height > 10)
        return across - bend >= 0 && across - bend < 2 && BARK[2 - across + bend];
      return across === bend && (x % 2 ? '#3f8049' : '#2f6343');
    });
  }
  return pixels;
}
