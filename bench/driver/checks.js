// What a run must show besides its timings. Timings vary with the machine, so they never fail a run.

import { createCanvas, loadImage } from '@napi-rs/canvas';
import { isOurs, optionsOf, SCENES } from './plan.js';

const GARBAGE_LIMIT_BYTES = 1000;
/** Engines filter and round edges differently, so a pixel differs only past this step in a channel. */
const CHANNEL_TOLERANCE = 48;
const DIFFERING_PIXELS_LIMIT = 0.01;
/** Pictures that are alike only on average are compared in squares of this side, by their mean colours. */
const BLOCK_PIXELS = 80;
const BLOCK_TOLERANCE = 5;
const BACKDROP = [255, 0, 255];

/** Resolves to a list of `{ passed, text }` for one trial's rows. */
export async function checkTrial({ scene, rows }) {
  const { steady, picture } = SCENES[scene];
  const groupOf = ({ entrant }) => (optionsOf({ scene, entrant }).ownPicture ? entrant.split(':')[1] : '');
  const pictured = rows.filter((row) => row.picture);
  const checks = [
    ...rows.filter((row) => row.skipped).map(reportUnfinished),
    ...rows.filter((row) => steady && isOurs(row.entrant)).flatMap(checkMemory),
  ];
  for (const group of new Set(pictured.map(groupOf))) {
    const alike = pictured.filter((row) => groupOf(row) === group);
    checks.push(...(await checkPictures(alike, picture)));
  }
  return checks;
}

function reportUnfinished({ entrant, skipped }) {
  return { passed: false, text: `${entrant} finishes: ${skipped}` };
}

function checkMemory({ entrant, garbagePerFrame, wasmGrowth }) {
  if (garbagePerFrame === undefined) return [];
  return [
    {
      passed: garbagePerFrame < GARBAGE_LIMIT_BYTES,
      text: `${entrant} allocates under ${GARBAGE_LIMIT_BYTES} B a frame`,
    },
    { passed: wasmGrowth === 0, text: `${entrant} grows no WASM memory after warm-up` },
  ];
}

async function checkPictures([reference, ...others], { onAverage, tolerance = DIFFERING_PIXELS_LIMIT } = {}) {
  if (others.length === 0) return [];
  const expected = await decode(reference.picture);
  const compare = onAverage ? compareBlocks : comparePixels;
  const checks = [];
  for (const { entrant, picture } of others) {
    const { passed, detail } = compare(expected, await decode(picture), tolerance);
    checks.push({ passed, text: `${entrant} shows the same picture as ${reference.entrant} (${detail})` });
  }
  return checks;
}

function comparePixels(expected, actual, tolerance) {
  const share = differingShare(expected.data, actual.data);
  return { passed: share <= tolerance, detail: `${(share * 100).toFixed(2)}% of painted pixels differ` };
}

function compareBlocks(expected, actual) {
  const [wanted, found] = [expected, actual].map(blockMeans);
  const isPainted = (means, i) => Math.abs(means[i] - BACKDROP[i % 3]) > 1;
  const errors = [...wanted.keys()]
    .filter((i) => isPainted(wanted, i) || isPainted(found, i))
    .map((i) => Math.abs(wanted[i] - found[i]));
  // Two empty canvases give NaN, which fails.
  const error = errors.reduce((sum, value) => sum + value, 0) / errors.length;
  return {
    passed: error <= BLOCK_TOLERANCE,
    detail: `on average: painted squares of ${BLOCK_PIXELS} pixels differ by a mean of ${error.toFixed(1)} in 255`,
  };
}

/** The mean red, green and blue of each block in turn. */
function blockMeans({ data, width, height }) {
  const columns = Math.ceil(width / BLOCK_PIXELS);
  const means = new Float64Array(3 * columns * Math.ceil(height / BLOCK_PIXELS));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const block = Math.floor(y / BLOCK_PIXELS) * columns + Math.floor(x / BLOCK_PIXELS);
      for (let c = 0; c < 3; c++) means[3 * block + c] += data[4 * (y * width + x) + c] / BLOCK_PIXELS ** 2;
    }
  }
  return means;
}

async function decode(dataUrl) {
  const image = await loadImage(dataUrl);
  const context = createCanvas(image.width, image.height).getContext('2d');
  // The colour of a nearly transparent pixel is noise until it is laid over something.
  context.fillStyle = `rgb(${BACKDROP.join()})`;
  context.fillRect(0, 0, image.width, image.height);
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

/** Counts only pixels that either engine painted, or a sparse scene would match an empty canvas. */
function differingShare(expected, actual) {
  if (expected.length !== actual.length) return 1;
  let painted = 0;
  let differing = 0;
  for (let i = 0; i < expected.length; i += 4) {
    if (BACKDROP.every((value, c) => expected[i + c] === value && actual[i + c] === value)) continue;
    painted++;
    if (BACKDROP.some((_, c) => Math.abs(expected[i + c] - actual[i + c]) > CHANNEL_TOLERANCE)) differing++;
  }
  // Two empty canvases prove nothing.
  return painted === 0 ? 1 : differing / painted;
}
