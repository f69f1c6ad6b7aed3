// Runs a list of commands from front to back, choosing the cheapest loop for each.
import { premultiply } from './image';
import {
  BOX_LEFT,
  BOX_RIGHT,
  ADDITIVE,
  ADDITIVE_LAYER,
  COMMAND_A,
  COMMAND_B,
  COMMAND_C,
  COMMAND_COLOR,
  COMMAND_D,
  COMMAND_IMAGE,
  COMMAND_SIZE,
  COMMAND_TX,
  COMMAND_TY,
  FLASHED,
  HARDENS_SHARP,
  IMAGE_FLAGS,
  IMAGE_HEIGHT,
  IMAGE_WIDTH,
  LAYERS,
  NORMAL_LAYER,
  SHARP,
  SNAP_END,
  SNAP_START,
  SOFTENS_UPRIGHT,
  SOLID,
} from './layout';
import { evenBytes, groupsBetween, oddBytes } from './pixels';
import { prefetchTexels, WIDE } from './prefetch';
import { applyShortfalls } from './saturation';
import { drawScaled } from './scaled';
import { drawSolid } from './solid';
import { sprite } from './sprite';
import { additiveLayer, normalLayer, openGroups, shortfallLayer, startBand, STRIP_SIZE } from './surface';
import { drawTurned } from './turned';
import { drawCopied, drawShifted } from './unscaled';

/** A size or a position this close to a whole number of pixels counts as one. */
const TOLERANCE: f32 = 1.0 / 512;

const RGB: u32 = 0xffffff;

const CHUNK = 256;
const CHOSEN = memory.data(CHUNK * 4, 4);

let bandTop = 0;
let bandBottom = 0;

/**
 * Composites up to BAND_ROWS rows of the box that was last surveyed, into the first rows of the surface.
 */
export function compositeBand(commands: usize, count: i32, top: i32, bottom: i32, edges: i32): void {
  bandTop = top;
  bandBottom = bottom;
  startBand(top, bottom);
  const mixed = load<i32>(LAYERS) == (NORMAL_LAYER | ADDITIVE_LAYER);
  sprite().toShortfall = mixed ? shortfallLayer - normalLayer : 0;
  for (let end = count; end > 0; end -= CHUNK) {
    const chosen = chooseForBand(commands, max(end - CHUNK, 0), end);
    for (let i = 0; i < chosen; i++) draw(load<usize>(i * 4, CHOSEN), edges);
  }
  if (mixed) applyShortfalls(top, bottom);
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

function draw(command: usize, edges: i32): void {
  const flags = load<u32>(command, COMMAND_IMAGE);
  const sharp = (flags & SHARP) != 0;
  let a = load<f32>(command, COMMAND_A);
  const b = load<f32>(command, COMMAND_B);
  const c = load<f32>(command, COMMAND_C);
  let d = load<f32>(command, COMMAND_D);
  let x = load<f32>(command, COMMAND_TX);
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
    ((edges & SOFTENS_UPRIGHT) | (flags & SOLID)) != 0 &&
    !(isWhole(lowX) && isWhole(lowY) && isWhole(spanX) && isWhole(spanY));
  const hard = (upright || (a == 0 && d == 0)) && spanX >= 1 && spanY >= 1 && !straddles;
  const before: f32 = hard ? 0.5 : 0;
  const after: f32 = hard ? 0.5 : 0.999;
  const left = max(<i32>floor(lowX + before), load<i32>(BOX_LEFT));
  const top = max(<i32>floor(lowY + before), bandTop);
  const right = min(<i32>floor(lowX + spanX + after), load<i32>(BOX_RIGHT));
  const bottom = min(<i32>floor(lowY + spanY + after), bandBottom);
  if (left >= right || top >= bottom || inline.always(isHidden(left, top, right, bottom))) return;
  // Also false for NaN.
  if (!(abs(a * d - b * c) > 0 && spanX + spanY + abs(x) + abs(y) < Infinity)) return;

  const image = flags & ~IMAGE_FLAGS;
  const width = load<i32>(image, IMAGE_WIDTH);
  const height = load<i32>(image, IMAGE_HEIGHT);
  sprite().image = image;
  sprite().toAdditive = flags & ADDITIVE ? additiveLayer - normalLayer : 0;
  setTint(load<u32>(command, COMMAND_COLOR), flags & FLASHED ? load<u32>(command - COMMAND_SIZE) : 0);
  sprite().soft = !hard && !(sharp && edges & HARDENS_SHARP);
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
  if (upright && right - left > WIDE && !(flags & SOLID)) prefetchTexels();
  if (upright && flags & SOLID) drawSolid();
  else if (!hard || !upright) drawTurned(!sharp);
  else if (abs(a - <f32>width) < TOLERANCE && abs(d - <f32>height) < TOLERANCE) {
    if (isWhole(x) && isWhole(y)) drawCopied();
    else drawShifted();
  } else drawScaled(!sharp);
}

function isWhole(pixels: f32): bool {
  return abs(pixels - nearest(pixels)) < TOLERANCE;
}

function setTint(color: u32, flash: u32): void {
  sprite().tinted = color != u32.MAX_VALUE || flash != 0;
  if (!sprite().tinted) return;
  sprite().flashed = flash != 0;
  if (flash) {
    const opacity = color & ~RGB;
    const added = i32x4.splat(premultiply((premultiply(flash) & RGB) | opacity) & RGB);
    sprite().flashEven = toFraction(evenBytes(added));
    sprite().flashOdd = toFraction(oddBytes(added));
    color = (premultiply((color & RGB) | (~flash & ~RGB)) & RGB) | opacity;
  }
  const bytes = i32x4.splat(premultiply(color));
  sprite().tintEven = toFraction(evenBytes(bytes));
  sprite().tintOdd = toFraction(oddBytes(bytes));
}

/** From 255ths to 32768ths. */
function toFraction(bytes: v128): v128 {
  return v128.or(i16x8.shl(bytes, 7), i16x8.shr_u(bytes, 1));
}

function snap(edge: f32, isEnd: bool): f32 {
  return <f32>floor(<f64>edge + (isEnd ? SNAP_END : SNAP_START));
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
