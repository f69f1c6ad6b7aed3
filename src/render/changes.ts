// Changes that the core cannot see: the pixels of a texture, and what a live vector paints.
import * as records from '../core/records.js';
import { paints } from '../core/tables.js';
import type { Content } from '../draw/content.js';
import type { PixelSource } from '../draw/picture.js';
import { currentStamp } from '../draw/stamp.js';

/** Whether it may show something else in every frame. */
export function isLive(content: Content): boolean {
  return hasChanged(content, currentStamp());
}

/** Whether it is live, or has a texture whose pixels have changed since a stamp was current. */
export function hasChanged(content: Content, since: number): boolean {
  if (content.kind === 'picture') return textureChanged(content.texture, since);
  if (content.kind === 'vector') return content.live;
  if (content.kind === 'solid') return false;
  for (const texture of content.textures) if (textureChanged(texture, since)) return true;
  return false;
}

/** Marks the records of the last frame whose pixels are out of date, and says whether there were any. */
export function spoilChanged(record: number, end: number, since: number): boolean {
  let found = false;
  for (; record < end; record += records.RECORD_WORDS) {
    const content = paints[records.idOf(record)];
    if (!content || records.stateOf(record) & records.BRACKETS || !hasChanged(content, since)) continue;
    records.spoil(record);
    found = true;
  }
  return found;
}

function textureChanged({ live, $revision }: PixelSource, since: number): boolean {
  // Stamps wrap around.
  return live || (($revision - since) | 0) > 0;
}
