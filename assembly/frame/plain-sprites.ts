// A short cut for what most of any large scene is: unrotated, childless sprites in view, under an unrotated parent.
// It writes the same records as the general walk. With no call in its loop, everything stays in registers.
import * as layout from '../layout';
import { Affine } from '../math/affine';
import { tally } from '../memory/counters';
import { Node, nodeAt, PREFETCH_SPAN } from '../memory/node';
import { isSleepBudgetSpent } from '../space/sleep';
import { UNUSUAL_TRANSFORM } from '../space/transform';
import { LARGEST_EXTENT, records, stateOf } from './records';
import { view } from './view';

const DECIDING_FLAGS =
  layout.PAINTS |
  layout.PAINTS_CUSTOM |
  layout.HIDDEN |
  layout.ANY_GROUP |
  layout.FLASHES |
  layout.HAS_GLOBAL_Z |
  layout.HAS_INK |
  UNUSUAL_TRANSFORM;

// For each pair of flips: where the picture's top left is in the content box, then which way the picture runs.
const FLIPS = memory.data<f64>([0, 1, 1, -1, 1, 1, -1, -1, 0, 0, 1, 1, 1, 0, -1, 1], 16);

const CENTRE = memory.data<f64>([0.5, 0.5], 16);

export function isPlainSprite(node: Node): bool {
  if ((node.flags & DECIDING_FLAGS) != layout.PAINTS) return false;
  return node.has(layout.CENTRED_LEAF) || inline.always(isUprightLeaf(node));
}

export function isUprightLeaf(node: Node): bool {
  return !node.children && !v128.any_true(load<v128>(node.address, layout.ROTATION_X));
}

export function isCentred(node: Node): bool {
  return i64x2.all_true(f64x2.eq(node.anchor, load<v128>(CENTRE)));
}

/**
 * Visits the children from `cursor` on, up to the end of its prefetch span, while they are plain and need not be put to
 * sleep. With `behindOnly` it stops at one that is in front of the parent. Returns where it stopped.
 */
export function writePlainSprites(cursor: usize, end: usize, parent: Affine, behindOnly: bool): usize {
  records.reserve(records.size + (PREFETCH_SPAN / 4) * layout.RECORD_SIZE);
  end = min(end, (cursor | (PREFETCH_SPAN - 1)) + 1);
  const parentScale = v128.shuffle<f64>(parent.xAxis, parent.yAxis, 0, 3);
  const parentOrigin = parent.origin;
  const viewMin = view.min;
  const viewMax = view.max;
  const largest = load<v128>(LARGEST_EXTENT);
  const zero = f64x2.splat(0);
  const maySleep = !isSleepBudgetSpent();
  const leftAlone = load<i32>(layout.LOOKS_ONLY) ? -1 : layout.ASLEEP;
  let record = records.end;
  let culled = 0;

  for (; cursor < end; cursor += 4) {
    const node = nodeAt(cursor);
    if (!node.exists) continue;
    const flags = node.flags;
    const color = node.color;
    if (!(color & layout.OPACITY_BITS) || (behindOnly && node.localZ >= 0)) break;
    let anchor = load<v128>(CENTRE);
    if ((flags & (DECIDING_FLAGS | layout.CENTRED_LEAF)) != (layout.PAINTS | layout.CENTRED_LEAF)) {
      if (!inline.always(isPlainSprite(node))) break;
      anchor = node.anchor;
      if (inline.always(isCentred(node))) node.flags = flags | layout.CENTRED_LEAF;
    }

    const size = node.size;
    const scale = f64x2.mul(parentScale, node.scale);
    const place = f64x2.add(f64x2.mul(parentScale, node.location), parentOrigin);
    const origin = f64x2.sub(place, f64x2.mul(scale, f64x2.mul(anchor, size)));
    const diagonal = f64x2.mul(scale, size);
    const least = f64x2.add(origin, f64x2.pmin(diagonal, zero));
    const extent = f64x2.abs(diagonal);
    const overlaps = v128.and(f64x2.lt(least, viewMax), f64x2.gt(f64x2.add(least, extent), viewMin));
    if (i64x2.bitmask(v128.and(overlaps, f64x2.lt(extent, largest))) != 3) {
      if (!(flags & leftAlone)) {
        if (maySleep) break;
        node.clearTouched();
      }
      culled++;
      continue;
    }

    const flip = FLIPS + (<u32>(flags & (layout.FLIPPED_X | layout.FLIPPED_Y)) / layout.FLIPPED_X) * 32;
    const corner = f64x2.add(origin, f64x2.mul(diagonal, load<v128>(flip)));
    const lengths = f32x4.demote_f64x2_zero(f64x2.mul(diagonal, load<v128>(flip, 16)));
    const axes = v128.shuffle<f32>(lengths, lengths, 0, 2, 2, 1);
    store<v128>(record, axes, layout.RECORD_A);
    store<v128>(record, f32x4.demote_f64x2_zero(corner), layout.RECORD_TX);
    const state = inline.always(stateOf(flags, color));
    // A record ends as a node starts, but for the state in place of the flags.
    store<v128>(
      record,
      i32x4.replace_lane(load<v128>(node.address), 0, state | i32x4.bitmask(axes)),
      layout.RECORD_STATE,
    );
    record += layout.RECORD_SIZE;
  }
  tally(layout.VISITED, culled + <i32>((record - records.end) / layout.RECORD_SIZE));
  tally(layout.CULLED, culled);
  records.size = record - records.data;
  return cursor;
}
