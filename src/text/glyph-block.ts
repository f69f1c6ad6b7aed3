import type { BitmapFont } from '../assets/bitmap-font.js';
import type { GlyphData } from '../assets/formats/bmfont-records.js';
import { copyBox, newBox } from '../draw/boxes.js';
import type { Quads, QuadWriter } from '../draw/content.js';
import { isSmoothed, type Picture, type PixelSource } from '../draw/picture.js';
import type { Placement } from '../draw/placement.js';
import { snapStart } from '../draw/snap.js';
import { union, type Rect } from '../geometry.js';
import { QUADS } from '../paint/kinds.js';
import { Block } from './block.js';
import { Layout, type Line, type Typesetter } from './layout.js';
import type { LineStyle } from './line-style.js';

const box = /* @__PURE__ */ newBox();

/** A checked style with its defaults filled in. Lengths are in the label's units. */
export interface GlyphStyle extends LineStyle {
  readonly font: BitmapFont;
  /** Units per pixel of the font's images. */
  readonly scale: number;
  readonly letterSpacing: number;
}

/** A glyph's picture, and its box from its line's bottom left. */
interface Glyph extends Rect {
  readonly picture: Picture;
}

interface GlyphLine extends Line {
  readonly glyphs: readonly Glyph[];
}

/** Text that has been laid out in a bitmap font, which has one look. Its ink is exactly around the glyphs. */
export class GlyphBlock extends Block<null, GlyphLine> implements Quads {
  readonly kind = QUADS;
  readonly boxy = true;
  readonly seamless = false;
  readonly style: GlyphStyle;

  constructor(text: string, style: GlyphStyle, last?: GlyphBlock) {
    const runs = [{ start: 0, end: text.length, key: '', look: null }];
    super(
      new Layout(text, runs, style, typesetterFor(style), last?.style === style ? last.layout : undefined),
    );
    this.style = style;
  }

  get textures(): readonly PixelSource[] {
    return this.style.font.textures;
  }

  write(out: QuadWriter, at: Placement): void {
    // Snapped glyphs start from a whole pixel, so that the gaps between them stay the same as the label moves.
    const snapped = at.upright && !isSmoothed(this.textures[0]!, at.pixelArt);
    const shiftX = snapped ? (snapStart(at.tx) - at.tx) / at.a : 0;
    const shiftY = snapped ? (snapStart(at.ty) - at.ty) / at.d : 0;
    const { view } = at;
    const end = this.rowAfter(view);
    for (let row = this.firstRowIn(view); row < end; row++) {
      const { x, y } = this.layout.rows[row];
      for (const glyph of this.lineOf(row).glyphs) {
        copyBox(box, glyph);
        box.x += x + shiftX;
        box.y += y + shiftY;
        out.add(glyph.picture, box);
      }
    }
  }

  protected override cut(line: GlyphLine, end: number): GlyphLine {
    return setLine(line.text.slice(0, end - line.start), line.start, this.style);
  }
}

function typesetterFor(style: GlyphStyle): Typesetter<null, GlyphLine> {
  return {
    isRightToLeft: () => false,
    measure: ({ text }, start, end) => runPen(text.slice(start, end), style),
    set: ({ text }, { start, end }) => setLine(text.slice(start, end), start, style),
  };
}

function setLine(text: string, start: number, style: GlyphStyle): GlyphLine {
  const { font, scale, lineHeight: height } = style;
  // As in a Label, spare line height is shared above and below.
  const top = (height + font.lineHeight * scale) / 2;
  const glyphs: Glyph[] = [];
  const width = runPen(text, style, (glyph, pen) => {
    if (!glyph.width || !glyph.height) return;
    glyphs.push({
      picture: font.$pictureOf(glyph),
      x: pen + glyph.xoffset * scale,
      y: top - (glyph.yoffset + glyph.height) * scale,
      width: glyph.width * scale,
      height: glyph.height * scale,
    });
  });
  const ink = glyphs.reduce<Rect | null>(union, null);
  return { start, end: start + text.length, text, width, height, ink, glyphs };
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
