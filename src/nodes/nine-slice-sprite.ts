import { checkInsets, type Insets, type SpriteFrame } from '../assets/sprite-frame.js';
import type { Texture } from '../assets/texture.js';
import { fail, notNegative, object, type Subject } from '../checks.js';
import { newBox } from '../draw/boxes.js';
import type { Size } from '../geometry.js';
import { FLIP_X, FLIP_Y, type Quads, type QuadWriter } from '../draw/content.js';
import type { Picture, PixelSource } from '../draw/picture.js';
import type { Placement } from '../draw/placement.js';
import { QUADS } from '../paint/kinds.js';
import { pieceOf } from './pieces/piece.js';
import { frameOf, PiecedSprite } from './pieces/pieced-sprite.js';

interface Slice {
  readonly column: number;
  readonly row: number;
  readonly picture: Picture;
}

const box = /* @__PURE__ */ newBox();
const columns = /* @__PURE__ */ new Float64Array(4);
const rows = /* @__PURE__ */ new Float64Array(4);

class Slices implements Quads {
  readonly kind = QUADS;
  readonly boxy = true;
  readonly seamless = true;
  readonly textures: readonly PixelSource[];
  flips = 0;
  private readonly slices: Slice[];
  private readonly insets: Insets;

  constructor(subject: Subject, frame: SpriteFrame, insets: Insets) {
    this.slices = slice(subject, frame, insets);
    this.textures = [frame.texture];
    this.insets = insets;
  }

  write(out: QuadWriter, { width, height }: Placement): void {
    const { flips, insets } = this;
    if (width <= 0 || height <= 0) return;
    columns[1] = insets.left;
    columns[2] = insets.right;
    columns[3] = width;
    rows[1] = insets.top;
    rows[2] = insets.bottom;
    rows[3] = height;
    placeEdges(columns);
    placeEdges(rows);
    for (const { column, row, picture } of this.slices) {
      box.width = columns[column + 1]! - columns[column]!;
      box.height = rows[row + 1]! - rows[row]!;
      box.x = flips & FLIP_X ? width - columns[column + 1]! : columns[column]!;
      box.y = flips & FLIP_Y ? rows[row]! : height - rows[row + 1]!;
      if (box.width && box.height) out.add(picture, box, flips);
    }
  }
}

/**
 * Fills its content box with a frame whose corners keep their size, while its edges and middle stretch.
 * In a box too small for them, the borders shrink. Its anchor starts at its centre.
 */
export class NineSliceSprite extends PiecedSprite {
  /** The borders in use, in the units of the frame's `width` and `height`. */
  readonly insets: Insets;
  /** @internal */
  private $slices: Slices;
  /** @internal Whether each new frame brings its own borders. */
  private readonly $followsFrames: boolean;

  /**
   * Throws if the insets leave no pixel to stretch.
   * @param insets - By default, the borders that the frame's atlas gives it.
   * @param size - The frame's by default.
   */
  constructor(frame: SpriteFrame | Texture, insets?: Insets, size?: Size) {
    const subject = 'new NineSliceSprite';
    const shown = frameOf(subject, frame);
    const own = insets === undefined ? bordersOf(shown) : checkInsets(subject, insets);
    if (!own) fail('INVALID_ARGUMENT', subject, 'the picture has no borders of its own, so give the insets.');
    const { width, height } = size === undefined ? shown : object(subject, 'the size', size);
    notNegative(subject, 'the width', width);
    notNegative(subject, 'the height', height);
    const slices = new Slices(subject, shown, own);
    super(shown, { width, height });
    this.insets = own;
    this.$followsFrames = insets === undefined;
    this.$slices = slices;
    this.$repaint();
  }

  /** @internal */
  protected override $cut(frame: SpriteFrame): void {
    const insets = (this.$followsFrames && bordersOf(frame)) || this.insets;
    this.$slices = new Slices(this, frame, insets);
    // `insets` is declared read-only for games' sake, so it cannot be assigned directly.
    Object.assign(this, { insets });
  }

  /** @internal */
  protected override $content(): Quads {
    this.$slices.flips = (this.flippedX ? FLIP_X : 0) | (this.flippedY ? FLIP_Y : 0);
    return this.$slices;
  }
}

function bordersOf({ borders, scale }: SpriteFrame): Insets | null {
  if (!borders) return null;
  const { left, right, top, bottom } = borders;
  return Object.freeze({
    left: left / scale,
    right: right / scale,
    top: top / scale,
    bottom: bottom / scale,
  });
}

/** From 0, the two borders and the length, to the four edges. Borders that do not fit shrink until they meet. */
function placeEdges(edges: Float64Array): void {
  const borders = edges[1]! + edges[2]!;
  if (borders < edges[3]!) edges[2] = edges[3]! - edges[2]!;
  else edges[1] = edges[2] = (edges[3]! * edges[1]!) / borders;
}

function slice(subject: Subject, frame: SpriteFrame, { left, right, top, bottom }: Insets): Slice[] {
  const { sourceSize, scale } = frame;
  const xs = [0, left * scale, sourceSize.width - right * scale, sourceSize.width].map(Math.round);
  const ys = [0, top * scale, sourceSize.height - bottom * scale, sourceSize.height].map(Math.round);
  if (xs[1]! >= xs[2]! || ys[1]! >= ys[2]!) {
    const insets = `insets of ${left} + ${right} across and ${top} + ${bottom} down`;
    const problem = `${insets} leave nothing of the ${frame.width}x${frame.height} frame to stretch.`;
    fail('INVALID_ARGUMENT', subject, `${problem} Make them smaller.`);
  }
  const slices: Slice[] = [];
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) {
      const [x, y] = [xs[column]!, ys[row]!];
      const area = { x, y, width: xs[column + 1]! - x, height: ys[row + 1]! - y };
      const picture = pieceOf(frame, area);
      if (picture) slices.push({ column, row, picture });
    }
  }
  return slices;
}
