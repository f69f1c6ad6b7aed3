// The flat tiles. A terrain has sixteen, one for each choice of the corners that it covers.
import { hash, Pixels, shade } from './pixels.js';

export const CELL = 16;
export const WATER_FRAMES = 4;

const tile = () => new Pixels(CELL, CELL);

/** Above 0.5 inside the terrain. Its ripple repeats with the cells, so that neighbours meet. */
function coverage(corners, x, y) {
  const ease = (at) => (1 - Math.cos(((at + 0.5) / CELL) * Math.PI)) / 4 + (at + 0.5) / CELL / 2;
  const [u, v] = [ease(x), ease(y)];
  const [topLeft, topRight, bottomLeft, bottomRight] = [1, 2, 4, 8].map((bit) => (corners & bit ? 1 : 0));
  const level = (topLeft * (1 - u) + topRight * u) * (1 - v) + (bottomLeft * (1 - u) + bottomRight * u) * v;
  const turn = Math.PI / 8;
  return level + 0.035 * (Math.sin(x * turn * 2 + Math.sin(y * turn)) + Math.sin(y * turn * 2 + 1));
}

function terrain(corners, colorAt) {
  return tile().fill((x, y) => colorAt(coverage(corners, x, y), x, y));
}

function tufts(pixels, seed, count, colors) {
  for (let i = 0; i < count; i++) {
    const [x, y] = [hash(i, 1, seed), hash(i, 2, seed)].map((share) => 1 + Math.floor(share * 12));
    pixels.sketch(x, y, i % 2 ? 'l.l .d.' : 'l.. d.d', colors);
  }
  return pixels;
}

export function grass(seed) {
  return tufts(tile().fill('#7fb857'), seed, seed % 4, { l: '#98cb66', d: '#6ba74f' });
}

export function meadow(corners, seed) {
  const pixels = terrain(corners, (level, x, y) => level + (hash(x, y) - 0.5) * 0.35 > 0.5 && '#6ca950');
  return corners === 15 ? tufts(pixels, seed, 3, { l: '#83bb5a', d: '#57944a' }) : pixels;
}

export function path(corners, seed) {
  return terrain(corners, (level, x, y) => {
    const rough = level + (hash(x, y, 3) - 0.5) * 0.16;
    if (rough < 0.5) return rough > 0.4 && '#699f4c';
    if (rough < 0.62) return '#c29d68';
    const speck = hash(x >> 1, y, seed);
    return speck > 0.975 ? '#c7a670' : speck < 0.03 ? '#ecd7a4' : '#dec08a';
  });
}

export function cobbles(corners, seed) {
  return tile().fill((x, y) => {
    const shifted = (x + (y & 4 ? 4 : 0)) % CELL;
    const [column, row, across, down] = [shifted >> 3, y >> 2, shifted & 7, y & 3];
    if (coverage(corners, x - across + 3, row * 4 + 2) < 0.5) return undefined;
    if (across === 7 || down === 3 || (across % 6 === 0 && down === 2)) return '#a39a86';
    return down === 0 && across > 0 && across < 5
      ? '#ddd5bf'
      : shade(['#bfb6a1', '#c9c1ab', '#d0c6ad'], hash(column, row, seed));
  });
}

export function water(corners, seed, frame) {
  const swell = [0, 0.03, 0.06, 0.03][frame];
  const pixels = terrain(corners, (level, x, y) => {
    if (level < 0.3) return level > 0.2 && '#5f9a4c';
    if (level < 0.44) return coverage(corners, x, y + 2) > level + 0.08 ? '#8f6d48' : '#d9c58f';
    if (level < 0.51 + swell) return '#dff5ee';
    return level < 0.74 + swell ? '#72c6cf' : level < 0.88 ? '#58b0c9' : '#4a9fc4';
  });
  if (corners !== 15) return pixels;
  for (let i = 0; i < 2; i++) {
    const [x, y] = [hash(i, 5, seed) * 10, hash(i, 6, seed) * 7 + i * 7].map(Math.floor);
    const ripple = ['..l..', '.lwl.', 'll.ll', 'l...l'][(frame + seed + i * 2) % WATER_FRAMES];
    pixels.sketch(x, y, ripple, { l: '#6fbfd6', w: '#d4f1f2' });
  }
  return pixels;
}

/** The far or the near half. */
export function bridge(isNear) {
  const planks = ['#b9854f', '#c4935a', '#ae7a49', '#c08c54'];
  const pixels = tile().fill((x, y) =>
    x % 4 === 3 ? '#7d5336' : hash(x, y >> 2, 8) > 0.9 ? '#a06f43' : planks[x >> 2],
  );
  const top = isNear ? 10 : 0;
  pixels.box(
    0,
    top + 1,
    CELL,
    5,
    (x, y) => ['#dcae70', '#a9713f', '#5d3c2b', '#8a5d3b', isNear && '#4a3026'][y],
  );
  return pixels.sketch(6, top, 'olllo owwdo owwdo owwdo owwdo .ooo.', {
    o: '#4a3026',
    l: '#ecc488',
    w: '#b9854f',
    d: '#8a5d3b',
  });
}

export function flowers(petal, seed) {
  const pixels = tile();
  for (const [i, [x, y]] of [
    [1, 1],
    [9, 4],
    [4, 9],
  ]
    .slice(seed % 2)
    .entries()) {
    const colors = { p: petal, c: '#f6c445', s: '#4c8a45' };
    pixels.sketch(x + Math.floor(hash(i, seed) * 4), y + (seed % 3), '.p. pcp .p. .ss', colors);
  }
  return pixels;
}

export function lily(hasBloom) {
  const pixels = tile().oval(
    8,
    9,
    5,
    3.4,
    (u, v) => (u < 0.2 || Math.abs(v + 0.3) > 0.2) && (v > 0.45 ? '#3f8a52' : '#69b55c'),
  );
  return hasBloom
    ? pixels.sketch(4, 5, '.p.p. pwcwp .ppp.', { p: '#f2a3be', w: '#fff0f2', c: '#f6c445' })
    : pixels;
}

export function crop(leaves) {
  const pixels = tile().fill((x, y) =>
    y % 8 > 5 ? '#6f4a32' : hash(x, y, 4) > 0.88 ? '#a1744b' : '#8c613e',
  );
  const [l, m, d] = leaves;
  return pixels.sketch(3, 4, '....gg... ..lllgm.. .llmllmm. lllmllmmd lmmmmmmdd .mmdmmdd. ..ddddd..', {
    l,
    m,
    d,
    g: '#4c8a45',
  });
}
