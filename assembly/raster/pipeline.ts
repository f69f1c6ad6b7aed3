// Draws the placed sprite, a strip at a time: its open groups are listed, and then go through the stages in batches.
import { coverColumns, putAside, putUnder } from './blend';
import { drawColumns } from './columns';
import { sample } from './host';
import { EXTRA_SAMPLER, IMAGE_TEXELS, NORMAL, SAMPLED_GROUPS } from './layout';
import { findOutline, narrowRows } from './outline';
import { mapScaled, sampleScaled } from './scaled';
import { needsShading, shade } from './shade';
import { sprite } from './sprite';
import { mapTurned, sampleTurned } from './turned';
import { drawUnscaled, drawWide, listShowingRows, sampleUnscaled, startUnscaled } from './unscaled';
import {
  BATCH,
  countWanted,
  ENTRIES,
  groupsOfSprite,
  listOpenRows,
  listWanted,
  OPEN_ROWS,
  SAMPLES,
  wordsOfSprite,
} from './worklist';

/** In groups. Where more of a row than this is open, there is probably nothing in front of most. */
const LONG_ROW: u32 = 20;

export const enum Sampler {
  /** An upright image of one texel. */
  Flat,
  Unscaled,
  /** Another module's. */
  Foreign,
  Scaled,
  Turned,
}

export function drawSprite(sampler: Sampler): void {
  const isOutlined = sampler >= Sampler.Scaled;
  // Most sprites are this plain, and have loops that do every stage at once.
  const isPlain = sprite().blend == NORMAL && !needsShading();
  if (isOutlined) findOutline();
  else startUnscaled();
  for (let stripX = sprite().left & ~127; stripX < sprite().right; stripX += 128) {
    const groups = groupsOfSprite(stripX);
    const words = wordsOfSprite(stripX);
    const rowsEnd =
      sampler == Sampler.Unscaled ? listShowingRows(words, groups, stripX) : listOpenRows(words, groups);
    if (rowsEnd == OPEN_ROWS) continue;
    const count = isOutlined ? narrowRows(rowsEnd, stripX) : 1;
    if (!count) continue;
    coverColumns(groups, stripX);
    if (sampler == Sampler.Turned) mapTurned(groups, stripX);
    if (sampler == Sampler.Scaled) {
      mapScaled(groups, stripX);
      const drawn = isPlain ? drawColumns(stripX, rowsEnd, count) : 0;
      countGroups(drawn);
      if (drawn) continue;
    }
    const isFused = sampler == Sampler.Unscaled && isPlain && !sprite().colored;
    if (isFused && popcnt(groups) > LONG_ROW) {
      const wanted = countWanted(rowsEnd);
      if (wanted > (rowsEnd - OPEN_ROWS) * LONG_ROW) {
        countGroups(wanted);
        drawWide(stripX, rowsEnd);
        continue;
      }
    }
    const end = listWanted(rowsEnd);
    countGroups((end - ENTRIES) >> 1);
    if (isFused) {
      drawUnscaled(stripX, end);
      continue;
    }
    for (let first = ENTRIES; first < end; first += BATCH * 2) {
      const last = min(first + BATCH * 2, end);
      if (sampler == Sampler.Unscaled) sampleUnscaled(stripX, first, last);
      else if (sampler == Sampler.Scaled) sampleScaled(first, last);
      else if (sampler == Sampler.Turned) sampleTurned(first, last);
      else if (sampler == Sampler.Flat) sampleFlat(SAMPLES + (last - first) * 8);
      else sampleForeign(stripX, first, last);
      shade(stripX, first, last);
      if (sprite().blend == NORMAL) putUnder(stripX, first, last);
      else putAside(stripX, first, last);
    }
  }
}

function countGroups(count: u32): void {
  store<u32>(SAMPLED_GROUPS, load<u32>(SAMPLED_GROUPS) + count);
}

function sampleFlat(end: usize): void {
  const texels = v128.load32_splat(sprite().image, IMAGE_TEXELS);
  for (let at = SAMPLES; at < end; at += 16) v128.store(at, texels);
}

function sampleForeign(stripX: i32, entry: usize, end: usize): void {
  const extras = sprite().extras;
  sample(load<i32>(extras, EXTRA_SAMPLER), extras, sprite().image, stripX, sprite().top, entry, end, SAMPLES);
}
