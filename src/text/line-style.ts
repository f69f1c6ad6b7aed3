// The options that place lines, which labels and bitmap labels read alike.
import { positive, reject, type Subject } from '../checks.js';

const ALIGNMENTS = ['left', 'center', 'right'];

/** Checked, with the defaults filled in. */
export interface LineStyle {
  /** The share of a line's spare width that goes on its left. Undefined follows each paragraph's direction. */
  readonly indent: number | undefined;
  readonly maxWidth: number;
  readonly lineHeight: number;
}

export function resolveLineStyle(
  subject: Subject,
  { align, maxWidth = Infinity, lineHeight }: { align?: string; maxWidth?: number; lineHeight?: number },
  usualLineHeight: number,
): LineStyle {
  if (align !== undefined && !ALIGNMENTS.includes(align))
    reject(subject, 'align', '"left", "center" or "right"', align);
  return {
    indent: align === undefined ? undefined : ALIGNMENTS.indexOf(align) / 2,
    maxWidth: maxWidth === Infinity ? maxWidth : positive(subject, 'maxWidth', maxWidth),
    lineHeight: lineHeight === undefined ? usualLineHeight : positive(subject, 'lineHeight', lineHeight),
  };
}
