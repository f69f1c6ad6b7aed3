// The loops for upright sprites at their own size, whose texels are loaded four at a time.
import { spansOf, strideOf } from './image';
import { IMAGE_TEXELS } from './layout';
import { COVERAGE, coverColumns, evenBytes, groupsBetween, oddBytes, putMixed, putUnder } from './pixels';
import { sprite } from './sprite';
import { normalLayer, openGroups, rowSize, stripSize } from './surface';

/** Texels fall on pixels. */
export function drawCopied(): void {
  inline.always(drawUnscaled(false));
}

/** Texels fall between pixels, all by the same amount. */
export function drawShifted(): void {
  inline.always(drawUnscaled(true));
}

function drawUnscaled(shifted: bool): void {
  const stride = strideOf(sprite().image);
  // Where pixel (0, 0) lies in the bordered image, in 256ths of a texel.
  const u = <i32>nearest(sprite().x * -256) + (shifted ? 256 : 384);
  const v = <i32>nearest(sprite().y * -256) + (shifted ? 256 : 384);
  const partX = i16x8.splat(<i16>(u & 255));
  const partY = i16x8.splat(<i16>(v & 255));
  const spans = spansOf(sprite().image) + (v >> 8) * 4;

  for (let stripX = sprite().left & ~127; stripX < sprite().right; stripX += 128) {
    const groups = groupsBetween(sprite().left, sprite().right, stripX);
    coverColumns(groups, stripX);
    const words = openGroups + (stripX >> 7) * stripSize;
    const firstTexel = stripX + (u >> 8);
    const texels = sprite().image + IMAGE_TEXELS + (v >> 8) * stride + firstTexel * 4;
    for (let y = sprite().top, bottom = sprite().bottom; y < bottom; y++) {
      let open = load<u32>(words + y * 4);
      if (!(open & groups)) continue;
      const left = <i32>load<i16>(spans + y * 4) - firstTexel;
      const right = <i32>load<i16>(spans + y * 4, 2) - firstTexel;
      if (left > 127 || right <= 0) continue;
      const source = texels + y * stride;
      const row = normalLayer + y * rowSize + stripX * 4;
      for (let todo = open & groups & inline.always(groupsBetween(left, right, 0)); todo; todo &= todo - 1) {
        const group = ctz(todo);
        const from = source + (group << 4);
        const at = row + (group << 4);
        const coverage = v128.load(group << 4, COVERAGE);
        const upperLeft = v128.load(from);
        if (shifted) {
          const upperRight = v128.load(from, 4);
          const lowerLeft = v128.load(from + stride);
          const lowerRight = v128.load(from + stride, 4);
          open ^=
            inline.always(
              putMixed(at, upperLeft, upperRight, lowerLeft, lowerRight, partX, partY, coverage, false),
            ) << group;
        } else {
          const even = evenBytes(upperLeft);
          const odd = oddBytes(upperLeft);
          open ^= inline.always(putUnder(at, even, odd, coverage, false)) << group;
        }
      }
      store<u32>(words + y * 4, open);
    }
  }
}
