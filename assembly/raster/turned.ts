// The loops for any other transform. `u` and `v` are 256ths of a texel from the image's centre.
import { strideOf } from './image';
import { IMAGE_HEIGHT, IMAGE_TEXELS, IMAGE_WIDTH } from './layout';
import {
  bothHalves,
  clamp,
  columnsFrom,
  COVERAGE,
  coverColumns,
  evenBytes,
  groupsBetween,
  putFiltered,
  putNearest,
  roundToBits,
} from './pixels';
import { sprite } from './sprite';
import { normalLayer, openGroups, rowSize, stripSize } from './surface';

export function drawTurned(filtered: bool): void {
  if (filtered) inline.always(drawRows(true));
  else inline.always(drawRows(false));
}

function drawRows(filtered: bool): void {
  const soft = sprite().soft;
  const width = <f32>(load<i32>(sprite().image, IMAGE_WIDTH) << 8);
  const height = <f32>(load<i32>(sprite().image, IMAGE_HEIGHT) << 8);
  const texels = sprite().image + IMAGE_TEXELS;
  const stride = strideOf(sprite().image);
  const strides = i32x4.splat((stride << 16) | 4);

  const inverse: f32 = 1 / (sprite().a * sprite().d - sprite().b * sprite().c);
  const uPerX = sprite().d * inverse * width;
  const uPerY = -sprite().c * inverse * width;
  const vPerX = -sprite().b * inverse * height;
  const vPerY = sprite().a * inverse * height;
  const centreX = sprite().x + (sprite().a + sprite().c) * 0.5 - 0.5;
  const centreY = sprite().y + (sprite().b + sprite().d) * 0.5 - 0.5;
  const centre = f32x4.splat(centreX);
  const uStep = f32x4.splat(uPerX);
  const vStep = f32x4.splat(vPerX);
  // Filtering starts half a texel back, and the border is one texel.
  const uMiddle = f32x4.splat(width * 0.5 + (filtered ? 128 : 255));
  const vMiddle = f32x4.splat(height * 0.5 + (filtered ? 128 : 255));
  const uLimit = f32x4.splat(width + 255);
  const vLimit = f32x4.splat(height + 255);

  // Coverage falls from 1 to 0 over the pixel that straddles an edge.
  const uPerPixel = sqrt(uPerX * uPerX + uPerY * uPerY);
  const vPerPixel = sqrt(vPerX * vPerX + vPerY * vPerY);
  const uReach = f32x4.splat((width + uPerPixel) * 0.5);
  const vReach = f32x4.splat((height + vPerPixel) * 0.5);
  const uCovering = f32x4.splat(min(uPerPixel, width));
  const vCovering = f32x4.splat(min(vPerPixel, height));
  const coverageScale = f32x4.splat(32767 / (uPerPixel * vPerPixel));

  // A row enters and leaves each pair of edges at a column that slides with y. The lanes are: enters u's, enters v's,
  // and, negated, leaves u's, leaves v's. A pair parallel to the rows gives NaN or an infinity, which narrows nothing.
  const uCrossing = abs(((width + uPerPixel) * 0.5) / uPerX);
  const vCrossing = abs(((height + vPerPixel) * 0.5) / vPerX);
  const slides = f32x4(-uPerY / uPerX, -vPerY / vPerX, uPerY / uPerX, vPerY / vPerX);

  for (let stripX = sprite().left & ~127; stripX < sprite().right; stripX += 128) {
    const groups = groupsBetween(sprite().left, sprite().right, stripX);
    if (!soft) coverColumns(groups, stripX);
    const words = openGroups + (stripX >> 7) * stripSize;
    const middle = centreX - <f32>stripX;
    const crossings = f32x4(
      middle - uCrossing,
      middle - vCrossing,
      127 - middle - uCrossing,
      127 - middle - vCrossing,
    );
    for (let y = sprite().top, bottom = sprite().bottom; y < bottom; y++) {
      let open = load<u32>(words + y * 4);
      if (!(open & groups)) continue;
      const down = f32x4.splat(<f32>y - centreY);
      const margins = roundToBits(clamp(f32x4.add(crossings, f32x4.mul(slides, down)), f32x4.splat(127)));
      const before = max(i8x16.extract_lane_u(margins, 0), i8x16.extract_lane_u(margins, 4)) >> 2;
      const after = max(i8x16.extract_lane_u(margins, 8), i8x16.extract_lane_u(margins, 12)) >> 2;
      const uRow = f32x4.mul(down, f32x4.splat(uPerY));
      const vRow = f32x4.mul(down, f32x4.splat(vPerY));
      const row = normalLayer + y * rowSize + stripX * 4;
      for (
        let todo = open & groups & (u32.MAX_VALUE << (<u32>before)) & (u32.MAX_VALUE >>> (<u32>after));
        todo;
        todo &= todo - 1
      ) {
        const group = ctz(todo);
        const at = row + (group << 4);
        const across = f32x4.sub(f32x4.convert_i32x4_s(columnsFrom(stripX + (group << 2))), centre);
        const u = f32x4.add(f32x4.mul(across, uStep), uRow);
        const v = f32x4.add(f32x4.mul(across, vStep), vRow);
        const insideU = clamp(f32x4.sub(uReach, f32x4.abs(u)), uCovering);
        const insideV = clamp(f32x4.sub(vReach, f32x4.abs(v)), vCovering);
        const coverage = soft
          ? bothHalves(roundToBits(f32x4.mul(f32x4.mul(insideU, insideV), coverageScale)))
          : v128.load(group << 4, COVERAGE);

        // Clamped while they are floats, so that no transform reads outside the image.
        const fixedU = roundToBits(clamp(f32x4.add(u, uMiddle), uLimit));
        const fixedV = roundToBits(clamp(f32x4.add(v, vMiddle), vLimit));
        const cells = v128.or(i32x4.shr_u(i32x4.shl(fixedU, 8), 16), i32x4.shl(i32x4.shr_u(fixedV, 8), 16));
        const offsets = i32x4.dot_i16x8_s(cells, strides);
        const at0 = texels + i32x4.extract_lane(offsets, 0);
        const at1 = texels + i32x4.extract_lane(offsets, 1);
        const at2 = texels + i32x4.extract_lane(offsets, 2);
        const at3 = texels + i32x4.extract_lane(offsets, 3);
        const partX = evenBytes(bothHalves(fixedU));
        const partY = evenBytes(bothHalves(fixedV));
        open ^= filtered
          ? inline.always(putFiltered(at, at0, at1, at2, at3, stride, partX, partY, coverage, true)) << group
          : inline.always(putNearest(at, at0, at1, at2, at3, coverage, true)) << group;
      }
      store<u32>(words + y * 4, open);
    }
  }
}
