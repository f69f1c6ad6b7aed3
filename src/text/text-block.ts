import type { Rect } from '../geometry.js';
import type { Pen, Vector } from '../draw/content.js';
import type { Placement } from '../draw/placement.js';
import { union } from '../draw/contours.js';
import { scratchContext } from '../draw/scratch.js';
import { breakLines } from './line-breaks.js';
import type { TextStyle } from './text-style.js';
import { currentFont } from './web-fonts.js';

/** In ems. Glyphs are measured at one size and drawn at any, and hinting moves their edges. */
const INK_MARGIN = 0.15;

type Metrics = Pick<TextMetrics, 'width'> & Partial<TextMetrics>;

interface Line {
  readonly text: string;
  /** The start of the baseline, from the block's bottom left. */
  readonly x: number;
  readonly y: number;
}

/** Text that has been laid out. It never changes. */
export class TextBlock implements Vector {
  readonly kind = 'vector';
  readonly live = false;
  readonly boxy = true;
  readonly style: TextStyle;
  readonly lines: readonly Line[];
  readonly width: number;
  readonly height: number;
  /** Around all that it paints. Null if that is nothing. */
  readonly ink: Rect | null;
  private readonly font: string;

  constructor(text: string, style: TextStyle) {
    const { fontSize, lineHeight } = style;
    this.font = currentFont(style.font);
    const measure = measurerFor(this.font, fontSize);
    const texts = text ? breakLines(text, style.maxWidth, (line) => measure(line).width) : [];
    const metrics = texts.map(measure);
    // Taken from a fixed letter, so that the baseline stays put whatever the text is.
    const { fontBoundingBoxAscent = fontSize * 0.9, fontBoundingBoxDescent = fontSize * 0.2 } = measure('x');
    const baseline = (lineHeight - fontBoundingBoxAscent + fontBoundingBoxDescent) / 2;

    this.style = style;
    this.width = metrics.reduce((widest, { width }) => Math.max(widest, width), 0);
    this.height = texts.length * lineHeight;
    this.lines = texts.map((line, i) => ({
      text: line,
      x: (this.width - metrics[i]!.width) * style.indent,
      y: (texts.length - 1 - i) * lineHeight + baseline,
    }));
    this.ink = this.lines.reduce<Rect | null>(
      (ink, line, i) => union(ink, inkOf(line, metrics[i]!, style)),
      null,
    );
  }

  paint(context: Pen, { color }: Placement): void {
    const { fill, outline, outlineWidth } = this.style;
    context.scale(1, -1);
    context.font = this.font;
    context.textAlign = 'left';
    // All outlines go first, so that none covers the line above.
    if (outline) {
      context.strokeStyle = outline.tinted(color);
      context.lineWidth = outlineWidth * 2;
      context.lineJoin = 'round';
      for (const { text, x, y } of this.lines) context.strokeText(text, x, -y);
    }
    context.fillStyle = fill.tinted(color);
    for (const { text, x, y } of this.lines) context.fillText(text, x, -y);
  }
}

function measurerFor(font: string, fontSize: number): (text: string) => Metrics {
  const context = scratchContext();
  if (!context) return (text) => ({ width: estimateEms(text) * fontSize });
  context.font = font;
  return (text) => context.measureText(text);
}

/** With no canvas to ask: an em for each CJK character or emoji, none for marks and joiners, and 0.55 for the rest. */
function estimateEms(text: string): number {
  const visible = text.replace(/\u200d.|[\p{M}\p{Cf}\p{Emoji_Modifier}]/gu, '');
  const wide = visible.match(/[\u2e80-\ud7a3\uff01-\uff60\p{sc=Han}\p{Emoji_Presentation}]/gu)?.length ?? 0;
  return wide + ([...visible].length - wide) * 0.55;
}

/** Never less than a usual line's box, since some canvases leave fallback fonts out of the glyphs' bounds. */
function inkOf({ x, y }: Line, metrics: Metrics, { fontSize, outlineWidth }: TextStyle): Rect {
  const margin = outlineWidth + fontSize * INK_MARGIN + 1;
  const left = Math.max(metrics.actualBoundingBoxLeft ?? 0, 0) + margin;
  const right = Math.max(metrics.actualBoundingBoxRight ?? 0, metrics.width) + margin;
  const above = Math.max(metrics.actualBoundingBoxAscent ?? 0, fontSize) + margin;
  const below = Math.max(metrics.actualBoundingBoxDescent ?? 0, fontSize / 4) + margin;
  return { x: x - left, y: y - below, width: left + right, height: above + below };
}
