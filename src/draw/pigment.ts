// The colours that text and shapes are given, and how a node's own colour multiplies them.
import { finite, reject, type Subject } from '../checks.js';
import { clamp, type Color } from '../geometry.js';
import { RGB } from './placement.js';
import { scratchContext } from './scratch.js';

/** A CSS colour, or channels from 0 to 255. Alpha is 255 if left out. */
export type ColorValue = string | (Color & { a?: number });

/** White, which changes nothing that it multiplies. */
const NO_TINT = RGB;

/** A checked colour. */
export class Pigment {
  readonly css: string;
  /** Found only once they are needed, since that may read a pixel back. */
  private channels: ArrayLike<number> | undefined;
  private tint = NO_TINT;
  private tintedCss: string;

  constructor(subject: Subject, what: string, value: ColorValue) {
    if (typeof value === 'object' && value !== null) {
      this.channels = [value.r, value.g, value.b, value.a ?? 255].map((channel, i) =>
        clamp(finite(subject, `${what}.${'rgba'[i]}`, channel), 0, 255),
      );
      this.css = multiply(this.channels, NO_TINT);
    } else {
      if (typeof value === 'string') this.channels = plainChannels(value);
      if (typeof value !== 'string' || !(this.channels || isCssColor(value)))
        reject(subject, what, 'a CSS colour or { r, g, b, a }', value);
      this.css = value;
    }
    this.tintedCss = this.css;
  }

  /** Red, green, blue and opacity. Unknown for a CSS colour where there is no canvas to read it. */
  get rgba(): ArrayLike<number> | undefined {
    return (this.channels ??= channelsOf(this.css));
  }

  /** This colour multiplied by another, whose low byte is red, as CSS. */
  tinted(color: number): string {
    const tint = color & RGB;
    if (tint !== this.tint) {
      this.tint = tint;
      const { rgba } = this;
      this.tintedCss = tint === NO_TINT || !rgba ? this.css : multiply(rgba, tint);
    }
    return this.tintedCss;
  }
}

function multiply(channels: ArrayLike<number>, tint: number): string {
  const part = (i: number): number => Math.round((channels[i]! * ((tint >> (i * 8)) & 255)) / 255);
  return `rgba(${part(0)},${part(1)},${part(2)},${(channels[3]! / 255).toFixed(4)})`;
}

/** A canvas ignores a colour that it cannot parse, and keeps the one before. */
function isCssColor(css: string): boolean {
  const context = scratchContext();
  if (!context) return true;
  return ['#010203', '#040506'].some((before) => {
    context.fillStyle = before;
    context.fillStyle = css;
    return context.fillStyle !== before;
  });
}

export function channelsOf(css: string): ArrayLike<number> | undefined {
  const context = scratchContext();
  if (!context) return undefined;
  context.fillStyle = css;
  // A browser hands most colours back in a plain form, which is far quicker than reading a pixel.
  const plain = plainChannels(context.fillStyle);
  if (plain) return plain;
  context.clearRect(0, 0, 1, 1);
  context.fillRect(0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data;
}

/** For hex, and `rgb()` or `rgba()` with whole channels, none of which needs a canvas. */
function plainChannels(css: string): number[] | undefined {
  if (/^#((\p{AHex}{3}){1,2}|(\p{AHex}{4}){1,2})$/u.test(css)) {
    const channels = css.slice(1).match(css.length > 5 ? /../g : /./g)!;
    return [...channels.map((digits) => parseInt(digits.padEnd(2, digits), 16)), 255].slice(0, 4);
  }
  const parts = /^rgba?\((\d+), ?(\d+), ?(\d+)(?:, ?(\d*\.?\d+))?\)$/.exec(css);
  if (!parts) return undefined;
  const [, r, g, b, alpha = 1] = parts;
  return [+r!, +g!, +b!, Math.round(+alpha * 255)].map((channel) => Math.min(channel, 255));
}
