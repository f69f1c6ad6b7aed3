// Textured triangles, done slowly and plainly in floats: every pixel is tried against every triangle.
// Pictures and results are premultiplied channels from 0 to 1, with the top row first.

const BLENDS = {
  normal: (s, d, sa) => s + d * (1 - sa),
  add: (s, d) => Math.min(s + d, 1),
  multiply: (s, d, sa, da) => s * d + s * (1 - da) + d * (1 - sa),
  screen: (s, d) => s + d - s * d,
  erase: (s, d, sa) => d * (1 - sa),
};

export const BLEND_MODES = Object.keys(BLENDS);

export const premultiplied = (bytes) =>
  new Float64Array(bytes).map((byte, i) => (i % 4 === 3 ? byte / 255 : (byte * bytes[i | 3]) / 65_025));

function sample({ width, height, data }, u, v, channel, isNearest) {
  const texel = (x, y) =>
    data[(Math.min(Math.max(y, 0), height - 1) * width + Math.min(Math.max(x, 0), width - 1)) * 4 + channel];
  if (isNearest) return texel(Math.floor(u * width), Math.floor(v * height));
  const [x, y] = [u * width - 0.5, v * height - 0.5];
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const mix = (one, other, share) => one + (other - one) * share;
  const row = (at) => mix(texel(left, at), texel(left + 1, at), x - left);
  return mix(row(top), row(top + 1), y - top);
}

/** `target` is `side` pixels square, and positions have y up. */
export function drawReference(target, side, picture, geometry, look = {}) {
  const { positions, uvs, indices, colors } = geometry;
  const { blendMode = 'normal', light = [255, 255, 255, 255], dark = [0, 0, 0], isNearest = false } = look;
  const tint = premultiplied(light);
  const shades = colors && premultiplied(colors);
  for (let first = 0; first < indices.length; first += 3) {
    const corners = [0, 1, 2].map((i) => indices[first + i]);
    const [[ax, ay], [bx, by], [cx, cy]] = corners.map((i) => [
      positions[i * 2],
      side - positions[i * 2 + 1],
    ]);
    const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
    for (let pixel = 0; pixel < side * side; pixel++) {
      const [x, y] = [(pixel % side) + 0.5, Math.floor(pixel / side) + 0.5];
      const b = ((x - ax) * (cy - ay) - (cx - ax) * (y - ay)) / area;
      const c = ((bx - ax) * (y - ay) - (x - ax) * (by - ay)) / area;
      if (!(b >= 0 && c >= 0 && b + c <= 1)) continue;
      const at = (array, size, k) =>
        [1 - b - c, b, c].reduce((sum, share, i) => sum + share * array[corners[i] * size + k], 0);
      const texel = [0, 1, 2, 3].map((k) => sample(picture, at(uvs, 2, 0), at(uvs, 2, 1), k, isNearest));
      const shade = tint.map((value, k) => value * (shades ? at(shades, 4, k) : 1));
      const source = texel.map(
        (value, k) => value * shade[k] + (((texel[3] - value) * (dark[k] ?? 0)) / 255) * shade[3],
      );
      const behind = target.slice(pixel * 4, pixel * 4 + 4);
      source.forEach(
        (s, k) => (target[pixel * 4 + k] = BLENDS[blendMode](s, behind[k], source[3], behind[3])),
      );
    }
  }
  return target;
}

/** How many pixels of a canvas's bytes are further than the tolerance, in 255ths, from a reference. */
export function countMisses(bytes, reference, tolerance) {
  const drawn = premultiplied(bytes);
  let misses = 0;
  for (let i = 0; i < drawn.length; i += 4)
    misses += +[0, 1, 2, 3].some((k) => Math.abs(drawn[i + k] - reference[i + k]) * 255 > tolerance);
  return misses;
}
