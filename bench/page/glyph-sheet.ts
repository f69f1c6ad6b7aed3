// Paints a bitmap font, so that a peer's text costs it no rasterising and no uploads.

import { paint } from './art.js';

export interface GlyphStyle {
  fontSize: number;
  fontWeight?: string;
  color: string;
  outline?: { color: string; width: number };
}

/** `xml` describes the image in the BMFont format. */
export interface GlyphSheet {
  name: string;
  size: number;
  image: ImageBitmap;
  xml: string;
}

export function paintGlyphSheet(name: string, characters: string, style: GlyphStyle): GlyphSheet {
  const { fontSize, fontWeight = 'normal', color, outline } = style;
  const margin = 1 + (outline?.width ?? 0);
  const lineHeight = Math.round(1.25 * fontSize);
  const height = lineHeight + 2 * margin;
  const glyphs: string[] = [];
  const image = paint(characters.length * height, height, (pen) => {
    pen.font = `${fontWeight} ${fontSize}px sans-serif`;
    pen.fillStyle = color;
    pen.strokeStyle = outline?.color ?? color;
    pen.lineWidth = 2 * (outline?.width ?? 0);
    pen.lineJoin = 'round';
    for (const [i, character] of [...characters].entries()) {
      const metrics = pen.measureText(character);
      const baseline = (height + metrics.fontBoundingBoxAscent - metrics.fontBoundingBoxDescent) / 2;
      if (outline) pen.strokeText(character, i * height + margin, baseline);
      pen.fillText(character, i * height + margin, baseline);
      const advance = Math.round(metrics.width);
      glyphs.push(
        `<char id="${character.charCodeAt(0)}" x="${i * height}" y="0" width="${advance + 2 * margin}" height="${height}"` +
          ` xoffset="${-margin}" yoffset="${-margin}" xadvance="${advance}" page="0"/>`,
      );
    }
  });
  // Given a size less than the line's height, PixiJS would shift the letters down.
  const xml =
    `<font><info face="${name}" size="${lineHeight}"/><common lineHeight="${lineHeight}" base="${lineHeight}"/>` +
    `<pages><page id="0" file="${name}.png"/></pages><chars>${glyphs.join('')}</chars></font>`;
  return { name, size: lineHeight, image, xml };
}
