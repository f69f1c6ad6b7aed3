// The last stage, which samples placed groups and blends them with the target. Every mode is associative, so triangles
// can be blended with one another first, and the result with what lies behind. What erases is put together as paint.
import { strideOf } from '../raster/image';
import { ADD, BLEND_BITS, IMAGE_TEXELS, MULTIPLY, SCREEN } from '../raster/layout';
import { alphasOf, evenBytes, gatherMixed, multiply, oddBytes, pack, scale, toShare } from '../raster/pixels';
import { PART_DARK, PART_FLAGS, PART_IMAGE } from './layout';
import { scratch } from './list';
import * as work from './work';

/** The bytes of places that wait. */
export let placed: usize = 0;

let image: usize = 0;
let dark: u32 = 0;
let blend = 0;

export function notePlaced(bytes: usize): void {
  placed = bytes;
}

export function useLook(part: usize): void {
  image = load<usize>(part, PART_IMAGE);
  dark = load<u32>(part, PART_DARK);
  blend = load<i32>(part, PART_FLAGS) & BLEND_BITS;
}

export function blendPlaced(): void {
  if (!placed) return;
  if (dark || (blend >= ADD && blend <= SCREEN)) inline.always(blendEach(false));
  else inline.always(blendEach(true));
  placed = 0;
}

function blendEach(isPlain: bool): void {
  const texels = image + IMAGE_TEXELS;
  const stride = strideOf(image);
  let place = scratch + work.PLACES;
  const end = place + placed;
  do {
    const sampled = inline.always(
      gatherMixed(
        texels + load<u32>(place, work.PLACE_OFFSETS),
        texels + load<u32>(place, work.PLACE_OFFSETS + 4),
        texels + load<u32>(place, work.PLACE_OFFSETS + 8),
        texels + load<u32>(place, work.PLACE_OFFSETS + 12),
        stride,
        v128.load(place, work.PLACE_PART_X),
        v128.load(place, work.PLACE_PART_Y),
      ),
    );
    const odd = v128.load(place, work.PLACE_ODD);
    const even = v128.load(place, work.PLACE_EVEN);
    let source = inline.always(pack(i16x8.mul(evenBytes(sampled), even), i16x8.mul(oddBytes(sampled), odd)));
    if (!isPlain && dark) {
      const darkness = inline.always(
        multiply(i8x16.sub_sat_u(alphasOf(sampled), sampled), i32x4.splat(dark)),
      );
      const opacity = v128.shuffle<i16>(odd, odd, 1, 1, 3, 3, 5, 5, 7, 7);
      source = i8x16.add_sat_u(source, inline.always(scale(darkness, opacity)));
    }
    const pixels = load<usize>(place, work.PLACE_PIXELS);
    const behind = v128.load(pixels);
    v128.store(pixels, isPlain ? inline.always(over(source, behind)) : inline.always(mixed(source, behind)));
  } while ((place += work.PLACE_SIZE) < end);
}

function over(source: v128, behind: v128): v128 {
  return i8x16.add_sat_u(source, inline.always(scale(behind, toShare(v128.not(alphasOf(source))))));
}

function mixed(source: v128, behind: v128): v128 {
  if (blend == ADD) return i8x16.add_sat_u(source, behind);
  let kept = v128.not(blend == SCREEN ? source : alphasOf(source));
  if (blend == MULTIPLY) {
    kept = i8x16.add_sat_u(kept, source);
    source = inline.always(multiply(source, v128.not(alphasOf(behind))));
  }
  return i8x16.add_sat_u(source, inline.always(multiply(behind, kept)));
}
