// The pass before compositing: what a list of commands touches.
import { clipOf, extrasOf } from './command';
import {
  BOX_BOTTOM,
  BOX_LEFT,
  BOX_RIGHT,
  BOX_TOP,
  CLIP_BOX,
  COMMAND_A,
  COMMAND_C,
  COMMAND_COLOR,
  COMMAND_SIZE,
  COMMAND_TX,
} from './layout';

/** Sets the box, within some limits. */
export function survey(commands: usize, end: usize, left: i32, top: i32, right: i32, bottom: i32): void {
  const zero = f32x4.splat(0);
  const near = f32x4(<f32>left, <f32>top, 0, 0);
  const far = f32x4(<f32>right, <f32>bottom, 0, 0);
  let least = far;
  let most = near;
  for (let command = commands; command < end; command += COMMAND_SIZE) {
    if (!load<u8>(command, COMMAND_COLOR + 3)) continue;
    const across = v128.load64_zero(command, COMMAND_A);
    const down = v128.load64_zero(command, COMMAND_C);
    const origin = v128.load64_zero(command, COMMAND_TX);
    let low = f32x4.add(origin, f32x4.add(f32x4.pmin(zero, across), f32x4.pmin(zero, down)));
    let high = f32x4.add(origin, f32x4.add(f32x4.pmax(zero, across), f32x4.pmax(zero, down)));
    const clip = clipOf(extrasOf(command));
    if (clip) {
      low = f32x4.pmax(low, v128.load64_zero(clip, CLIP_BOX));
      high = f32x4.pmin(high, v128.load64_zero(clip, CLIP_BOX + 8));
    }
    // These keep their first operand if the second is NaN.
    least = f32x4.pmin(least, low);
    most = f32x4.pmax(most, high);
  }
  least = f32x4.floor(f32x4.pmax(near, least));
  most = f32x4.ceil(f32x4.pmin(far, most));
  left = (<i32>f32x4.extract_lane(least, 0)) & ~3;
  top = <i32>f32x4.extract_lane(least, 1);
  store<i32>(BOX_LEFT, left);
  store<i32>(BOX_TOP, top);
  store<i32>(BOX_RIGHT, max(left, (<i32>f32x4.extract_lane(most, 0) + 3) & ~3));
  store<i32>(BOX_BOTTOM, max(top, <i32>f32x4.extract_lane(most, 1)));
}
