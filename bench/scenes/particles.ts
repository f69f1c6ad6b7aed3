import { FRAME_SECONDS, VIEW, type Scene } from '../page/plugin.js';

const COUNT = 50_000;
const LIFE_SECONDS = 2;
const LIFE_FRAMES = Math.round(LIFE_SECONDS / FRAME_SECONDS);

/** Particles leave the middle of the view in all directions, and fall, turn, shrink and fade. */
export const FOUNTAIN = {
  x: VIEW.width / 2,
  y: VIEW.height / 2,
  lifeSeconds: LIFE_SECONDS,
  /** Frames to simulate before the first that counts, by when as many die as are born. */
  fillFrames: LIFE_FRAMES + 5,
  bornInAFrame: Math.ceil(COUNT / LIFE_FRAMES),
  /** In pixels a second. */
  speed: { min: 40, max: 300 },
  /** Downwards, in pixels a second squared. */
  gravity: 30,
  /** In degrees a second. */
  spin: 180,
  /** In pixels. */
  size: { start: 16, end: 6 },
  opacity: { start: 1, end: 0 },
};

/** Throws unless an engine has as many particles alive as the scene calls for, within 2%. */
export function requireFullFountain(alive: number): void {
  if (!(Math.abs(alive / COUNT - 1) <= 0.02)) throw new Error(`${alive} particles are alive, not ${COUNT}.`);
}

export default {
  description: '50,000 particles fall, turn, shrink and fade',
  spriteCount: COUNT,
  steady: true,
  wholeFrameOnly: true,
  garbageWithPixels: true,
  pictureFrame: 1,
  ownRandomness: true,
} satisfies Scene;
