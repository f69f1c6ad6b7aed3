// A clip, as an entry in a list of commands: a box, with a mask unless the clip is just that box.
import * as layout from '../../../assembly/raster/layout.js';
import { rasterHeap } from '../../core/raster.js';
import { copyBox, cutBox, newBox, roundOut } from '../../draw/boxes.js';
import type { Clip } from '../../draw/content.js';
import type { AffineTransform, Rect } from '../../geometry.js';
import type { Commands } from './commands.js';
import { allocate, release } from './memory.js';

const box = /* @__PURE__ */ newBox();

/** @param area - The pixels being painted. */
export function addClip(list: Commands, clip: Clip, at: AffineTransform, area: Rect): void {
  const edges = clip.edgesOf(clip.contours, at);
  const isBox = clip.boxy && !clip.inverted && ((!at.b && !at.c) || (!at.a && !at.d));
  copyBox(box, edges.box);
  // The margin is the mask's border, which is clear.
  if (!isBox) roundOut(box, 4);
  if (!cutBox(box, area)) box.width = box.height = 0;
  if (isBox || !box.width) return list.addClip(clip.inverted ? area : box, 0);

  const right = box.x + box.width;
  box.x &= ~3;
  box.width = (right - box.x + 3) & ~3;
  const bytes = layout.MASK_BYTES + box.width * box.height;
  const mask = allocate(bytes);
  const { i32, u8 } = rasterHeap;
  i32[(mask + layout.MASK_LEFT) >> 2] = box.x;
  i32[(mask + layout.MASK_TOP) >> 2] = box.y;
  i32[(mask + layout.MASK_WIDTH) >> 2] = box.width;
  i32[(mask + layout.MASK_HEIGHT) >> 2] = box.height;
  i32[(mask + layout.MASK_INVERTED) >> 2] = clip.inverted ? -1 : 0;
  edges.cover(u8, mask + layout.MASK_BYTES, box);
  list.addClip(clip.inverted ? area : box, mask);
  // It lasts for as long as the list waits.
  release(mask, bytes);
}
