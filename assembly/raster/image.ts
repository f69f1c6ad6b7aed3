import { IMAGE_HEIGHT, IMAGE_MIDDLES, IMAGE_REACHES, IMAGE_TEXELS, IMAGE_WIDTH } from './layout';
import { bothHalves, evenBytes, oddBytes } from './pixels';

/** Finishes an image whose rows of straight RGBA the host has written, end to end, where its texels start. */
export function prepareImage(image: usize, width: i32, height: i32): void {
  store<i32>(image, width, IMAGE_WIDTH);
  store<i32>(image, height, IMAGE_HEIGHT);
  const stride = <usize>(width + 2) * 4;
  const first = image + IMAGE_TEXELS + stride;
  const end = first + stride * height;
  premultiplyAll(image + IMAGE_TEXELS, width * height);
  // From the bottom up, since each row moves further on to make room for the border.
  for (let y = height - 1; y >= 0; y--) {
    const row = first + y * stride;
    const last = row + width * 4;
    memory.copy(row + 4, image + IMAGE_TEXELS + y * width * 4, width * 4);
    store<u32>(row, load<u32>(row, 4));
    store<u32>(last, load<u32>(last), 4);
  }
  memory.copy(first - stride, first, stride);
  memory.copy(end, end - stride, stride);
  findSpans(image, width, height);
  findOctagon(image, width, height);
}

export function strideOf(image: usize): i32 {
  return (load<i32>(image, IMAGE_WIDTH) + 2) * 4;
}

/** Two i16s for each row: the columns outside which a texel, and those to its right and below, are all clear. */
export function spansOf(image: usize): usize {
  return image + IMAGE_TEXELS + strideOf(image) * (load<i32>(image, IMAGE_HEIGHT) + 2);
}

function findSpans(image: usize, width: i32, height: i32): void {
  const stride = strideOf(image);
  for (let y = 0; y <= height; y++) {
    const row = image + IMAGE_TEXELS + y * stride;
    let left = 0;
    let right = width + 1;
    while (left < right && isClear(row + left * 4, stride)) left++;
    while (left < right && isClear(row + right * 4 - 4, stride)) right--;
    store<i16>(spansOf(image) + y * 4, left);
    store<i16>(spansOf(image) + y * 4, right, 2);
  }
}

/** A span's ends lie where filtering starts to reach its texels, so the octagon allows for filtering too. */
function findOctagon(image: usize, width: i32, height: i32): void {
  let least = f32x4.splat(1e9);
  let most = f32x4.splat(-1e9);
  for (let y = 0; y <= height; y++) {
    const left = <f32>load<i16>(spansOf(image) + y * 4) - <f32>(width + 1) * 0.5;
    const right = <f32>load<i16>(spansOf(image) + y * 4, 2) - <f32>(width + 1) * 0.5;
    const top = <f32>y - <f32>(height + 1) * 0.5;
    if (left >= right) continue;
    least = f32x4.pmin(least, f32x4(left, top, left + top, left - top - 1));
    most = f32x4.pmax(most, f32x4(right, top + 1, right + top + 1, right - top));
  }
  v128.store(image, f32x4.mul(f32x4.add(most, least), f32x4.splat(128)), IMAGE_MIDDLES);
  v128.store(image, f32x4.mul(f32x4.sub(most, least), f32x4.splat(128)), IMAGE_REACHES);
}

function isClear(texel: usize, stride: i32): bool {
  return !(load<u64>(texel) | load<u64>(texel + stride));
}

/** Rounds as `premultiply` does. It runs up to three texels past the end. */
function premultiplyAll(texels: usize, count: i32): void {
  for (let at = texels, end = texels + count * 4; at < end; at += 16) {
    const straight = v128.load(at);
    const alphas = bothHalves(i32x4.shr_u(straight, 24));
    const even = divideBy255(i16x8.mul(evenBytes(straight), alphas));
    const odd = divideBy255(i16x8.mul(v128.or(oddBytes(straight), i32x4.splat(0xff0000)), alphas));
    v128.store(at, v128.or(even, i16x8.shl(odd, 8)));
  }
}

function divideBy255(values: v128): v128 {
  const rounded = i16x8.add(values, i16x8.splat(128));
  return oddBytes(i16x8.add(rounded, oddBytes(rounded)));
}

export function premultiply(color: u32): u32 {
  const alpha = color >>> 24;
  const redBlue = (color & 0xff00ff) * alpha + 0x800080;
  const green = ((color >>> 8) & 0xff) * alpha + 0x80;
  return (
    (((redBlue + ((redBlue >>> 8) & 0xff00ff)) >>> 8) & 0xff00ff) |
    ((green + (green >>> 8)) & 0xff00) |
    (alpha << 24)
  );
}
