import type { BitmapFont } from '../assets/bitmap-font.js';
import type { GlyphData } from '../assets/formats/bmfont-records.js';
import type { Quads, QuadWriter } from '../draw/content.js';
import { copyBox, newBox, type Placement } from '../draw/placement.js';
import { snapStart } from '../draw/snap.js';
import { isSmoothed, type Picture, type PixelSource } from '../draw/picture.js';
import type { Rect } from '../geometry.js';
import { union } from '../draw/contours.js';
import { breakLines } from './line-breaks.js';
import type { LineStyle } from './line-style.js';

const box = /* @__PURE__ */ newBox();

/** A checked style with its defaults filled in. Lengths are in the label's units. */
export interface GlyphStyle extends LineStyle {
  readonly font: BitmapFont;
  /** Units per pixel of the font's images. */
  readonly scale: number;
  readonly letterSpacing: number;
}

/** A glyph's picture, and its box from the block's bottom left. */
interface Glyph extends Rect {
  readonly picture: Picture;
}

/** Text that has been laid out in a bitmap font. It never changes. */
export class GlyphBlock implements Quads {
  readonly kind = 'quads';
  readonly boxy = true;
  readonly seamless = false;
  readonly style: GlyphStyle;
  readonly lines: readonly string[];
  readonly width: number;
  readonly height: number;
  /** Exactly around the glyphs' pictures. Null if there are none. */
  readonly ink: Rect | null;
  private readonly glyphs: Glyph[] = [];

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
        this.glyphs.push({
          picture: font.$pictureOf(glyph),
          x: left + pen + glyph.xoffset * scale,
          y: top - (glyph.yoffset + glyph.height) * scale,
          width: glyph.width * scale,
          height: glyph.height * scale,
        });
      });
    });
    this.ink = this.glyphs.reduce<Rect | null>(union, null);
  }

  get textures(): readonly PixelSource[] {
    return this.style.font.textures;
  }

  write(out: QuadWriter, at: Placement): void {
    // Snapped glyphs start from a whole pixel, so that the gaps between them stay the same as the label moves.
    const snapped = at.upright && !isSmoothed(this.textures[0]!, at.pixelArt);
    const shiftX = snapped ? (snapStart(at.tx) - at.tx) / at.a : 0;
    const shiftY = snapped ? (snapStart(at.ty) - at.ty) / at.d : 0;
    for (const glyph of this.glyphs) {
      copyBox(box, glyph);
      box.x += shiftX;
      box.y += shiftY;
      out.add(glyph.picture, box);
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
