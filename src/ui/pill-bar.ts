// The plain look of a bar: a track and a fill, each a pill. A fill is the two ends of a full one with a column from its
// middle stretched between them, so one small picture serves every value, and every bar of that size and colour.
import { NORMAL } from '../draw/blend.js';
import { newBox } from '../draw/boxes.js';
import type { Quads, QuadWriter } from '../draw/content.js';
import { Picture } from '../draw/picture.js';
import type { Placement } from '../draw/placement.js';
import { Texture } from '../assets/texture.js';
import { FRACTION } from '../fraction.js';
import { QUADS } from '../paint/kinds.js';
import { createCanvas } from '../platform.js';
import { sheetOf, type BarSheet } from './bar-sheet.js';

/** In pixels. A taller pill is stretched from one this high. */
const TALLEST = 128;
/** In pixels. A longer pill is always drawn in its three pieces, from a short one. */
const LONGEST = 256;
/** A bar holds on to its own pills, so more kinds than this only lose the sharing. */
const MOST_SHARED = 256;
const DRAWS_TO_SETTLE = 8;

type Writer = Pick<QuadWriter, 'add'>;

interface Pill {
  /** In pixels. */
  readonly length: number;
  readonly height: number;
  readonly whole: Picture;
  readonly left: Picture;
  readonly middle: Picture;
  readonly right: Picture;
}

const pills = /* @__PURE__ */ new Map<string, Pill>();
const box = /* @__PURE__ */ newBox();
/** The left edge of the bar, and the width of a device pixel, in the node's space. */
const grid = { firstEdge: FRACTION, pixel: FRACTION };

export class PillBar implements Quads {
  readonly kind = QUADS;
  readonly boxy = true;
  /** It lies on whole pixels by itself, and a turned one needs no picture of its own. */
  readonly seamless = false;
  readonly textures = [];
  /** How much of the width is filled. */
  share = FRACTION;
  /** CSS colours. A bar may lack either. */
  private readonly trackColor: string | undefined;
  private readonly fillColor: string | undefined;
  private track: Pill | undefined;
  private fill: Pill | undefined;
  private sheet: BarSheet | undefined;
  /** In pixels, as it was last drawn. */
  private length = 0;
  private height = 0;
  private drawsToWait = 0;

  constructor(trackColor: string | undefined, fillColor: string | undefined) {
    this.trackColor = trackColor;
    this.fillColor = fillColor;
  }

  write(out: QuadWriter, at: Placement): void {
    const { a, b, c, d, upright } = at;
    const across = Math.sqrt(a * a + b * b);
    const down = Math.sqrt(c * c + d * d);
    if (!(across * at.width > 0 && down * at.height > 0)) return;
    const length = Math.max(Math.round(across * at.width), 1);
    const height = Math.max(Math.round(down * at.height), 1);
    grid.pixel = upright ? 1 / across : at.width / length;
    grid.firstEdge = upright ? (Math.round(at.tx) - at.tx) / a : 0;
    box.y = upright ? (Math.round(at.ty) - at.ty) / d : 0;
    box.height = upright ? height / down : at.height;
    const isOpaque = at.color >>> 24 === 255;
    const filled = this.share > 0 ? Math.max(Math.round(length * this.share), 1) : 0;
    const state =
      upright && isOpaque && at.blend === NORMAL && this.steadySheet(length, height)?.states[filled];
    if (state) return writePiece(out, state, 0, length);
    // Slanted edges are antialiased, and would show as seams. Where a bar is faded, an overlap would show more.
    this.writePills(out, length, height, filled, !upright && isOpaque ? 1 : 0);
  }

  private writePills(out: Writer, length: number, height: number, filled: number, overlap: number): void {
    if (this.trackColor) {
      this.track = pillOf(this.trackColor, length, height, this.track);
      writePill(out, this.track, length, height, overlap);
    }
    if (this.fillColor && filled) {
      this.fill = pillOf(this.fillColor, length, height, this.fill);
      if (filled < height) {
        // A very short fill is lower too, so as to stay inside the track's round end.
        const cut = box.height * (1 - Math.sqrt(filled / height));
        box.y += cut / 2;
        box.height -= cut;
      }
      writePill(out, this.fill, filled, height, overlap);
    }
  }

  /** A bar that is growing or being zoomed would paint a sheet in each frame, so it must first keep its size. */
  private steadySheet(length: number, height: number): BarSheet | undefined {
    if (length !== this.length || height !== this.height) {
      this.length = length;
      this.height = height;
      this.drawsToWait = DRAWS_TO_SETTLE;
      this.sheet = undefined;
    }
    if (this.drawsToWait && !--this.drawsToWait) this.findSheet(length, height);
    return this.sheet;
  }

  /** The sheet is painted from the same pieces, so a bar looks the same with it as without. */
  private findSheet(length: number, height: number): void {
    const [oldGrid, oldBox] = [{ ...grid }, { ...box }];
    this.sheet = sheetOf(`${this.trackColor} ${this.fillColor}`, length, height, (pen, filled) => {
      const add: Writer['add'] = (from, to) =>
        pen.drawImage(
          from.texture.source as CanvasImageSource,
          from.x,
          from.y,
          from.width,
          from.height,
          to.x,
          to.y,
          to.width,
          to.height,
        );
      Object.assign(grid, { firstEdge: 0, pixel: 1 });
      Object.assign(box, { y: 0, height });
      this.writePills({ add }, length, height, filled, 0);
    });
    Object.assign(grid, oldGrid);
    Object.assign(box, oldBox);
  }
}

/** The numbers are device pixels. A pill that is shorter than it is high has its ends squeezed. */
function writePill(out: Writer, pill: Pill, length: number, height: number, overlap: number): void {
  if (length === pill.length && height === pill.height) return writePiece(out, pill.whole, 0, length);
  const end = Math.min((height + 1) >> 1, length >> 1);
  writePiece(out, pill.left, 0, end);
  writePiece(out, pill.right, length - end, length);
  writePiece(out, pill.middle, Math.max(end - overlap, 0), Math.min(length - end + overlap, length));
}

function writePiece(out: Writer, picture: Picture, from: number, to: number): void {
  box.x = grid.firstEdge + from * grid.pixel;
  box.width = (to - from) * grid.pixel;
  if (to > from) out.add(picture, box);
}

function pillOf(color: string, across: number, down: number, last: Pill | undefined): Pill {
  const height = Math.min(down, TALLEST);
  const shortest = ((height + 1) & ~1) + 1;
  const length = across > LONGEST || down > TALLEST ? shortest : Math.max(across, shortest);
  if (last?.height === height && last.length === length) return last;
  const key = `${length} ${height} ${color}`;
  if (!pills.has(key)) pills.set(key, paintPill(color, length, height));
  if (pills.size > MOST_SHARED) pills.delete(pills.keys().next().value!);
  return pills.get(key)!;
}

function paintPill(color: string, length: number, height: number): Pill {
  const end = (height + 1) >> 1;
  const canvas = createCanvas(length, height);
  // Such a canvas is in main memory, and so outlasts a loss of the GPU.
  const pen = canvas.getContext('2d', { willReadFrequently: true })!;
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(0, 0, length, height, height / 2);
  pen.fill();
  const texture = Texture.from(canvas, { smoothing: true });
  const piece = (x: number, width: number): Picture => new Picture(texture, { x, y: 0, width, height });
  return {
    length,
    height,
    whole: texture.$picture,
    left: piece(0, end),
    middle: piece(end, 1),
    right: piece(length - end, end),
  };
}
