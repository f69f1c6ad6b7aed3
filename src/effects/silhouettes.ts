// Filters that put a picture's silhouette behind it, in one colour: blurred, moved or grown.
import { INK, RADII, SPREAD, STRENGTH, UNDERLAY } from '../../assembly/effects/layout.js';
import { finite, reject } from '../checks.js';
import type { ColorValue } from '../draw/pigment.js';
import { clamp, union, type Color, type Rect } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { channelsOf, packColor, unpack } from '../scene/colors.js';
import { BLUR_REACH, DEVIATION, OFFSET, planBlur } from './blur.js';
import { BaseFilter, LONGEST_LENGTH } from './filter.js';
import { RING, RING_POINTS, type Plan } from './plan.js';

// The places of values, after those that blur.ts names. An outline has its width for a deviation.
const WIDTH = DEVIATION;
const RGB = 3;
const OPACITY = 4;
const GAIN = 5;

/** In the node's units. */
const WIDEST_OUTLINE = 64;
const STRONGEST_GLOW = 16;
/** In pixels. For a wider outline, the subtree is drawn with fewer pixels. */
const WIDEST_SPREAD = 128;
/** In pixels. A shader reads every pixel in the ellipse, so past this it goes on in rings. */
const WIDEST_GPU_SPREAD = 4;
/** In pixels: how far an outline may dip between the points of a ring. */
const RIPPLE = 0.15;

/** For {@link dropShadow}. Lengths are in the node's units. */
export interface DropShadowOptions {
  /** How far right. 0 by default. */
  x?: number;
  /** How far up, so a shadow that falls down the screen has a negative one. 0 by default. */
  y?: number;
  /** The standard deviation. 0 by default. */
  blur?: number;
  /** Black by default. */
  color?: ColorValue;
}

/** For {@link glow}. */
export interface GlowOptions {
  /** The standard deviation, in the node's units. 4 by default. */
  blur?: number;
  /** White by default. */
  color?: ColorValue;
  /** What the blurred silhouette's opacity is multiplied by, up to 16. The default of 2 is solid at a straight edge. */
  strength?: number;
}

/** For {@link outline}. */
export interface OutlineOptions {
  /** In the node's units, up to 64. 1 by default. */
  width?: number;
  /** Black by default. */
  color?: ColorValue;
}

abstract class SilhouetteFilter extends BaseFilter {
  /** @internal */
  constructor(kind: string, color: ColorValue) {
    super(kind, GAIN + 1);
    this.$values[GAIN] = 1;
    this.color = color;
  }

  /** It takes a CSS colour too, and always reads as channels from 0 to 255. */
  get color(): Color & { a: number } {
    return { ...unpack(this.$values[RGB]!), a: this.$values[OPACITY]! };
  }

  set color(value: ColorValue) {
    const rgb = packColor(this.kind, value);
    const { a = 255 } = channelsOf(this.kind, value);
    this.$set(OPACITY, clamp(finite(this.kind, 'the opacity', a), 0, 255));
    this.$set(RGB, rgb);
  }

  /** @internal */
  $plan(plan: Plan): void {
    const { $values: own } = this;
    const picture = plan.last;
    if (!own[OPACITY] || !this.$planSilhouette(plan)) return;
    const { values } = plan.add(UNDERLAY, STRENGTH + 4, picture);
    for (let i = 0; i < 3; i++) values[INK + i] = (((own[RGB]! >> (i * 8)) & 255) * own[OPACITY]!) / 255 ** 2;
    values[INK + 3] = own[OPACITY]! / 255;
    values[STRENGTH] = own[GAIN]!;
  }

  /** @internal False if there is none. */
  abstract $planSilhouette(plan: Plan): boolean;
}

abstract class BlurredSilhouette extends SilhouetteFilter {
  /** The standard deviation, in the node's units, from 0 to 1,024. */
  get blur(): number {
    return this.$values[DEVIATION]!;
  }

  set blur(value: number) {
    this.$setLength(DEVIATION, 'blur', value);
  }

  /** @internal */
  get $reach(): number {
    const { $values: values } = this;
    // The stronger it is, the more of the blur's faint edge shows.
    const fringe = values[DEVIATION]! * (BLUR_REACH + (values[GAIN]! > 2 ? 1 : 0));
    return fringe + Math.max(Math.abs(values[OFFSET]!), Math.abs(values[OFFSET + 1]!));
  }

  /** @internal */
  $planSilhouette(plan: Plan): boolean {
    planBlur(plan, this.$values);
    return true;
  }
}

/** What {@link dropShadow} makes. */
export class DropShadowFilter extends BlurredSilhouette {
  /** How far right, in the node's units, up to 1,024 either way. */
  get x(): number {
    return this.$values[OFFSET]!;
  }

  set x(value: number) {
    this.$set(OFFSET, checkOffset('x', value));
  }

  /** How far up. */
  get y(): number {
    return this.$values[OFFSET + 1]!;
  }

  set y(value: number) {
    this.$set(OFFSET + 1, checkOffset('y', value));
  }

  /** @internal */
  override $around(box: Rect): Rect {
    const fringe = this.blur * BLUR_REACH;
    const [x, y] = [box.x + this.x - fringe, box.y + this.y - fringe];
    return union(box, { x, y, width: box.width + 2 * fringe, height: box.height + 2 * fringe });
  }
}

/** What {@link glow} makes. */
export class GlowFilter extends BlurredSilhouette {
  /** What the blurred silhouette's opacity is multiplied by, from 0 to 16. */
  get strength(): number {
    return this.$values[GAIN]!;
  }

  set strength(value: number) {
    this.$setLength(GAIN, 'strength', value, STRONGEST_GLOW);
  }
}

/** What {@link outline} makes. */
export class OutlineFilter extends SilhouetteFilter {
  /** In the node's units, from 0 to 64. */
  get width(): number {
    return this.$values[WIDTH]!;
  }

  set width(value: number) {
    this.$setLength(WIDTH, 'width', value, WIDEST_OUTLINE);
  }

  /** @internal */
  get $reach(): number {
    return this.$values[WIDTH]!;
  }

  /** @internal */
  $planSilhouette(plan: Plan): boolean {
    const { density } = plan;
    const width = this.$values[WIDTH]!;
    const widest = width * Math.max(density[0]!, density[1]!);
    if (width * Math.min(density[0]!, density[1]!) < 1e-3) return false;
    plan.isSoft = false;
    plan.isTooFine ||= widest > WIDEST_SPREAD;
    // An ellipse that has been grown by a ring no larger than itself is still a whole one.
    for (let done = 0, part = 0; done < widest && !plan.isTooFine; done += part) {
      part = Math.min(widest - done, done || (plan.gpu ? WIDEST_GPU_SPREAD : widest));
      const { values, reach } = plan.add(done ? RING : SPREAD, RADII + 4);
      for (let axis = 0; axis < 2; axis++) {
        values[RADII + axis] = (width * density[axis]! * part) / widest;
        reach[axis] = Math.ceil(values[RADII + axis]!);
      }
      if (done)
        values[RING_POINTS] = 4 * Math.ceil(Math.sqrt((part * (done + part)) / done / RIPPLE) * 0.56 + 1);
    }
    return true;
  }
}

/** The picture's silhouette behind it, blurred and moved, as CSS's `drop-shadow()`. Unlike there, y points up. */
export function dropShadow(options: DropShadowOptions = {}): DropShadowFilter {
  checkKeys('dropShadow', 'the options', options, ['x', 'y', 'blur', 'color']);
  const { x = 0, y = 0, blur = 0, color = '#000' } = options;
  return Object.assign(new DropShadowFilter('dropShadow', color), { x, y, blur });
}

/** A halo: the picture's silhouette behind it, blurred and made stronger. */
export function glow(options: GlowOptions = {}): GlowFilter {
  checkKeys('glow', 'the options', options, ['blur', 'color', 'strength']);
  const { blur = 4, color = '#fff', strength = 2 } = options;
  return Object.assign(new GlowFilter('glow', color), { blur, strength });
}

/** A line around all that is painted, with round corners. It is as opaque as what it runs along. */
export function outline(options: OutlineOptions = {}): OutlineFilter {
  checkKeys('outline', 'the options', options, ['width', 'color']);
  const { width = 1, color = '#000' } = options;
  return Object.assign(new OutlineFilter('outline', color), { width });
}

function checkOffset(what: string, value: number): number {
  if (Math.abs(finite('dropShadow', what, value)) > LONGEST_LENGTH)
    reject('dropShadow', what, `from -${LONGEST_LENGTH} to ${LONGEST_LENGTH}`, value, 'INVALID_NUMBER');
  return value;
}
