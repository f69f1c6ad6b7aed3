// The loops for any other transform. `u` and `v` are 256ths of a texel from the image's centre.
import { strideOf } from './image';
import { IMAGE_HEIGHT, IMAGE_TEXELS, IMAGE_WIDTH } from './layout';
import { bothHalves, clamp, columnsFrom, evenBytes, putFiltered, putNearest, roundToBits } from './pixels';
import { sprite } from './sprite';
import { rowSize } from './surface';
import {
  closeGroup,
  ENTRIES,
  groupsOfSprite,
  listGroups,
  listOpenRows,
  OPEN_ROWS,
  pixelsOfSprite,
  wordsOfSprite,
} from './worklist';

export function drawTurned(filtered: bool): void {
  if (filtered) inline.always(drawRows(true));
  else inline.always(drawRows(false));
}

function drawRows(filtered: bool): void {
  // A hard edge is a very narrow soft one, nudged so that it does not run through pixel centres.
  const softness: f32 = sprite().soft ? 1 : 1.0 / 512;
  const nudge: f32 = sprite().soft ? 0 : softness;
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
  const centreX = sprite().x + (sprite().a + sprite().c) * 0.5 - 0.5 + nudge;
  const centreY = sprite().y + (sprite().b + sprite().d) * 0.5 - 0.5 + nudge;
  const firstY = <f32>sprite().top - centreY;
  const uStep = f32x4.splat(uPerX * 4);
  const vStep = f32x4.splat(vPerX * 4);
  const uFall = f32x4.splat(uPerY);
  const vFall = f32x4.splat(vPerY);
  // Filtering starts half a texel back, and the border is one texel.
  const uMiddle = f32x4.splat(width * 0.5 + (filtered ? 128 : 255) + nudge * (uPerX + uPerY));
  const vMiddle = f32x4.splat(height * 0.5 + (filtered ? 128 : 255) + nudge * (vPerX + vPerY));
  const uLimit = f32x4.splat(width + 255);
  const vLimit = f32x4.splat(height + 255);

  // Coverage falls from 1 to 0 over the pixel that straddles an edge.
  const uPerPixel = sqrt(uPerX * uPerX + uPerY * uPerY) * softness;
  const vPerPixel = sqrt(vPerX * vPerX + vPerY * vPerY) * softness;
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
    const groups = groupsOfSprite(stripX);
    const words = wordsOfSprite(stripX);
    const rowsEnd = listOpenRows(words, groups);
    if (rowsEnd == OPEN_ROWS) continue;
    const middle = centreX - <f32>stripX;
    const crossings = f32x4(
      middle - uCrossing,
      middle - vCrossing,
      127 - middle - uCrossing,
      127 - middle - vCrossing,
    );
    let end = ENTRIES;
    let next = OPEN_ROWS;
    do {
      const row = <i32>load<u8>(next);
      const slid = f32x4.add(crossings, f32x4.mul(slides, f32x4.splat(firstY + <f32>row)));
      const margins = roundToBits(clamp(slid, f32x4.splat(127)));
      const before = max<u32>(i8x16.extract_lane_u(margins, 0), i8x16.extract_lane_u(margins, 4)) >> 2;
      const after = max<u32>(i8x16.extract_lane_u(margins, 8), i8x16.extract_lane_u(margins, 12)) >> 2;
      const wanted =
        load<u32>(words + row * 4) & groups & (u32.MAX_VALUE << before) & (u32.MAX_VALUE >>> after);
      end = inline.always(listGroups(end, row, wanted, groups));
    } while (++next < rowsEnd);
    if (end == ENTRIES) continue;

    const firstAcross = f32x4.sub(f32x4.convert_i32x4_s(columnsFrom(0)), f32x4.splat(middle));
    const uFirst = f32x4.add(f32x4.mul(firstAcross, f32x4.splat(uPerX)), f32x4.splat(firstY * uPerY));
    const vFirst = f32x4.add(f32x4.mul(firstAcross, f32x4.splat(vPerX)), f32x4.splat(firstY * vPerY));
    const pitch = rowSize;
    const pixels = pixelsOfSprite(stripX, pitch);
    let entry = ENTRIES;
    do {
      const group = <i32>load<u8>(entry);
      const row = <i32>load<u8>(entry, 1);
      const at = pixels + row * pitch + (group << 4);
      const across = f32x4.convert_i32x4_s(i32x4.splat(group));
      const down = f32x4.convert_i32x4_s(i32x4.splat(row));
      const u = f32x4.add(f32x4.add(f32x4.mul(across, uStep), uFirst), f32x4.mul(down, uFall));
      const v = f32x4.add(f32x4.add(f32x4.mul(across, vStep), vFirst), f32x4.mul(down, vFall));
      const insideU = clamp(f32x4.sub(uReach, f32x4.abs(u)), uCovering);
      const insideV = clamp(f32x4.sub(vReach, f32x4.abs(v)), vCovering);
      const coverage = bothHalves(roundToBits(f32x4.mul(f32x4.mul(insideU, insideV), coverageScale)));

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
      const opaque = filtered
        ? inline.always(putFiltered(at, at0, at1, at2, at3, stride, partX, partY, coverage, true))
        : inline.always(putNearest(at, at0, at1, at2, at3, coverage, true));
      inline.always(closeGroup(words, row, group, opaque));
    } while ((entry += 2) < end);
  }
}
