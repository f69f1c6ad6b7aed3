// What a run must show besides its timings. Timings vary with the machine, so they never fail a run.

import { createCanvas, loadImage } from '@napi-rs/canvas';
import { SUBJECT } from './roles.js';

export const GARBAGE_LIMIT_BYTES = 1000;
/** Engines filter and round edges differently, so a pixel differs only past this step in a channel. */
const CHANNEL_TOLERANCE = 48;
const DIFFERING_PIXELS_LIMIT = 0.01;
const BACKDROP = [255, 0, 255];

/** Resolves to a list of `{ passed, text }` for one scene's rows. */
export async function checkScene(rows) {
  const measured = rows.filter((row) => !row.skipped);
  return [
    ...rows.filter((row) => row.engine === SUBJECT).flatMap(checkSubject),
    ...(await checkPictures(measured.filter((row) => row.picture))),
  ];
}

function checkSubject({ skipped, mode, sceneInfo, garbagePerFrame, wasmGrowth }) {
  if (skipped) return [{ passed: false, text: `${SUBJECT} finishes (${mode}): ${skipped}` }];
  if (mode !== 'stubbed' || !sceneInfo.steady) return [];
  return [
    {
      passed: garbagePerFrame < GARBAGE_LIMIT_BYTES,
      text: `${SUBJECT} allocates under ${GARBAGE_LIMIT_BYTES} B a frame with the canvas stubbed`,
    },
    { passed: wasmGrowth === 0, text: `${SUBJECT} grows no WASM memory after warm-up` },
  ];
}

async function checkPictures([reference, ...others]) {
  if (others.length === 0) return [];
  const expected = await decode(reference.picture);
  const checks = [];
  for (const { engine, picture } of others) {
    const share = differingShare(expected, await decode(picture));
    checks.push({
      passed: share <= DIFFERING_PIXELS_LIMIT,
      text: `${engine} shows the same picture as ${reference.engine} (${(share * 100).toFixed(2)}% of painted pixels differ)`,
    });
  }
  return checks;
}

async function decode(dataUrl) {
  const image = await loadImage(dataUrl);
  const context = createCanvas(image.width, image.height).getContext('2d');
  // The colour of a nearly transparent pixel is noise until it is laid over something.
  context.fillStyle = `rgb(${BACKDROP.join()})`;
  context.fillRect(0, 0, image.width, image.height);
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data;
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
