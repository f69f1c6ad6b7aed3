// The stages between sampling and blending, each of which changes a batch of samples in place: colour, and clips.
import {
  CLIP_MASK,
  CLIP_OUTER,
  MASK_BYTES,
  MASK_HEIGHT,
  MASK_INVERTED,
  MASK_LEFT,
  MASK_TOP,
  MASK_WIDTH,
} from './layout';
import {
  alphasOf,
  bothHalves,
  clamp,
  columnsFrom,
  evenBytes,
  multiply,
  oddBytes,
  pack,
  roundToBits,
  scale,
  toShare,
} from './pixels';
import { sprite } from './sprite';
import { SAMPLES } from './worklist';

const RGB: u32 = 0xffffff;

/** Works out the sprite's tint and flash from two packed colours. */
export function setColor(color: u32, flash: u32): void {
  sprite().tinted = color != u32.MAX_VALUE || flash != 0;
  sprite().colored = (color & RGB) != RGB;
  sprite().flashed = flash != 0;
  if (flash) {
    const opacity = color & ~RGB;
    sprite().flash = i32x4.splat(premultiply((premultiply(flash) & RGB) | opacity) & RGB);
    color = (premultiply((color & RGB) | (~flash & ~RGB)) & RGB) | opacity;
  }
  sprite().tint = i32x4.splat(sprite().tinted ? premultiply(color) : -1);
}

function premultiply(color: u32): u32 {
  const alpha = color >>> 24;
  const redBlue = (color & 0xff00ff) * alpha + 0x800080;
  const green = ((color >>> 8) & 0xff) * alpha + 0x80;
  return (
    (((redBlue + ((redBlue >>> 8) & 0xff00ff)) >>> 8) & 0xff00ff) |
    ((green + (green >>> 8)) & 0xff00) |
    (alpha << 24)
  );
}

/** Whether `shade` would do more than tint. */
export function needsShading(): bool {
  const clip = sprite().clip;
  return (
    sprite().flashed ||
    sprite().isCut ||
    (clip != 0 && (load<u32>(clip, CLIP_MASK) | load<u32>(clip, CLIP_OUTER)) != 0)
  );
}

export function shade(stripX: i32, entry: usize, end: usize): void {
  if (sprite().tinted) tint(SAMPLES + (end - entry) * 8);
  if (sprite().isCut) cutToBox(stripX, entry, end);
  for (let clip = sprite().clip; clip;) {
    if (load<usize>(clip, CLIP_MASK)) cutToMask(load<usize>(clip, CLIP_MASK), stripX, entry, end);
    clip = load<u32>(clip, CLIP_OUTER) ? clip - load<u32>(clip, CLIP_OUTER) : 0;
  }
}

function tint(end: usize): void {
  const evenShare = toShare(evenBytes(sprite().tint));
  const oddShare = toShare(oddBytes(sprite().tint));
  const flashed = sprite().flashed;
  const flash = sprite().flash;
  let sample = SAMPLES;
  do {
    const plain = v128.load(sample);
    let tinted = inline.always(
      pack(i16x8.mul(evenBytes(plain), evenShare), i16x8.mul(oddBytes(plain), oddShare)),
    );
    if (flashed) tinted = i8x16.add_sat_u(tinted, inline.always(multiply(alphasOf(plain), flash)));
    v128.store(sample, tinted);
  } while ((sample += 16) < end);
}

/** A pixel keeps the share of it that lies inside. */
function cutToBox(stripX: i32, entry: usize, end: usize): void {
  const cut = sprite().cut;
  const left = v128.shuffle<f32>(cut, cut, 0, 0, 0, 0);
  const top = v128.shuffle<f32>(cut, cut, 1, 1, 1, 1);
  const right = v128.shuffle<f32>(cut, cut, 2, 2, 2, 2);
  const bottom = v128.shuffle<f32>(cut, cut, 3, 3, 3, 3);
  let sample = SAMPLES;
  do {
    const x = f32x4.convert_i32x4_s(columnsFrom(stripX + ((<i32>load<u8>(entry)) << 2)));
    const y = f32x4.splat(<f32>(sprite().top + <i32>load<u8>(entry, 1)));
    const inside = f32x4.mul(inline.always(overlap(x, left, right)), inline.always(overlap(y, top, bottom)));
    const share = bothHalves(roundToBits(f32x4.mul(inside, f32x4.splat(256))));
    v128.store(sample, inline.always(scale(v128.load(sample), share)));
    sample += 16;
  } while ((entry += 2) < end);
}

function overlap(pixels: v128, start: v128, end: v128): v128 {
  const one = f32x4.splat(1);
  return clamp(f32x4.sub(f32x4.pmin(f32x4.add(pixels, one), end), f32x4.pmax(pixels, start)), one);
}

function cutToMask(mask: usize, stripX: i32, entry: usize, end: usize): void {
  const left = stripX - load<i32>(mask, MASK_LEFT);
  const top = sprite().top - load<i32>(mask, MASK_TOP);
  const width = load<i32>(mask, MASK_WIDTH);
  const lastRow = load<i32>(mask, MASK_HEIGHT) - 1;
  const inverted = v128.load32_splat(mask, MASK_INVERTED);
  let sample = SAMPLES;
  do {
    const x = min(max(left + ((<i32>load<u8>(entry)) << 2), 0), width - 4);
    const y = min(max(top + <i32>load<u8>(entry, 1), 0), lastRow);
    const bytes = v128.xor(v128.load32_zero(mask + y * width + x, MASK_BYTES), inverted);
    const spread = bothHalves(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(bytes)));
    v128.store(sample, inline.always(scale(v128.load(sample), toShare(spread))));
    sample += 16;
  } while ((entry += 2) < end);
}
