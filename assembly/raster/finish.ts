// Turns a composited band into what putImageData wants.
import { BOX_LEFT, BOX_RIGHT } from './layout';
import { groupsBetween, roundToBits } from './pixels';
import { openGroups, pixels, rowSize, STRIP_SIZE } from './surface';

/** Divides alpha out of the groups that are not opaque. */
export function straightenBand(top: i32, bottom: i32): void {
  const left = load<i32>(BOX_LEFT);
  const right = load<i32>(BOX_RIGHT);
  for (let y = top; y < bottom; y++) {
    const row = pixels + y * rowSize;
    for (let stripX = left & ~127; stripX < right; stripX += 128) {
      const open = load<u32>(openGroups + (stripX >> 7) * STRIP_SIZE + y * 4);
      for (let groups = open & groupsBetween(left, right, stripX); groups; groups &= groups - 1)
        inline.always(straighten(row + stripX * 4 + (ctz(groups) << 4)));
    }
  }
}

function straighten(at: usize): void {
  const group = v128.load(at);
  // Only 0 and 255 equal their own sign, spread over a byte.
  if (i32x4.all_true(i32x4.eq(i32x4.shr_s(group, 24), i32x4.shr_s(group, 31)))) return;
  const byte = i32x4.splat(0xff);
  const full = f32x4.splat(255);
  const alpha = i32x4.shr_u(group, 24);
  const scale = f32x4.pmin(full, f32x4.div(full, f32x4.convert_i32x4_s(alpha)));
  const red = scaleByte(v128.and(group, byte), scale, full);
  const green = scaleByte(v128.and(i32x4.shr_u(group, 8), byte), scale, full);
  const blue = scaleByte(v128.and(i32x4.shr_u(group, 16), byte), scale, full);
  const redAlpha = v128.or(v128.and(red, byte), i32x4.shl(alpha, 24));
  v128.store(at, v128.or(redAlpha, v128.or(i32x4.shl(green, 8), i32x4.shl(blue, 16))));
}

/** The result is in the low byte. Rounding can leave a channel above its alpha, so it is capped. */
function scaleByte(channel: v128, scale: v128, full: v128): v128 {
  return roundToBits(f32x4.pmin(f32x4.mul(f32x4.convert_i32x4_s(channel), scale), full));
}
