// A BMFont that was exported without Unicode numbers its glyphs in one of Windows's code pages.
import { show } from '../../checks.js';
import { invalidFile } from './limits.js';

/** By the name in a text file, and the number in a binary one. Null for those that no decoder can map. */
const CHARSETS: [name: string, number: number, encoding: string | null][] = [
  ['ANSI', 0, 'windows-1252'],
  ['MAC', 77, 'macintosh'],
  ['SHIFTJIS', 128, null],
  ['HANGUL', 129, null],
  ['JOHAB', 130, null],
  ['GB2312', 134, null],
  ['CHINESEBIG5', 136, null],
  ['GREEK', 161, 'windows-1253'],
  ['TURKISH', 162, 'windows-1254'],
  ['VIETNAMESE', 163, 'windows-1258'],
  ['HEBREW', 177, 'windows-1255'],
  ['ARABIC', 178, 'windows-1256'],
  ['BALTIC', 186, 'windows-1257'],
  ['RUSSIAN', 204, 'windows-1251'],
  ['THAI', 222, 'windows-874'],
  ['EASTEUROPE', 238, 'windows-1250'],
  ['OEM', 255, null],
];

/** The code point that each id stands for, in a font that says it is not Unicode. */
export function codePointsFor(charset: unknown, ids: number[]): (id: number) => number {
  const [name, , encoding] = CHARSETS.find(([text, number]) => charset === text || charset === number) ?? [];
  // Many exporters write Unicode ids whatever the header says, and an id above one byte shows it.
  if (!name || ids.some((id) => id > 255) || ids.every((id) => id < 128)) return (id) => id;
  if (!encoding)
    invalidFile(`its characters are numbered in the ${show(name)} charset. Export it as Unicode.`);
  const decoder = new TextDecoder(encoding);
  return (id) => (id < 128 || id > 255 ? id : decoder.decode(Uint8Array.of(id)).codePointAt(0)!);
}
