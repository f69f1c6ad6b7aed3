// Parts of a frame, as pictures of their own.
import type { SpriteFrame } from '../../assets/sprite-frame.js';
import { cutBox } from '../../draw/boxes.js';
import { Picture } from '../../draw/picture.js';
import type { Rect } from '../../geometry.js';

const pieces = /* @__PURE__ */ new WeakMap<SpriteFrame, Map<string, Picture | undefined>>();

/**
 * `area` is in whole pixels from the frame's untrimmed top left. Undefined if trimming left nothing there.
 * Nodes that cut a frame alike share the result.
 */
export function pieceOf(frame: SpriteFrame, area: Rect): Picture | undefined {
  let known = pieces.get(frame);
  if (!known) pieces.set(frame, (known = new Map()));
  const key = `${area.x} ${area.y} ${area.width} ${area.height}`;
  if (!known.has(key)) known.set(key, cut(frame, area));
  return known.get(key);
}

function cut(
  { texture, rect: whole, trimOffset, $picture: { turn } }: SpriteFrame,
  area: Rect,
): Picture | undefined {
  const part = { ...trimOffset, width: whole.width, height: whole.height };
  if (!cutBox(part, area)) return undefined;
  const { width, height } = part;
  const [left, top] = [part.x - trimOffset.x, part.y - trimOffset.y];
  // Turning clockwise takes the bottom edge to the left, and turning the other way takes the right edge to the top.
  const x = turn > 0 ? whole.height - top - height : turn < 0 ? top : left;
  const y = turn > 0 ? left : turn < 0 ? whole.width - left - width : top;
  const trim = {
    x: (part.x - area.x) / area.width,
    y: (part.y - area.y) / area.height,
    width: width / area.width,
    height: height / area.height,
  };
  const rect = { x: whole.x + x, y: whole.y + y, width, height };
  return new Picture(texture, rect, null, trim.width < 1 || trim.height < 1 ? trim : null, turn);
}
