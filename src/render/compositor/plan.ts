// Looks ahead in a draw list for the stretch of records that could be composited together.
import * as layout from '../../../assembly/layout.js';
import { heap } from '../../core/instance.js';
import { blendIn, BRACKETS, OPS, RECORD_WORDS, STAMP, STATE } from '../../core/records.js';
import type { Frame } from '../../draw/backend.js';
import { ADD, ERASE, NORMAL } from '../../draw/blend.js';
import { isSmoothed, type Picture } from '../../draw/picture.js';
import { pictureOf } from '../pictures.js';
import type { Chooser } from './chooser.js';
import { mayHaveImage } from './images.js';

/** A stretch is planned again if one of its items cannot be composited after all, so none is much longer than this. */
const LONGEST = 4096 * RECORD_WORDS;

export function isComposited(blend: number): boolean {
  return blend <= ADD || blend === ERASE;
}

/**
 * Whether one blend mode can be composited in front of another. Light that adds up past white is lost before anything
 * covers it, so NORMAL in front of ADD is exact only if the compositor has all that lies behind. `mixes` allows it.
 */
export function canFollow(behind: number, blend: number, mixes: boolean): boolean {
  return (
    blend === behind || (behind === NORMAL && blend === ADD) || (mixes && behind === ADD && blend === NORMAL)
  );
}

/**
 * The end of the stretch that starts with a sprite's record, which is that record if it cannot be composited. A stretch
 * ends with a sprite. It takes in labels and the like among its sprites, for as long as those are few enough.
 * @param chooser - Has the stretch added to its estimate.
 */
export function endOfStretch(
  record: number,
  end: number,
  frame: Frame,
  mixes: boolean,
  chooser: Chooser | null,
): number {
  const { i32, f32 } = heap;
  const first = record;
  let stretchEnd = record;
  let behind = blendIn(i32[record + STATE]!);
  let picture: Picture | undefined;
  let isCertain = false;
  if (!isComposited(behind)) return record;
  for (let count = 1; record < end; record += RECORD_WORDS, count++) {
    const state = i32[record + STATE]!;
    const blend = blendIn(state);
    if (!canFollow(behind, blend, mixes)) break;
    behind = blend;
    if (state & OPS) {
      if (!isBridge(state)) break;
      continue;
    }
    if (record === stretchEnd && record - first > LONGEST) break;
    if (i32[record + STAMP] !== picture?.stamp) {
      picture = pictureOf(record, frame);
      if (picture && !mayHaveImage(picture)) break;
    }
    stretchEnd = record + RECORD_WORDS;
    if (!chooser || !picture || isCertain) continue;
    const smoothed = isSmoothed(picture.texture, frame.pixelArt);
    chooser.estimate.add(f32, record, picture, smoothed, (state & layout.TINTED) !== 0);
    if (count % 64 === 0) isCertain = chooser.isCertain();
  }
  return stretchEnd;
}

/** Whether a record with an op is likely to be composited with the sprites around it. */
function isBridge(state: number): boolean {
  return !(state & (BRACKETS | layout.OP_CACHED | layout.FLASHED));
}
