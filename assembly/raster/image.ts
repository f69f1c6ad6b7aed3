import { IMAGE_HEIGHT, IMAGE_TEXELS, IMAGE_WIDTH } from './layout';

/** Finishes an image whose straight RGBA the host has written inside the border. */
export function prepareImage(image: usize, width: i32, height: i32): void {
  store<i32>(image, width, IMAGE_WIDTH);
  store<i32>(image, height, IMAGE_HEIGHT);
  const stride = <usize>(width + 2) * 4;
  const first = image + IMAGE_TEXELS + stride;
  const end = first + stride * height;
  for (let row = first; row < end; row += stride) {
    const last = row + width * 4;
    for (let texel = row + 4; texel <= last; texel += 4) store<u32>(texel, premultiply(load<u32>(texel)));
    store<u32>(row, load<u32>(row, 4));
    store<u32>(last, load<u32>(last), 4);
  }
  memory.copy(first - stride, first, stride);
  memory.copy(end, end - stride, stride);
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
