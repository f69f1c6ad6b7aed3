import { halve, smear, stretch } from './blur';
import { average, blocks } from './cells';
import { recolor, underlay } from './colors';
import * as layout from './layout';
import { heightOf, rowOf, widthOf } from './rows';
import { spread } from './spread';

/** Fills the texels of `output`. See layout.ts. */
export function run(
  kernel: i32,
  input: usize,
  second: usize,
  output: usize,
  values: usize,
  scratch: usize,
): void {
  if (kernel == layout.RECOLOR) recolor(input, output, values, scratch);
  else if (kernel == layout.HALVE) halve(input, output, values, scratch);
  else if (kernel == layout.SMEAR) smear(input, output, values, scratch);
  else if (kernel == layout.STRETCH) stretch(input, output, values, scratch);
  else if (kernel == layout.SPREAD) spread(input, output, values, scratch);
  else if (kernel == layout.UNDERLAY) underlay(input, second, output, values, scratch);
  else if (kernel == layout.AVERAGE) average(input, output, values, scratch);
  else blocks(input, output, values);
}

/** Turns an image's texels into what an ImageData holds: straight RGBA, with no border, from the image's own address on. */
export function straighten(image: usize): void {
  const size = widthOf(image) * 4;
  const stride = rowOf(image, 1) - rowOf(image, 0);
  let from = rowOf(image, 0);
  for (let rows = heightOf(image), to = image; rows > 0; rows--, from += stride, to += size) {
    for (let x = 0; x < size; x += 4) {
      const pixel = load<u32>(from + x);
      const alpha = pixel >> 24;
      const channels = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(i32x4.splat(pixel)));
      const scaled = f32x4.mul(f32x4.convert_i32x4_s(channels), f32x4.splat(255 / <f32>max(alpha, 1)));
      const whole = i32x4.replace_lane(i32x4.trunc_sat_f32x4_s(f32x4.nearest(scaled)), 3, alpha);
      const halves = i16x8.narrow_i32x4_s(whole, whole);
      v128.store32_lane(to + x, i8x16.narrow_i16x8_u(halves, halves), 0);
    }
  }
}
