// The pass before compositing: what a list of commands touches.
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
  LAYERS,
  NORMAL_LAYER,
} from './layout';

/** Sets the layers, and the box within some limits, which are not negative. */
export function survey(commands: usize, count: i32, left: i32, top: i32, right: i32, bottom: i32): void {
  const zero = f32x4.splat(0);
  const near = f32x4(<f32>left, <f32>top, 0, 0);
  const far = f32x4(<f32>right, <f32>bottom, 0, 0);
  let least = far;
  let most = near;
  let layers = 0;
  const end = commands + count * COMMAND_SIZE;
  for (let command = commands; command < end; command += COMMAND_SIZE) {
    if (!load<u8>(command, COMMAND_COLOR + 3)) continue;
    const across = v128.load64_zero(command, COMMAND_A);
    const down = v128.load64_zero(command, COMMAND_C);
    const origin = v128.load64_zero(command, COMMAND_TX);
    const low = f32x4.add(origin, f32x4.add(f32x4.pmin(zero, across), f32x4.pmin(zero, down)));
    const high = f32x4.add(origin, f32x4.add(f32x4.pmax(zero, across), f32x4.pmax(zero, down)));
    // These keep their first operand if the second is NaN.
    least = f32x4.pmin(least, low);
    most = f32x4.pmax(most, high);
    layers |= load<u32>(command, COMMAND_IMAGE) & ADDITIVE ? ADDITIVE_LAYER : NORMAL_LAYER;
  }
  least = f32x4.floor(f32x4.pmax(near, least));
  most = f32x4.ceil(f32x4.pmin(far, most));
  left = (<i32>f32x4.extract_lane(least, 0)) & ~3;
  top = <i32>f32x4.extract_lane(least, 1);
  store<i32>(BOX_LEFT, left);
  store<i32>(BOX_TOP, top);
  store<i32>(BOX_RIGHT, max(left, (<i32>f32x4.extract_lane(most, 0) + 3) & ~3));
  store<i32>(BOX_BOTTOM, max(top, <i32>f32x4.extract_lane(most, 1)));
  store<i32>(LAYERS, layers);
}
