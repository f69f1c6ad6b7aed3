// Makes a font file available to canvas text, in a page, a Worker or Node.
import { invalidFile } from './formats/limits.js';
import { nodeCanvasPackage } from '../platform.js';
import type { LoadOptions } from './read.js';

/** For {@link Loader.webFont}. */
export interface WebFontOptions extends LoadOptions {
  /** Which weight of the family this file is, as in CSS: `700`, `'bold'` or `'100 900'`. Node reads it from the file. */
  weight?: number | string;
  /** Which style of the family this file is. Node reads it from the file. */
  style?: 'normal' | 'italic' | 'oblique';
}

const NOT_A_FONT = 'it is not a font, or is truncated';

/** No event says that a loaded face has been added, so labels are told through this. */
export const fontNotice: { onAdded?: () => void } = {};

/** Decodes the font and adds it. Resolves to a function that removes it. */
export async function installFont(
  family: string,
  bytes: Uint8Array,
  { weight = 'normal', style = 'normal' }: WebFontOptions,
): Promise<() => void> {
  if (typeof FontFace === 'undefined') {
    const { GlobalFonts } = nodeCanvasPackage();
    const key = (bytes.length > 0 && GlobalFonts.register(bytes, family)) || invalidFile(NOT_A_FONT);
    return () => GlobalFonts.remove(key);
  }
  const fonts = fontSet()!;
  const face = new FontFace(family, bytes as Uint8Array<ArrayBuffer>, { weight: `${weight}`, style });
  await face.load().catch((cause: Error) => invalidFile(`${NOT_A_FONT} (${cause.message})`, cause));
  fonts.add(face);
  fontNotice.onAdded?.();
  return () => {
    fonts.delete(face);
    // In a Worker, Firefox goes on using a deleted face until its name changes.
    face.family = 'unloaded';
  };
}

/** The page's fonts, or the Worker's. Node has none. */
export function fontSet(): FontFaceSet | undefined {
  return globalThis.document?.fonts ?? (globalThis as { fonts?: FontFaceSet }).fonts;
}
