// The left part of a picture or a nine-slice, with no clip. It is drawn as a few strips that are cut once and shared.
import { newBox } from '../draw/boxes.js';
import type { Quads, QuadWriter } from '../draw/content.js';
import { Picture, type PixelSource } from '../draw/picture.js';
import type { Placement } from '../draw/placement.js';
import { FRACTION } from '../fraction.js';
import type { Rect } from '../geometry.js';
import { QUADS } from '../paint/kinds.js';

/** In pixels of the picture. A strip is a multiple of this wide, or less than it, which keeps their number down. */
const STRIDE = 16;

const strips = /* @__PURE__ */ new WeakMap<Picture, Map<number, Picture>>();
const whole = /* @__PURE__ */ newBox();
const box = /* @__PURE__ */ newBox();

/** Cuts off the quads that go through it. A nine-slice calls nothing but `add`. */
const cutter = {
  out: undefined as QuadWriter | undefined,
  edge: FRACTION,
  add(picture: Picture, { x, y, width, height }: Rect): void {
    const { trim } = picture;
    const left = trim ? x + width * trim.x : x;
    const pixel = (trim ? width * trim.width : width) / picture.width;
    const shown = Math.min((this.edge - left) / pixel, picture.width);
    box.y = trim ? y + height * (1 - trim.y - trim.height) : y;
    box.height = trim ? height * trim.height : height;
    for (let from = 0, to = 0; from < shown; from = to) {
      const rest = Math.floor(shown - from);
      // The last column is stretched over as much of its place as shows.
      to = from + (shown === picture.width ? Math.ceil(shown) : rest - (rest % STRIDE) || rest || 1);
      box.x = left + from * pixel;
      box.width = (Math.min(to, shown) - from) * pixel;
      this.out!.add(stripOf(picture, from, to), box);
    }
  },
};

export class Uncovered implements Quads {
  readonly kind = QUADS;
  readonly boxy = true;
  readonly seamless = true;
  readonly textures: readonly PixelSource[];
  /** How much of the width shows. */
  share = FRACTION;
  private readonly full: Picture | Quads;

  constructor(full: Picture | Quads) {
    this.full = full;
    this.textures = full instanceof Picture ? [full.texture] : full.textures;
  }

  write(out: QuadWriter, at: Placement): void {
    const { full } = this;
    cutter.out = out;
    cutter.edge = this.share < 1 ? at.width * this.share : Infinity;
    whole.x = whole.y = 0;
    whole.width = at.width;
    whole.height = at.height;
    if (full instanceof Picture) cutter.add(full, whole);
    else full.write(cutter as unknown as QuadWriter, at);
    cutter.out = undefined;
  }
}

/** The picture's columns from one to before another, upright and without its trim. */
function stripOf(picture: Picture, from: number, to: number): Picture {
  let known = strips.get(picture);
  if (!known) strips.set(picture, (known = new Map()));
  const key = from * 32768 + to;
  if (!known.has(key)) {
    const { original, turn, density } = picture;
    const width = Math.min(to, picture.width) - from;
    const x = picture.x + (turn ? 0 : from);
    const y = picture.y + (turn > 0 ? from : turn < 0 ? picture.width - from - width : 0);
    const rect = { x: x / density, y: y / density, width: width / density, height: picture.height / density };
    known.set(key, new Picture(original, rect, null, null, turn));
  }
  return known.get(key)!;
}
