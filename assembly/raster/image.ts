// Images: the pixels of pictures and layers, in the form that the samplers read.
import {
  IMAGE_HEIGHT,
  IMAGE_MIDDLES,
  IMAGE_REACHES,
  IMAGE_REPEATS,
  IMAGE_TEXELS,
  IMAGE_WIDTH,
} from './layout';
import { alphasOf, multiply } from './pixels';
import { pixels, rowSize } from './surface';

/** Takes in the rows of straight RGBA that the host has written, end to end, where the image's texels start. */
export function premultiplyImage(image: usize): void {
  const size = load<i32>(image, IMAGE_WIDTH) * 4;
  const height = load<i32>(image, IMAGE_HEIGHT);
  const texels = image + IMAGE_TEXELS;
  // It runs up to three texels past the end.
  for (let at = texels; at < texels + size * height; at += 16) {
    const straight = v128.load(at);
    v128.store(at, inline.always(multiply(v128.or(straight, i32x4.splat(0xff000000)), alphasOf(straight))));
  }
  // From the bottom up, since each row moves further on to make room for the border.
  for (let y = height - 1; y >= 0; y--) memory.copy(rowOf(image, y), texels + y * size, size);
}

/** Copies rows of the band to an image whose top left pixel is at (x, y). */
export function keepBand(image: usize, x: i32, y: i32, top: i32, bottom: i32): void {
  for (; top < bottom; top++)
    memory.copy(rowOf(image, top - y), pixels + top * rowSize + x * 4, load<i32>(image, IMAGE_WIDTH) * 4);
}

/** Call it after writing to an image's texels: it makes the border, and finds out where they are clear. */
export function finishImage(image: usize, repeatsAcross: bool, repeatsDown: bool): void {
  const width = load<i32>(image, IMAGE_WIDTH);
  const height = load<i32>(image, IMAGE_HEIGHT);
  store<f32>(image, <f32>repeatsAcross, IMAGE_REPEATS);
  store<f32>(image, <f32>repeatsDown, IMAGE_REPEATS + 4);
  const across = repeatsAcross ? width * 4 - 4 : 0;
  for (let y = 0; y < height; y++) {
    const first = rowOf(image, y);
    const last = first + width * 4 - 4;
    store<u32>(first - 4, load<u32>(first + across));
    store<u32>(last + 4, load<u32>(last - across));
  }
  const down = repeatsDown ? height - 1 : 0;
  memory.copy(rowOf(image, -1) - 4, rowOf(image, down) - 4, strideOf(image));
  memory.copy(rowOf(image, height) - 4, rowOf(image, height - 1 - down) - 4, strideOf(image));
  findSpans(image, width, height);
  findOctagon(image, width, height);
}

function rowOf(image: usize, y: i32): usize {
  return image + IMAGE_TEXELS + (y + 1) * strideOf(image) + 4;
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
    while (left + 4 < right && areClear(row + left * 4, stride)) left += 3;
    while (left < right && isClear(row + left * 4, stride)) left++;
    while (left + 4 < right && areClear(row + right * 4 - 12, stride)) right -= 3;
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

/** The same for three texels in a row. */
function areClear(texel: usize, stride: i32): bool {
  return !v128.any_true(v128.or(v128.load(texel), v128.load(texel + stride)));
}
