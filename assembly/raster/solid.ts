// The loop for upright boxes of one colour. A pixel is covered by the share of it that lies inside.
import { bothHalves, clamp, columnsFrom, evenBytes, putUnder, roundToBits } from './pixels';
import { sprite } from './sprite';
import { rowSize } from './surface';
import { closeGroup, groupsOfSprite, pixelsOfSprite, wordsOfSprite } from './worklist';

export function drawSolid(): void {
  const white = evenBytes(i32x4.splat(-1));
  const one = f32x4.splat(1);
  const left = f32x4.splat(sprite().x + min<f32>(sprite().a, 0));
  const right = f32x4.splat(sprite().x + max<f32>(sprite().a, 0));
  const top = sprite().y + min<f32>(sprite().d, 0);
  const bottom = sprite().y + max<f32>(sprite().d, 0);
  for (let stripX = sprite().left & ~127; stripX < sprite().right; stripX += 128) {
    const groups = groupsOfSprite(stripX);
    const words = wordsOfSprite(stripX);
    const pixels = pixelsOfSprite(stripX, rowSize);
    for (let row = 0; row < sprite().bottom - sprite().top; row++) {
      const y = <f32>(sprite().top + row);
      const down = f32x4.splat(max<f32>(min(y + 1, bottom) - max(y, top), 0) * 32767);
      for (let open = load<u32>(words + row * 4) & groups; open; open &= open - 1) {
        const group = ctz(open);
        const x = f32x4.convert_i32x4_s(columnsFrom(stripX + (group << 2)));
        const across = clamp(f32x4.sub(f32x4.pmin(f32x4.add(x, one), right), f32x4.pmax(x, left)), one);
        const coverage = bothHalves(roundToBits(f32x4.mul(across, down)));
        const at = pixels + row * rowSize + (group << 4);
        const opaque = inline.always(putUnder(at, white, white, coverage, true));
        inline.always(closeGroup(words, row, group, opaque));
      }
    }
  }
}
