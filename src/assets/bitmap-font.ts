import { reject } from '../checks.js';
import type { FontData, GlyphData } from './formats/bmfont-records.js';
import { failLoad, naming } from './load-errors.js';
import { Picture } from '../draw/picture.js';
import { isImage, loadDirectly, type SheetOptions, type Source } from './read.js';
import { imageFor, onlyImageFor } from './sheet-images.js';
import type { Texture } from './texture.js';

/** Typed as a control, or joined to its neighbour, so that nothing is amiss if a font lacks it. */
const INVISIBLE = /^[\p{Cc}\p{Default_Ignorable_Code_Point}]$/u;
const STAND_IN_IDS = [-1, 0xfffd, 0x3f];
const SPACE = 0x20;
const CODE_POINTS = 0x110000;

/** Glyphs that were drawn in advance, for a {@link BitmapLabel}. Get one from {@link loadBitmapFont}. */
export class BitmapFont {
  /** The typeface's name, as the file gives it. */
  readonly name: string;
  /** The `fontSize` at which one pixel of its images is one unit. */
  readonly size: number;
  /** From one line to the next, at that size. */
  readonly lineHeight: number;
  /** The images, one for each page. */
  readonly textures: readonly Texture[];

  private readonly glyphs = new Map<number, GlyphData>();
  private readonly kernings = new Map<number, number>();
  private readonly pictures = new Map<GlyphData, Picture>();
  private readonly space: GlyphData;
  private readonly standIn: GlyphData;

  /** @internal */
  constructor(data: FontData, textures: Texture[]) {
    this.name = data.face;
    this.size = data.size;
    this.lineHeight = data.lineHeight;
    this.textures = Object.freeze(textures);
    for (const glyph of data.glyphs) this.glyphs.set(glyph.id, glyph);
    for (const { first, second, amount } of data.kernings) this.kernings.set(pairKey(first, second), amount);
    this.space = this.glyphs.get(SPACE) ?? blankSpace(Math.ceil(data.size / 4));
    this.standIn = STAND_IN_IDS.map((id) => this.glyphs.get(id)).find((glyph) => glyph?.width) ?? this.space;
  }

  /** The characters of `text` that a label would show a stand-in for, each once. Use it to check translations. */
  getMissingCharacters(text: string): string[] {
    if (typeof text !== 'string') reject('BitmapFont.getMissingCharacters', 'the text', 'a string', text);
    return [...new Set(this.spell(text))].filter(
      (character) => !this.own(character) && character.trim() && !INVISIBLE.test(character),
    );
  }

  /** @internal The glyphs that show one line. */
  $glyphsOf(line: string): GlyphData[] {
    const glyphs: GlyphData[] = [];
    for (const character of this.spell(line)) {
      const glyph = this.own(character) ?? this.substitute(character);
      if (glyph) glyphs.push(glyph);
    }
    return glyphs;
  }

  /** @internal */
  $kerning(first: GlyphData, second: GlyphData): number {
    return this.kernings.get(pairKey(first.id, second.id)) ?? 0;
  }

  /** @internal Made on first use, since a game shows few of a large font's glyphs. */
  $pictureOf(glyph: GlyphData): Picture {
    let picture = this.pictures.get(glyph);
    if (!picture) this.pictures.set(glyph, (picture = new Picture(this.textures[glyph.page]!, glyph)));
    return picture;
  }

  private own(character: string): GlyphData | undefined {
    return this.glyphs.get(character.codePointAt(0)!);
  }

  /** Joins a letter and its accents into one character, unless the font has them apart. */
  private spell(text: string): string {
    return text.replace(/\P{M}\p{M}+/gu, (parts) =>
      [...parts].every((part) => this.own(part)) ? parts : parts.normalize(),
    );
  }

  private substitute(character: string): GlyphData | undefined {
    if (character !== '\t' && INVISIBLE.test(character)) return undefined;
    return character.trim() ? this.standIn : this.space;
  }
}

/**
 * Loads a BMFont file (text, XML, binary or JSON, told by its content) and its page images. Rejects with LOAD_FAILED,
 * INVALID_FILE or ABORTED, naming the URL.
 */
export function loadBitmapFont(url: string | URL, options: SheetOptions = {}): Promise<BitmapFont> {
  return loadDirectly('loadBitmapFont', url, options, readBitmapFont);
}

/** @internal */
export async function readBitmapFont(
  source: Source,
  url: string | URL,
  options: SheetOptions = {},
): Promise<BitmapFont> {
  const [bytes, { parseBitmapFont, checkGlyphsFit }] = await Promise.all([
    source.bytes(url),
    naming(url, () => import('./formats/bmfont.js')),
  ]);
  const data = await naming(url, () => parseBitmapFont(bytes));
  if (data.pages.length > 1 && isImage(options.image)) {
    failLoad(
      url,
      `it has ${data.pages.length} pages, so \`image\` must be an object or a function that gives each by name.`,
    );
  }
  const textures = await Promise.all(
    data.pages.map((name) =>
      data.pages.length > 1
        ? imageFor(source, url, name, options)
        : onlyImageFor(source, url, name, options, data.pageSize),
    ),
  );
  await naming(url, () => checkGlyphsFit(data, textures));
  return new BitmapFont(data, textures);
}

function pairKey(first: number, second: number): number {
  return first * (CODE_POINTS + 1) + second;
}

function blankSpace(xadvance: number): GlyphData {
  return { id: SPACE, x: 0, y: 0, width: 0, height: 0, xoffset: 0, yoffset: 0, xadvance, page: 0 };
}
