// Compares the pictures that two drawing paths make of one scene. Paths may filter and antialias differently, which
// moves colour about within a pixel's reach. They may not leave anything out, and a mean alone would not notice that.
import { expect } from 'vitest';

const LIMITS = {
  /** The mean difference of premultiplied channels, in 255. */
  mean: 2,
  /** The same without the background, which waters it down. */
  paintedMean: 3,
  /** How many pixels may be outliers. */
  outliers: 0,
  /** An outlier is this much brighter or darker, in some channel, than all nine pixels around it in the other picture. */
  tolerance: 24,
};

function premultiplied(data) {
  const out = new Uint8ClampedArray(data);
  for (let i = 0; i < out.length; i += 4)
    if (data[i + 3] < 255) for (let c = i; c < i + 3; c++) out[c] = (data[c] * data[i + 3]) / 255;
  return out;
}

/** How far a channel of one picture lies outside the range that it has near the same place in the other. */
function excess(one, other, at, width) {
  const x = (at >> 2) % width;
  let [least, most] = [255, 0];
  for (let row = at - width * 4; row <= at + width * 4; row += width * 4) {
    if (row < 0 || row >= other.length) continue;
    for (let near = x ? row - 4 : row; near <= (x < width - 1 ? row + 4 : row); near += 4) {
      least = Math.min(least, other[near]);
      most = Math.max(most, other[near]);
    }
  }
  return Math.max(least - one[at], one[at] - most);
}

function commonest(words) {
  const counts = new Map();
  for (let i = 0; i < words.length; i += 97) counts.set(words[i], (counts.get(words[i]) ?? 0) + 1);
  return [...counts].reduce((most, entry) => (entry[1] > most[1] ? entry : most))[0];
}

/** For the bytes that `getImageData` gives. `outliers` lists each one's x and y, from the top left. */
export function compare(reference, drawn, width, tolerance = LIMITS.tolerance) {
  expect(drawn.length).toBe(reference.length);
  const [one, other] = [reference, drawn].map(premultiplied);
  const [words, otherWords] = [one, other].map((data) => new Uint32Array(data.buffer));
  const background = commonest(words);
  const outliers = [];
  let sum = 0;
  let painted = 0;
  for (let pixel = 0; pixel < words.length; pixel++) {
    if (words[pixel] !== background || otherWords[pixel] !== background) painted++;
    if (words[pixel] === otherWords[pixel]) continue;
    let outlies = false;
    for (let at = pixel * 4; at < pixel * 4 + 4; at++) {
      const difference = Math.abs(one[at] - other[at]);
      sum += difference;
      outlies ||=
        difference > tolerance &&
        Math.max(excess(one, other, at, width), excess(other, one, at, width)) > tolerance;
    }
    if (outlies) outliers.push([pixel % width, Math.floor(pixel / width)]);
  }
  return { mean: sum / one.length, paintedMean: sum / 4 / (painted || 1), outliers };
}

/** In words, each way in which the pictures differ by more than the limits. */
export function unlikenesses(reference, drawn, width, ownLimits = {}) {
  const limits = { ...LIMITS, ...ownLimits };
  const { mean, paintedMean, outliers } = compare(reference, drawn, width, limits.tolerance);
  return [
    mean > limits.mean && `the mean difference is ${mean.toFixed(2)}`,
    paintedMean > limits.paintedMean && `that of painted pixels is ${paintedMean.toFixed(2)}`,
    outliers.length > limits.outliers &&
      `${outliers.length} outliers, as at ${outliers.slice(0, 8).join(' ')}`,
  ].filter(Boolean);
}

export function expectAlike(reference, drawn, width, ownLimits = {}) {
  expect(unlikenesses(reference, drawn, width, ownLimits)).toEqual([]);
}
