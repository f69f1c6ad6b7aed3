// The pass before compositing: what a list of commands touches, and whether compositing it beats drawImage.
import {
  ADDITIVE,
  ADDITIVE_LAYER,
  BOX_BOTTOM,
  BOX_LEFT,
  BOX_RIGHT,
  BOX_TOP,
  COMMAND_A,
  COMMAND_C,
  COMMAND_COLOR,
  COMMAND_IMAGE,
  COMMAND_SIZE,
  COMMAND_TX,
  IMAGE_WIDTH,
  LAYERS,
  NORMAL_LAYER,
} from './layout';

// Rough nanoseconds; only their ratios matter. A software canvas saves more for each pixel than this, but one on a
// GPU fills pixels for next to nothing, so large sprites count against compositing.
const SAVED_PER_SPRITE: f32 = 1500;
const SAVED_PER_TINT: f32 = 1000;
const SAVED_PER_FILTERED_PIXEL: f32 = 2;
const SMALL_AREA: f32 = 4096;
const LOST_PER_LARGE_PIXEL: f32 = 0.5;
const COST_PER_LAYER: f32 = 30000;
const COST_PER_LAYER_PIXEL: f32 = 3;

/**
 * Sets the box and the layers for a canvas of the given size. Returns the time that compositing is expected to save,
 * which is negative if drawImage would be faster.
 */
export function survey(commands: usize, count: i32, width: i32, height: i32): f32 {
  const zero = f32x4.splat(0);
  const size = f32x4(<f32>width, <f32>height, 0, 0);
  let least = size;
  let most = zero;
  let layers = 0;
  let saved: f32 = 0;
  for (
    let command = commands, end = commands + count * COMMAND_SIZE;
    command < end;
    command += COMMAND_SIZE
  ) {
    const across = v128.load64_zero(command, COMMAND_A);
    const down = v128.load64_zero(command, COMMAND_C);
    const origin = v128.load64_zero(command, COMMAND_TX);
    const low = f32x4.add(origin, f32x4.add(f32x4.pmin(zero, across), f32x4.pmin(zero, down)));
    const high = f32x4.add(origin, f32x4.add(f32x4.pmax(zero, across), f32x4.pmax(zero, down)));
    // These keep their first operand if the second is NaN.
    least = f32x4.pmin(least, low);
    most = f32x4.pmax(most, high);
    const extent = f32x4.pmin(size, f32x4.sub(high, low));
    const area = f32x4.extract_lane(extent, 0) * f32x4.extract_lane(extent, 1);
    const image = load<u32>(command, COMMAND_IMAGE);
    layers |= image & ADDITIVE ? ADDITIVE_LAYER : NORMAL_LAYER;
    saved += SAVED_PER_SPRITE;
    if (load<u32>(command, COMMAND_COLOR) << 8 != 0xffffff00) saved += SAVED_PER_TINT;
    if (area > SMALL_AREA) saved -= (area - SMALL_AREA) * LOST_PER_LARGE_PIXEL;
    if (area > 0 && !isCopied(command, image & ~ADDITIVE))
      saved += min(area, SMALL_AREA) * SAVED_PER_FILTERED_PIXEL;
  }
  least = f32x4.floor(f32x4.pmax(zero, least));
  most = f32x4.ceil(f32x4.pmin(size, most));
  const left = (<i32>f32x4.extract_lane(least, 0)) & ~3;
  const top = <i32>f32x4.extract_lane(least, 1);
  const right = max(left, (<i32>f32x4.extract_lane(most, 0) + 3) & ~3);
  const bottom = max(top, <i32>f32x4.extract_lane(most, 1));
  store<i32>(BOX_LEFT, left);
  store<i32>(BOX_TOP, top);
  store<i32>(BOX_RIGHT, right);
  store<i32>(BOX_BOTTOM, bottom);
  store<i32>(LAYERS, layers);
  const pixels = <f32>(right - left) * <f32>(bottom - top);
  return saved - <f32>popcnt(layers) * (COST_PER_LAYER + pixels * COST_PER_LAYER_PIXEL);
}

/** Whether drawImage would need no filtering, going by the horizontal. */
function isCopied(command: usize, image: usize): bool {
  const x = load<f32>(command, COMMAND_TX);
  return x == floor(x) && load<f32>(command, COMMAND_A) == <f32>load<i32>(image, IMAGE_WIDTH);
}
