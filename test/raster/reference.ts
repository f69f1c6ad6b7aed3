// The compositor's rules, one pixel at a time, in doubles and from back to front.

/** An image of straight RGBA as a premultiplied texel, with its edges repeated for ever. */
function texelAt({ width, height, pixels }, x, y) {
  const at = (Math.min(Math.max(y, 0), height - 1) * width + Math.min(Math.max(x, 0), width - 1)) * 4;
  return [0, 1, 2, 3].map((i) => (i < 3 ? (pixels[at + i] * pixels[at + 3]) / 255 : pixels[at + 3]));
}

function filtered(image, u, v) {
  const x = Math.floor(u - 0.5);
  const y = Math.floor(v - 0.5);
  const mix = (from, to, part) => from.map((value, i) => value + (to[i] - value) * part);
  const along = (row) => mix(texelAt(image, x, row), texelAt(image, x + 1, row), u - 0.5 - x);
  return mix(along(y), along(y + 1), v - 0.5 - y);
}

function snap(start, size) {
  const low = Math.floor(Math.min(start, start + size) + 0.508);
  const high = Math.floor(Math.max(start, start + size) + 0.512);
  return size < 0 ? [high, low - high] : [low, high - low];
}

function fitted([a, b, c, d, tx, ty], pixelArt) {
  if (!pixelArt || b || c) return [a, b, c, d, tx, ty];
  const [x, width] = snap(tx, a);
  const [y, height] = snap(ty, d);
  return [width, 0, 0, height, x, y];
}

/** The share of a pixel between two edges that are `apart` pixels apart, when its centre is `part` of the way. */
const between = (part, apart) => Math.max(0, Math.min(1, apart, 0.5 + apart * (0.5 - Math.abs(part - 0.5))));

/** By the number of a blend mode: a premultiplied channel from 0 to 1, given the source's and the ground's, and their alphas. */
const BLENDS = [
  (source, ground, alpha) => source + ground * (1 - alpha),
  (source, ground) => Math.min(source + ground, 1),
  (source, ground, alpha, groundAlpha) => source * (1 - groundAlpha) + ground * (1 - alpha) + source * ground,
  (source, ground) => source + ground - source * ground,
  (_, ground, alpha) => ground * (1 - alpha),
];

const overlap = (pixel, start, end) => Math.max(Math.min(pixel + 1, end) - Math.max(pixel, start), 0);

/**
 * Premultiplied pixels. `doubtful` marks pixels that an edge or a boundary between texels
 * passes so near the centre of that rounding decides them.
 */
export function referencePixels(sprites, width, height, pixelArt) {
  const pixels = new Float64Array(width * height * 4);
  const doubtful = new Uint8Array(width * height);
  for (const { matrix, image, color, blend = 0, flash, solid, clip } of sprites) {
    const [a, b, c, d, tx, ty] = fitted(matrix.map(Math.fround), pixelArt && !solid);
    const determinant = a * d - b * c;
    if (!determinant) continue;
    const spanX = Math.abs(a) + Math.abs(c);
    const spanY = Math.abs(b) + Math.abs(d);
    const hard = !solid && ((!b && !c) || (!a && !d)) && spanX >= 1 && spanY >= 1;
    const apartS = Math.abs(determinant) / Math.hypot(c, d);
    const apartT = Math.abs(determinant) / Math.hypot(a, b);
    const tint = color.map((value, i) => (i < 3 ? (value * color[3]) / 255 : value) / 255);

    for (let pixel = 0; pixel < width * height; pixel++) {
      const x = (pixel % width) + 0.5 - tx;
      const y = Math.floor(pixel / width) + 0.5 - ty;
      const s = (d * x - c * y) / determinant;
      const t = (a * y - b * x) / determinant;
      const soft = between(s, apartS) * between(t, apartT);
      if (!soft) continue;
      const u = s * image.width;
      const v = t * image.height;
      const onEdge = [between(s, apartS), between(t, apartT)].some((share) => Math.abs(share - 0.5) < 0.01);
      const onBoundary = [u, v].some((value) => Math.abs(value - Math.round(value)) < 0.005);
      // A slanted corner's softness may reach past the box of the corners, where it can be cut off.
      const pastBox =
        Math.abs(x - (a + c) / 2) > spanX / 2 + 0.49 || Math.abs(y - (b + d) / 2) > spanY / 2 + 0.49;
      const [column, row] = [pixel % width, Math.floor(pixel / width)];
      const clipped = clip ? overlap(column, clip[0], clip[2]) * overlap(row, clip[1], clip[3]) : 1;
      const coverage = (hard ? Number(s > 0 && s < 1 && t > 0 && t < 1) : soft) * clipped;
      const texel = pixelArt ? texelAt(image, Math.floor(u), Math.floor(v)) : filtered(image, u, v);
      const source = texel.map((value, i) => value * tint[i] * coverage);
      for (let i = 0; flash && i < 3; i++)
        source[i] += ((source[3] * flash[i]) / 255 - source[i]) * (flash[3] / 255);
      if ((hard ? onEdge : pastBox) || (pixelArt && onBoundary)) doubtful[pixel] = 1;
      else if (!blend && source[3] > 255 - 1e-9) doubtful[pixel] = 0;
      // Where a soft edge and a clip's cross one pixel, they are cut as one box.
      if (!hard && soft < 1 && clipped < 1) doubtful[pixel] = 1;
      const groundAlpha = pixels[pixel * 4 + 3] / 255;
      for (let i = 0, at = pixel * 4; i < 4; i++, at++)
        pixels[at] = 255 * BLENDS[blend](source[i] / 255, pixels[at] / 255, source[3] / 255, groundAlpha);
    }
  }
  return { pixels, doubtful };
}
