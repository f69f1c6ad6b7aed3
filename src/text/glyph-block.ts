import type { BitmapFont } from '../assets/bitmap-font.js';
import type { GlyphData } from '../assets/formats/bmfont-records.js';
import type { Picture } from '../draw/picture.js';
import type { Rect } from '../geometry.js';
import type { Painter, Tint } from '../scene/paint.js';
import { union } from '../draw/contours.js';
import { breakLines } from './line-breaks.js';
import type { LineStyle } from './line-style.js';

const WHITE = 0xffffff;

/** A checked style with its defaults filled in. Lengths are in the label's units. */
export interface GlyphStyle extends LineStyle {
  readonly font: BitmapFont;
  /** Units per pixel of the font's images. */
  readonly scale: number;
  readonly letterSpacing: number;
}

/** A glyph's picture, and its box from the block's bottom left. */
interface Placement extends Rect {
  readonly picture: Picture;
}

/** Text that has been laid out in a bitmap font. It never changes. */
export class GlyphBlock implements Painter {
  readonly style: GlyphStyle;
  readonly lines: readonly string[];
  readonly width: number;
  readonly height: number;
  /** Exactly around the glyphs' pictures. Null if there are none. */
  readonly ink: Rect | null;
  private readonly placements: Placement[] = [];

  constructor(text: string, style: GlyphStyle) {
    const { font, scale, lineHeight } = style;
    this.style = style;
    this.lines = text ? breakLines(text, style.maxWidth, (line) => runPen(line, style)) : [];
    const widths = this.lines.map((line) => runPen(line, style));
    this.width = widths.reduce((widest, width) => Math.max(widest, width), 0);
    this.height = this.lines.length * lineHeight;
    // As in a Label, spare line height is shared above and below.
    const leading = (lineHeight - font.lineHeight * scale) / 2;
    this.lines.forEach((line, i) => {
      const left = (this.width - widths[i]!) * style.indent;
      const top = this.height - i * lineHeight - leading;
      runPen(line, style, (glyph, pen) => {
        if (!glyph.width || !glyph.height) return;
        this.placements.push({
          picture: font.$pictureOf(glyph),
          x: left + pen + glyph.xoffset * scale,
          y: top - (glyph.yoffset + glyph.height) * scale,
          width: glyph.width * scale,
          height: glyph.height * scale,
        });
      });
    });
    this.ink = this.placements.reduce<Rect | null>(union, null);
  }

  get boxy(): boolean {
    return true;
  }

  get live(): boolean {
    return this.style.font.textures.some((texture) => texture.live);
  }

  paint(context: CanvasRenderingContext2D, color: number, tint: Tint): void {
    const rgb = color & WHITE;
    context.scale(1, -1);
    const grid = context.imageSmoothingEnabled ? undefined : alignToPixels(context);
    for (const { picture, x, y, width, height } of this.placements) {
      const from = rgb === WHITE ? picture : tint(picture, rgb);
      const left = snap(x, grid?.a);
      const top = snap(-y - height, grid?.d);
      const across = snap(x + width, grid?.a) - left;
      const down = snap(-y, grid?.d) - top;
      context.drawImage(from.source, from.x, from.y, from.width, from.height, left, top, across, down);
    }
  }
}

/** Takes the pen along a line, and returns the line's width. */
function runPen(line: string, style: GlyphStyle, visit?: (glyph: GlyphData, pen: number) => void): number {
  const { font, scale, letterSpacing } = style;
  let pen = 0;
  let previous: GlyphData | undefined;
  for (const glyph of font.$glyphsOf(line)) {
    if (previous) pen += font.$kerning(previous, glyph) * scale + (glyph.xadvance ? letterSpacing : 0);
    visit?.(glyph, pen);
    pen += glyph.xadvance * scale;
    previous = glyph;
  }
  return pen;
}

/** Moves the origin to a whole device pixel and returns the transform, unless it is turned or skewed. */
function alignToPixels(context: CanvasRenderingContext2D): DOMMatrix | undefined {
  const matrix = context.getTransform();
  if (matrix.b || matrix.c) return undefined;
  context.setTransform(matrix.a, 0, 0, matrix.d, snap(matrix.e, 1), snap(matrix.f, 1));
  return matrix;
}

/** The bias settles the common exact half, which rounding error would send either way. */
function snap(length: number, pixelsPerUnit: number | undefined): number {
  return pixelsPerUnit ? Math.round(length * pixelsPerUnit + 0.01) / pixelsPerUnit : length;
}
