import { notNegative, positive, reject, type Subject } from '../checks.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { checkKeys } from '../option-keys.js';
import { resolveLineStyle, type LineStyle } from './line-style.js';

/** Lengths are in the label's own units. */
export interface LabelStyle {
  /** 24 by default. */
  fontSize?: number;
  /** One family, or several with commas between. `sans-serif` by default. */
  fontFamily?: string;
  /** `normal`, the default, `bold`, or a number from 1 to 1000. */
  fontWeight?: 'normal' | 'bold' | number;
  /** `normal` by default. */
  fontStyle?: 'normal' | 'italic';
  /** White by default. The node's own colour multiplies it. */
  color?: ColorValue;
  /** How lines of different widths line up: by default, on the side where they start. The anchor places the whole. */
  align?: 'left' | 'center' | 'right';
  /** Which way each paragraph runs. With `auto`, the default, its first letter decides. */
  direction?: 'auto' | 'ltr' | 'rtl';
  /** Lines wrap to stay within this. No limit by default. */
  maxWidth?: number;
  /** From one baseline to the next, as a length. By default 1.25 times the largest `fontSize` in the line. */
  lineHeight?: number;
  /** A border that reaches `width` outside the letters. It is not part of the content size. */
  outline?: { color: ColorValue; width: number } | null;
}

/** A checked style with its defaults filled in. */
export interface TextStyle extends LineStyle {
  /** As the canvas takes it. */
  readonly font: string;
  readonly fontSize: number;
  readonly direction: NonNullable<LabelStyle['direction']>;
  /** Whether `lineHeight` was given, and so holds for lines of any size. */
  readonly hasFixedLines: boolean;
  readonly fill: Pigment;
  readonly outline: Pigment | undefined;
  readonly outlineWidth: number;
}

/** In ems. */
export const USUAL_LINE_HEIGHT = 1.25;

const STYLE_KEYS: (keyof LabelStyle)[] = [
  'fontSize',
  'fontFamily',
  'fontWeight',
  'fontStyle',
  'color',
  'align',
  'direction',
  'maxWidth',
  'lineHeight',
  'outline',
];
const FAMILY = /"[^"]*"|'[^']*'|[^,\s][^,]*/g;
const GENERIC_FAMILY =
  /^(serif|sans-serif|monospace|cursive|fantasy|math|emoji|system-ui|ui-[a-z-]+|-apple-system)$/i;

export function resolveStyle(subject: Subject, style: LabelStyle): TextStyle {
  checkKeys(subject, 'the style', style, STYLE_KEYS);
  const { fontSize = 24, color = '#fff', direction = 'auto', outline } = style;
  if (!['auto', 'ltr', 'rtl'].includes(direction))
    reject(subject, 'direction', '"auto", "ltr" or "rtl"', direction);
  if (outline != null) checkKeys(subject, 'outline', outline, ['color', 'width']);
  const outlineWidth = outline ? notNegative(subject, 'outline.width', outline.width) : 0;
  return {
    font: fontOf(subject, style, positive(subject, 'fontSize', fontSize)),
    fontSize,
    direction,
    hasFixedLines: style.lineHeight !== undefined,
    fill: new Pigment(subject, 'color', color),
    ...resolveLineStyle(subject, style, fontSize * USUAL_LINE_HEIGHT),
    outline: outlineWidth ? new Pigment(subject, 'outline.color', outline!.color) : undefined,
    outlineWidth,
  };
}

/** A canvas ignores a font that it cannot parse, such as `Press Start 2P` without quotes, so names are quoted here. */
export function fontOf(subject: Subject, style: LabelStyle, size: number): string {
  const { fontFamily = 'sans-serif', fontWeight = 'normal', fontStyle = 'normal' } = style;
  const families = typeof fontFamily === 'string' && fontFamily.match(FAMILY);
  if (!families) reject(subject, 'fontFamily', "a font's name", fontFamily);
  const isNumber = typeof fontWeight === 'number' && fontWeight >= 1 && fontWeight <= 1000;
  if (!isNumber && fontWeight !== 'normal' && fontWeight !== 'bold') {
    reject(subject, 'fontWeight', '"normal", "bold" or a number from 1 to 1000', fontWeight);
  }
  if (fontStyle !== 'normal' && fontStyle !== 'italic')
    reject(subject, 'fontStyle', '"normal" or "italic"', fontStyle);
  const names = families
    .map((family) => family.trim())
    .map((family) =>
      GENERIC_FAMILY.test(family) ? family : JSON.stringify(family.replace(/^["']|["']$/g, '')),
    );
  const variant = [fontStyle, fontWeight].filter((word) => word !== 'normal');
  return [...variant, `${size}px`, names.join(', ')].join(' ');
}
