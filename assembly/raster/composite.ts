// Runs a list of commands from front to back, placing each and choosing the cheapest sampler for it.
import { blendWaiting, forgetWaiting, waiting } from './blend';
import { clipOf, extrasOf } from './command';
import * as layout from './layout';
import { BOX_LEFT, BOX_RIGHT, COMMAND_B, COMMAND_COLOR, COMMAND_D, COMMAND_SIZE, COMMAND_TY } from './layout';
import { drawSprite, Sampler } from './pipeline';
import { groupsBetween } from './pixels';
import { prefetchTexels, WIDE } from './prefetch';
import { setColor } from './shade';
import { sprite } from './sprite';
import { openAll, openGroups, startBand, STRIP_SIZE } from './surface';

/** A size or a position this close to a whole number of pixels counts as one. */
const TOLERANCE: f32 = 1.0 / 512;
/** In bytes. A band in which more than this waits to be blended is given up for a shorter one. */
const MOST_WAITING: usize = 4 << 20;

const CHUNK = 256;
const CHOSEN = memory.data(CHUNK * 4, 4);

let bandTop = 0;
let bandBottom = 0;

/**
 * Composites rows of the box into the first rows of the surface: from `top` up to `bottom`, which is at most BAND_ROWS
 * on, or fewer. Returns where it stopped.
 * @param modes - BLEND_BITS, or 0 to take every command as normal.
 */
export function compositeBand(
  commands: usize,
  end: usize,
  top: i32,
  bottom: i32,
  edges: i32,
  modes: i32,
): i32 {
  bandTop = top;
  bandBottom = bottom;
  startBand(top, bottom);
  forgetWaiting();
  for (let last = <i32>((end - commands) / COMMAND_SIZE); last > 0; last -= CHUNK) {
    const chosen = chooseForBand(commands, max(last - CHUNK, 0), last);
    for (let i = 0; i < chosen; i++) {
      if (waiting > MOST_WAITING && bottom - top > 1)
        return compositeBand(commands, end, top, top + ((bottom - top + 3) >> 2), edges, modes);
      draw(load<usize>(i * 4, CHOSEN), edges, modes);
    }
  }
  if (blendWaiting()) openAll(top, bottom);
  return bottom;
}

/** Lists the commands in a range that may show in the band, last first, without a branch to mispredict. */
function chooseForBand(commands: usize, start: i32, end: i32): i32 {
  const middle = <f32>(bandTop + bandBottom);
  const reach = <f32>(bandBottom - bandTop + 2);
  let chosen = 0;
  for (let i = end - 1; i >= start; i--) {
    const command = commands + i * COMMAND_SIZE;
    const b = load<f32>(command, COMMAND_B);
    const d = load<f32>(command, COMMAND_D);
    const near = abs(load<f32>(command, COMMAND_TY) * 2 + b + d - middle) < abs(b) + abs(d) + reach;
    store<usize>(chosen * 4, command, CHOSEN);
    chosen += (<i32>near) & (<i32>(load<u8>(command, COMMAND_COLOR + 3) != 0));
  }
  return chosen;
}

function draw(command: usize, edges: i32, modes: i32): void {
  const flags = load<u32>(command, layout.COMMAND_IMAGE);
  const sharp = (flags & layout.SHARP) != 0;
  let a = load<f32>(command, layout.COMMAND_A);
  const b = load<f32>(command, COMMAND_B);
  const c = load<f32>(command, layout.COMMAND_C);
  let d = load<f32>(command, COMMAND_D);
  let x = load<f32>(command, layout.COMMAND_TX);
  let y = load<f32>(command, COMMAND_TY);
  const upright = b == 0 && c == 0;
  if (sharp && upright) {
    const farX = snap(x + a, a > 0);
    const farY = snap(y + d, d > 0);
    x = snap(x, a < 0);
    y = snap(y, d < 0);
    a = farX - x;
    d = farY - y;
  }

  // As in Chromium, a sprite along the axes covers the pixels whose centres it holds. Any other has soft edges.
  const spanX = abs(a) + abs(c);
  const spanY = abs(b) + abs(d);
  const lowX = x + (a + c - spanX) * 0.5;
  const lowY = y + (b + d - spanY) * 0.5;
  const straddles =
    ((edges & layout.SOFTENS_UPRIGHT) | (flags & layout.FILLED)) != 0 &&
    !(isWhole(lowX) && isWhole(lowY) && isWhole(spanX) && isWhole(spanY));
  const hard = (upright || (a == 0 && d == 0)) && spanX >= 1 && spanY >= 1 && !straddles;
  const before: f32 = hard ? 0.5 : 0;
  const after: f32 = hard ? 0.5 : 0.999;
  let left = max(<i32>floor(lowX + before), load<i32>(BOX_LEFT));
  let top = max(<i32>floor(lowY + before), bandTop);
  let right = min(<i32>floor(lowX + spanX + after), load<i32>(BOX_RIGHT));
  let bottom = min(<i32>floor(lowY + spanY + after), bandBottom);
  const extras = extrasOf(command);
  const clip = clipOf(extras);
  if (clip) {
    left = max(left, <i32>floor(load<f32>(clip, layout.CLIP_BOX)));
    top = max(top, <i32>floor(load<f32>(clip, layout.CLIP_BOX + 4)));
    right = min(right, <i32>ceil(load<f32>(clip, layout.CLIP_BOX + 8)));
    bottom = min(bottom, <i32>ceil(load<f32>(clip, layout.CLIP_BOX + 12)));
  }
  if (left >= right || top >= bottom || inline.always(isHidden(left, top, right, bottom))) return;
  // Also false for NaN.
  if (!(abs(a * d - b * c) > 0 && spanX + spanY + abs(x) + abs(y) < Infinity)) return;

  sprite().image = flags & ~layout.IMAGE_FLAGS;
  sprite().extras = extras;
  sprite().clip = clip;
  sprite().blend = flags & modes;
  sprite().filtered = !sharp;
  sprite().soft = !hard && !(sharp && edges & layout.HARDENS_SHARP);
  sprite().left = left;
  sprite().top = top;
  sprite().right = right;
  sprite().bottom = bottom;
  sprite().a = a;
  sprite().b = b;
  sprite().c = c;
  sprite().d = d;
  sprite().x = x;
  sprite().y = y;
  setColor(load<u32>(command, COMMAND_COLOR), load<u32>(extras, layout.EXTRA_FLASH));
  setCut(upright && !hard, f32x4(lowX, lowY, lowX + spanX, lowY + spanY));
  drawSprite(chooseSampler(upright));
}

/** The soft edges of an upright sprite are cut as a clip's are, and both at once. */
function setCut(isSoft: bool, sides: v128): void {
  const box = f32x4.convert_i32x4_s(i32x4(sprite().left, sprite().top, sprite().right, sprite().bottom));
  let cut = isSoft ? sides : box;
  if (sprite().clip) cut = common(cut, v128.load(sprite().clip, layout.CLIP_BOX));
  sprite().cut = cut;
  sprite().isCut = v128.any_true(f32x4.ne(common(cut, box), box));
}

/** What two boxes, each its left, top, right and bottom, have in common. */
function common(one: v128, other: v128): v128 {
  return v128.shuffle<f32>(f32x4.pmax(one, other), f32x4.pmin(one, other), 0, 1, 6, 7);
}

function chooseSampler(upright: bool): Sampler {
  const kind = load<i32>(sprite().extras, layout.EXTRA_SAMPLER);
  if (kind > layout.WINDOWED) return Sampler.Foreign;
  sprite().windowed = kind != 0;
  const window = kind ? v128.load(sprite().extras, layout.EXTRA_VALUES) : f32x4(0, 0, 1, 1);
  v128.store(changetype<usize>(sprite()), window);
  if (!upright) return Sampler.Turned;
  const width = load<i32>(sprite().image, layout.IMAGE_WIDTH);
  const height = load<i32>(sprite().image, layout.IMAGE_HEIGHT);
  if (width * height == 1) return Sampler.Flat;
  if (kind) return Sampler.Scaled;
  if (sprite().right - sprite().left > WIDE) prefetchTexels();
  const isOwnSize = abs(sprite().a - <f32>width) < TOLERANCE && abs(sprite().d - <f32>height) < TOLERANCE;
  return isOwnSize ? Sampler.Unscaled : Sampler.Scaled;
}

function isWhole(pixels: f32): bool {
  return abs(pixels - nearest(pixels)) < TOLERANCE;
}

function snap(edge: f32, isEnd: bool): f32 {
  return <f32>floor(<f64>edge + (isEnd ? layout.SNAP_END : layout.SNAP_START));
}

/** Whether all of a box is opaque already. In a crowd most sprites end here, at four rows a step. */
function isHidden(left: i32, top: i32, right: i32, bottom: i32): bool {
  if (bottom - top < 4) return false;
  for (let stripX = left & ~127; stripX < right; stripX += 128) {
    const groups = inline.always(groupsBetween(left, right, stripX));
    const words = openGroups + (stripX >> 7) * STRIP_SIZE;
    const last = words + (bottom - 4) * 4;
    let open = v128.load(last);
    for (let at = words + top * 4; at < last; at += 16) open = v128.or(open, v128.load(at));
    if (v128.any_true(v128.and(open, i32x4.splat(groups)))) return false;
  }
  return true;
}
