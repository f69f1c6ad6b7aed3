// Turns a composited band into what putImageData wants.
import { BOX_LEFT, BOX_RIGHT } from './layout';
import { groupsBetween, LOW_BYTES, ROUNDERS } from './pixels';
import { openGroups, pixels, rowSize, STRIP_SIZE } from './surface';

/** Divides alpha out of the groups that are not opaque. */
export function straightenBand(top: i32, bottom: i32): void {
  const left = load<i32>(BOX_LEFT);
  const right = load<i32>(BOX_RIGHT);
  const low = v128.load(LOW_BYTES);
  const byte = i32x4.shr_u(low, 16);
  const full = f32x4.convert_i32x4_s(byte);
  const rounders = v128.load(ROUNDERS);
  for (let y = top; y < bottom; y++) {
    for (let stripX = left & ~127; stripX < right; stripX += 128) {
      const first = pixels + y * rowSize + stripX * 4;
      const open = load<u32>(openGroups + (stripX >> 7) * STRIP_SIZE + y * 4);
      for (let groups = open & groupsBetween(left, right, stripX); groups; groups &= groups - 1) {
        const at = first + (ctz(groups) << 4);
        const group = v128.load(at);
        if (!(load<u64>(at) | load<u64>(at, 8))) continue;
        const alpha = i32x4.shr_u(group, 24);
        const scale = f32x4.div(full, f32x4.convert_i32x4_s(alpha));
        const red = inline.always(scaleByte(v128.and(group, byte), scale, rounders));
        const green = inline.always(scaleByte(v128.and(i32x4.shr_u(group, 8), byte), scale, rounders));
        const blue = inline.always(scaleByte(v128.and(i32x4.shr_u(group, 16), byte), scale, rounders));
        // Rounding can leave a channel above its alpha, so each is capped.
        const even = i16x8.min_u(v128.shuffle<i16>(red, i32x4.shl(blue, 16), 0, 9, 2, 11, 4, 13, 6, 15), low);
        const odd = v128.or(i32x4.shl(i16x8.min_u(green, byte), 8), i32x4.shl(alpha, 24));
        v128.store(at, v128.or(even, odd));
      }
    }
  }
}

/** The result is in the low 16 bits, which are 0 if the scale is infinite. */
function scaleByte(channel: v128, scale: v128, rounders: v128): v128 {
  return f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(channel), scale), rounders);
}
