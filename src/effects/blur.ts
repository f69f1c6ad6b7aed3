// A Gaussian blur. The picture is halved until the blur is a few pixels wide, so a wider one costs no more.
import { HALVE, LONGEST_SMEAR, SMEAR, STRETCH, WEIGHTS } from '../../assembly/effects/layout.js';
import { BaseFilter } from './filter.js';
import type { Plan } from './plan.js';

/** In deviations. What lies further out is under half of one level in 255. */
export const BLUR_REACH = 3;
// In pixels: a picture is halved at this deviation, and again for as long as it is still that many of the small copy's.
// Any sooner would show the copy's grid. The first halving saves the most, and shows the least.
const FIRST_HALVED_AT = 2.5;
const HALVED_AGAIN_AT = 3.5;
/** In pixels. Past this deviation, a subtree is drawn with fewer pixels in the first place. */
const SOFT_DEVIATION = 32;
/** In a value's place: the deviation, and then an offset's x and y, if the filter has one. */
export const DEVIATION = 0;
export const OFFSET = 1;

// For each axis: the deviation in pixels, and how many of those one pixel of the small copy stands for.
const deviations = /* @__PURE__ */ new Float64Array(2);
const coarseness = /* @__PURE__ */ new Float64Array(2);
const bell = /* @__PURE__ */ new Float64Array(LONGEST_SMEAR + 1);

/** What {@link blur} makes. */
export class BlurFilter extends BaseFilter {
  /** @internal */
  constructor(deviation: number) {
    super('blur', OFFSET + 2);
    this.deviation = deviation;
  }

  /** The standard deviation, in the node's units, from 0 to 1,024. The blur reaches three times as far. */
  get deviation(): number {
    return this.$values[DEVIATION]!;
  }

  set deviation(value: number) {
    this.$setLength(DEVIATION, 'the deviation', value);
  }

  /** @internal */
  get $reach(): number {
    return this.$values[DEVIATION]! * BLUR_REACH;
  }

  /** @internal */
  $plan(plan: Plan): void {
    planBlur(plan, this.$values);
    plan.isSoft ||= Math.min(deviations[0]!, deviations[1]!) > SOFT_DEVIATION;
  }
}

/** A Gaussian blur, as CSS's `blur()`. The standard deviation is in the node's units, from 0 to 1,024. */
export function blur(deviation: number): BlurFilter {
  return new BlurFilter(deviation);
}

/** Blurs and moves the last step's picture. */
export function planBlur(plan: Plan, values: Float64Array): void {
  for (let axis = 0; axis < 2; axis++) {
    deviations[axis] = values[DEVIATION]! * plan.density[axis]!;
    coarseness[axis] = 1;
  }
  while (halves(0) || halves(1)) {
    const { scale } = plan.add(HALVE);
    for (let axis = 0; axis < 2; axis++) if (halves(axis)) coarseness[axis]! *= scale[axis] = 2;
  }
  planSmear(plan, 0);
  planSmear(plan, 1);

  const { a, b, c, d } = plan.toPixels;
  const x = values[OFFSET]!;
  const y = values[OFFSET + 1]!;
  if (!x && !y && coarseness[0] === 1 && coarseness[1] === 1) return;
  const { scale, shift, reach } = plan.add(STRETCH);
  shift[0] = -(a * x + c * y) / coarseness[0]!;
  shift[1] = -(b * x + d * y) / coarseness[1]!;
  for (let axis = 0; axis < 2; axis++) {
    scale[axis] = 1 / coarseness[axis]!;
    reach[axis] = 0.5;
  }
}

function halves(axis: number): boolean {
  return (
    deviations[axis]! >= (coarseness[axis] === 1 ? FIRST_HALVED_AT : HALVED_AGAIN_AT * coarseness[axis]!)
  );
}

function planSmear(plan: Plan, axis: number): void {
  // Halving and stretching blur too, by a variance of a quarter of a small pixel.
  const variance = (deviations[axis]! / coarseness[axis]!) ** 2 - (coarseness[axis]! > 1 ? 0.25 : 0);
  let total = 0;
  for (let i = 0; i <= LONGEST_SMEAR; i++) total += bell[i] = i ? 2 * Math.exp((-i * i) / (2 * variance)) : 1;
  if (Math.round(256 / total) === 256) return;

  // The running sum is what is rounded, so that errors do not add up and the weights come to exactly 256.
  const { values, reach } = plan.add(SMEAR, WEIGHTS + LONGEST_SMEAR + 1);
  for (let i = 0, sum = 0, given = 0; given < 256 && i <= LONGEST_SMEAR; i++) {
    sum += bell[i]!;
    given += values[WEIGHTS + i] = Math.round((256 * sum) / total) - given;
    reach[axis] = i;
  }
}
