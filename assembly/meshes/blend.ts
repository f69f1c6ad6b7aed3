// The last stage, which samples placed groups and puts them under what the target holds. Every mode is associative, so
// triangles can be blended with one another first, and the result with what lies behind. What erases is put together as
// paint. In the other modes, order makes no difference.
import { strideOf } from '../raster/image';
import { ADD, BLEND_BITS, IMAGE_TEXELS, MULTIPLY, SCREEN } from '../raster/layout';
import {
  alphasOf,
  gatherMixed,
  HALVES,
  LOW_BYTES,
  multiply,
  oddBytes,
  pack,
  scale,
  under,
} from '../raster/pixels';
import { PART_DARK, PART_FLAGS, PART_IMAGE, PART_LIGHT, SHADED } from './layout';
import { scratch } from './list';
import * as work from './work';

/** The bytes of places that wait. */
export let placed: usize = 0;
/** Whether an opaque pixel hides what comes after. */
export let hides = false;
/** Whether it also has the image's own colours. A place then holds only which of its pixels are inside. */
export let isPlain = false;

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
  hides = blend < ADD || blend > SCREEN;
  isPlain = hides && !dark && load<i32>(part, PART_LIGHT) == -1 && !(load<i32>(part, PART_FLAGS) & SHADED);
}

export function blendPlaced(): void {
  if (!placed) return;
  if (isPlain) inline.always(blendEach(false));
  else inline.always(blendEach(true));
  placed = 0;
}

function blendEach(isColored: bool): void {
  const texels = image + IMAGE_TEXELS;
  const stride = strideOf(image);
  const low = v128.load(LOW_BYTES);
  const halves = v128.load(HALVES);
  let place = scratch + work.PLACES;
  const end = place + placed;
  do {
    let source = inline.always(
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
    if (isColored) source = inline.always(colored(source, place, low));
    const pixels = load<usize>(place, work.PLACE_PIXELS);
    const front = v128.load(pixels);
    if (isColored && !hides) {
      v128.store(pixels, inline.always(mixed(front, source)));
    } else {
      const inside = isColored ? i32x4.splat(-1) : v128.load(place, work.PLACE_EVEN);
      v128.store(
        pixels,
        inline.always(under(front, v128.and(source, low), oddBytes(source), inside, low, halves)),
      );
    }
  } while ((place += work.PLACE_SIZE) < end);
}

function colored(sampled: v128, place: usize, low: v128): v128 {
  const odd = v128.load(place, work.PLACE_ODD);
  const even = v128.load(place, work.PLACE_EVEN);
  const lit = inline.always(pack(i16x8.mul(v128.and(sampled, low), even), i16x8.mul(oddBytes(sampled), odd)));
  if (!dark) return lit;
  const darkness = inline.always(multiply(i8x16.sub_sat_u(alphasOf(sampled), sampled), i32x4.splat(dark)));
  const opacity = v128.shuffle<i16>(odd, odd, 1, 1, 3, 3, 5, 5, 7, 7);
  return i8x16.add_sat_u(lit, inline.always(scale(darkness, opacity)));
}

function mixed(one: v128, other: v128): v128 {
  if (blend == ADD) return i8x16.add_sat_u(one, other);
  let kept = v128.not(one);
  if (blend == MULTIPLY) {
    kept = i8x16.add_sat_u(alphasOf(kept), one);
    one = inline.always(multiply(one, v128.not(alphasOf(other))));
  }
  return i8x16.add_sat_u(one, inline.always(multiply(other, kept)));
}
