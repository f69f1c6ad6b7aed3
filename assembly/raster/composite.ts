// Runs a list of commands from front to back, choosing the cheapest loop for each.
import { allocate, release } from '../memory/heap';
import { premultiply } from './image';
import {
  BOX_BOTTOM,
  BOX_LEFT,
  BOX_RIGHT,
  BOX_TOP,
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
  IMAGE_HEIGHT,
  IMAGE_WIDTH,
  LAYERS,
  NORMAL_LAYER,
  SNAP_END,
  SNAP_START,
} from './layout';
import { evenBytes, groupsBetween, oddBytes } from './pixels';
import { applyShortfalls, startShortfalls } from './saturation';
import { drawScaled } from './scaled';
import { sprite } from './sprite';
import { additiveLayer, clearRows, normalLayer, openGroups, rowSize, stripSize } from './surface';
import { drawTurned } from './turned';
import { drawCopied, drawShifted } from './unscaled';
import { MAX_ROWS } from './worklist';

/** A size or a position this close to a whole number of pixels counts as one. */
const TOLERANCE: f32 = 1.0 / 512;

const CHUNK = 256;
const CHOSEN = memory.data(CHUNK * 4, 4);

// The box is composited in bands of rows, which stay in the processor's cache.
let bandTop = 0;
let bandBottom = 0;

/**
 * Composites the commands that were last surveyed, and writes only inside their box.
 * `softEdges` antialiases even sprites that lie along the axes, as some canvases do.
 */
export function composite(commands: usize, count: i32, pixelArt: bool, softEdges: bool): void {
  const bottom = load<i32>(BOX_BOTTOM);
  const mixed = load<i32>(LAYERS) == (NORMAL_LAYER | ADDITIVE_LAYER);
  const shortfalls = mixed ? allocate(MAX_ROWS * rowSize) : 0;
  for (bandTop = load<i32>(BOX_TOP); bandTop < bottom; bandTop = bandBottom) {
    bandBottom = min(bandTop + MAX_ROWS, bottom);
    clearRows(bandTop, bandBottom);
    sprite().toShortfall = mixed ? startShortfalls(shortfalls, bandTop, bandBottom) : 0;
    for (let end = count; end > 0; end -= CHUNK) {
      const chosen = chooseForBand(commands, max(end - CHUNK, 0), end);
      for (let i = 0; i < chosen; i++) draw(load<usize>(i * 4, CHOSEN), pixelArt, softEdges);
    }
    if (mixed) applyShortfalls(sprite().toShortfall, bandTop, bandBottom);
  }
  release(shortfalls, MAX_ROWS * rowSize);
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

function draw(command: usize, pixelArt: bool, softEdges: bool): void {
  let a = load<f32>(command, COMMAND_A);
  const b = load<f32>(command, COMMAND_B);
  const c = load<f32>(command, COMMAND_C);
  let d = load<f32>(command, COMMAND_D);
  let x = load<f32>(command, COMMAND_TX);
  let y = load<f32>(command, COMMAND_TY);
  const upright = b == 0 && c == 0;
  if (pixelArt && upright) {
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
  const straddles = softEdges && !(isWhole(lowX) && isWhole(lowY) && isWhole(spanX) && isWhole(spanY));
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

  const image = load<u32>(command, COMMAND_IMAGE) & ~ADDITIVE;
  const width = load<i32>(image, IMAGE_WIDTH);
  const height = load<i32>(image, IMAGE_HEIGHT);
  sprite().image = image;
  sprite().toAdditive = load<u32>(command, COMMAND_IMAGE) & ADDITIVE ? additiveLayer - normalLayer : 0;
  setTint(load<u32>(command, COMMAND_COLOR));
  sprite().soft = !hard;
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
  if (!hard || !upright) drawTurned(!pixelArt);
  else if (abs(a - <f32>width) < TOLERANCE && abs(d - <f32>height) < TOLERANCE) {
    if (isWhole(x) && isWhole(y)) drawCopied();
    else drawShifted();
  } else drawScaled(!pixelArt);
}

function isWhole(pixels: f32): bool {
  return abs(pixels - nearest(pixels)) < TOLERANCE;
}

function setTint(color: u32): void {
  sprite().tinted = color != u32.MAX_VALUE;
  if (!sprite().tinted) return;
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
    const words = openGroups + (stripX >> 7) * stripSize;
    const last = words + (bottom - 4) * 4;
    let open = v128.load(last);
    for (let at = words + top * 4; at < last; at += 16) open = v128.or(open, v128.load(at));
    if (v128.any_true(v128.and(open, i32x4.splat(groups)))) return false;
  }
  return true;
}
