import { createCanvas } from '../platform.js';
import type { SpriteFrame } from '../assets/sprite-frame.js';
import type { Texture } from '../assets/texture.js';
import { fail, notNegative, object, type Subject } from '../checks.js';
import type { Size } from '../geometry.js';
import { cutoutOf, type Cutout } from './pieces/cutout.js';
import { isUpright } from './pieces/device-space.js';
import { frameOf, PiecedSprite, type Brush } from './pieces/pieced-sprite.js';

/** The widths of a frame's borders, from the edges of its untrimmed box, in the units of its `width` and `height`. */
export interface Insets {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

interface Slice {
  readonly column: number;
  readonly row: number;
  readonly cutout: Cutout;
}

/** In pixels. Only a steep skew, or a very large screen, comes to it. */
const LONGEST_ASSEMBLY_SIDE = 4096;

/**
 * Fills its content box with a frame whose corners keep their size, while its edges and middle stretch.
 * In a box too small for them, the borders shrink. Its anchor starts at its centre.
 */
export class NineSliceSprite extends PiecedSprite {
  /** The borders, as given to the constructor. */
  readonly insets: Insets;
  /** @internal */
  private $slices: Slice[];
  /** @internal While the node is turned: its slices put together, and all that the result depends on. */
  private $assembly: { canvas: HTMLCanvasElement; slices: Slice[]; recipe: string } | undefined;

  /**
   * Throws if the insets leave no pixel to stretch.
   * @param size - The frame's by default.
   */
  constructor(frame: SpriteFrame | Texture, insets: Insets, size?: Size) {
    const subject = 'new NineSliceSprite';
    const shown = frameOf(subject, frame);
    const { left, right, top, bottom } = object(subject, 'the insets', insets);
    const own = Object.freeze({ left, right, top, bottom });
    for (const [side, inset] of Object.entries(own)) notNegative(subject, `the ${side} inset`, inset);
    const { width, height } = size === undefined ? shown : object(subject, 'the size', size);
    notNegative(subject, 'the width', width);
    notNegative(subject, 'the height', height);
    const slices = slice(subject, shown, own);
    super(shown, { width, height });
    this.insets = own;
    this.$slices = slices;
  }

  /** @internal */
  protected override $cut(frame: SpriteFrame): void {
    this.$slices = slice(this, frame, this.insets);
  }

  /** @internal */
  override $paint(brush: Brush): void {
    const { context, toDevice, visible } = brush;
    if (!isUpright(toDevice)) {
      context.drawImage(this.$assemble(brush), visible.x, visible.y, visible.width, visible.height);
      return;
    }
    this.$assembly = undefined;
    const { a, d, tx, ty } = toDevice;
    const [signX, signY] = [Math.sign(a), Math.sign(d)];
    const [columns, rows] = this.$edges(brush.size);
    context.setTransform(signX, 0, 0, signY, 0, 0);
    this.$drawSlices(
      context,
      brush,
      columns.map((x) => Math.round(x * a + tx) * signX),
      rows.map((y) => Math.round(y * d + ty) * signY),
    );
  }

  /** @internal Slanted edges are antialiased, and would show as seams. So the part in view is put together upright first. */
  private $assemble(brush: Brush): HTMLCanvasElement {
    const { context, size, toDevice, visible, rgb } = brush;
    const across = pixelsFor(visible.width * Math.hypot(toDevice.a, toDevice.b));
    const down = pixelsFor(visible.height * Math.hypot(toDevice.c, toDevice.d));
    const [columns, rows] = this.$edges(size);
    const xs = columns.map((x) => Math.round(((x - visible.x) / visible.width) * across));
    const ys = rows.map((y) => Math.round(((y - visible.y) / visible.height) * down));
    const { texture } = this.getSpriteFrame();
    const recipe = [across, down, xs, ys, rgb, texture.$revision, context.imageSmoothingEnabled].join();
    const kept = this.$assembly;
    if (kept?.recipe === recipe && kept.slices === this.$slices && !texture.live) return kept.canvas;

    // Setting the size also clears it.
    const canvas = Object.assign(kept?.canvas ?? createCanvas(1, 1), { width: across, height: down });
    const target = canvas.getContext('2d')!;
    target.imageSmoothingEnabled = context.imageSmoothingEnabled;
    this.$drawSlices(target, brush, xs, ys);
    this.$assembly = { canvas, slices: this.$slices, recipe };
    return canvas;
  }

  /** @internal */
  private $edges({ width, height }: Size): [columns: number[], rows: number[]] {
    const { left, right, top, bottom } = this.insets;
    return [edgesAlong(width, left, right), edgesAlong(height, top, bottom)];
  }

  /** @internal `xs` and `ys` are whole pixels, so that neighbours meet exactly. */
  private $drawSlices(target: CanvasRenderingContext2D, brush: Brush, xs: number[], ys: number[]): void {
    for (const { column, row, cutout } of this.$slices) {
      const width = xs[column + 1]! - xs[column]!;
      const height = ys[row + 1]! - ys[row]!;
      if (width <= 0 || height <= 0) continue;
      target.drawImage(brush.tinted(cutout.picture()), xs[column]!, ys[row]!, width, height);
    }
  }
}

function pixelsFor(length: number): number {
  return Math.min(Math.max(Math.round(length), 1), LONGEST_ASSEMBLY_SIDE);
}

function edgesAlong(length: number, first: number, last: number): number[] {
  if (first + last < length) return [0, first, length - last, length];
  const meeting = (length * first) / (first + last);
  return [0, meeting, meeting, length];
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
      if (area.width && area.height) slices.push({ column, row, cutout: cutoutOf(frame, area) });
    }
  }
  return slices;
}
