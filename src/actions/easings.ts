// The usual easings. "In" starts slowly, "out" ends slowly, and "in-out" does both.
import { positive } from '../checks.js';
import { bothWays, cell, easingOf, mirrored, type Curve, type Easing } from './curve.js';

const BACK_OVERSHOOT = 1.70158;
const ELASTIC_PERIOD = 0.3;

function sine(): void {
  cell.t = 1 - Math.cos((cell.t * Math.PI) / 2);
}

function quadratic(): void {
  cell.t *= cell.t;
}

function cubic(): void {
  cell.t *= cell.t * cell.t;
}

function exponential(): void {
  cell.t = Math.exp(10 * Math.LN2 * (cell.t - 1));
}

function circle(): void {
  cell.t = 1 - Math.sqrt(1 - cell.t * cell.t);
}

function back(): void {
  cell.t *= cell.t * ((BACK_OVERSHOOT + 1) * cell.t - BACK_OVERSHOOT);
}

/** Each half of an in-out covers half the distance, so it pulls harder to overshoot by the same tenth. */
function strongBack(): void {
  const overshoot = BACK_OVERSHOOT * 1.525;
  cell.t *= cell.t * ((overshoot + 1) * cell.t - overshoot);
}

function elastic(): void {
  const t = cell.t - 1;
  cell.t = Math.exp(10 * Math.LN2 * t) * Math.cos((2 * Math.PI * t) / ELASTIC_PERIOD);
}

/** Four parabolic arcs, each half as long and a quarter as high as the next. */
function bounce(): void {
  const x = (1 - cell.t) * 2.75;
  const peak = x < 1 ? 0 : x < 2 ? 1.5 : x < 2.5 ? 2.25 : 2.625;
  const radius = x < 1 ? 1 : x < 2 ? 0.5 : x < 2.5 ? 0.25 : 0.125;
  cell.t = radius * radius - (x - peak) * (x - peak);
}

function power(exponent: number): Curve {
  return () => {
    cell.t **= exponent;
  };
}

function easingOut(curve: Curve): Easing {
  return easingOf(mirrored(curve));
}

function easingInOut(curve: Curve): Easing {
  return easingOf(bothWays(curve));
}

/** Makes the easing t^rate. */
export function easeIn(rate: number): Easing {
  return easingOf(power(positive('easeIn', 'the rate', rate)));
}

/** Makes the easing t^(1 / rate), as in cocos. */
export function easeOut(rate: number): Easing {
  return easingOf(power(1 / positive('easeOut', 'the rate', rate)));
}

/** Makes an easing that is `easeIn(rate)` for its first half, and the mirror image for its second. */
export function easeInOut(rate: number): Easing {
  return easingInOut(power(positive('easeInOut', 'the rate', rate)));
}

/** Speeds up gently. */
export const easeSineIn: Easing = /* @__PURE__ */ easingOf(sine);
/** Slows down gently. */
export const easeSineOut: Easing = /* @__PURE__ */ easingOut(sine);
/** {@link easeSineIn}, then {@link easeSineOut}. */
export const easeSineInOut: Easing = /* @__PURE__ */ easingInOut(sine);

/** Speeds up steadily, like a falling stone. */
export const easeQuadraticIn: Easing = /* @__PURE__ */ easingOf(quadratic);
/** Slows down steadily. */
export const easeQuadraticOut: Easing = /* @__PURE__ */ easingOut(quadratic);
/** {@link easeQuadraticIn}, then {@link easeQuadraticOut}. */
export const easeQuadraticInOut: Easing = /* @__PURE__ */ easingInOut(quadratic);

/** Speeds up firmly. */
export const easeCubicIn: Easing = /* @__PURE__ */ easingOf(cubic);
/** Slows down firmly. */
export const easeCubicOut: Easing = /* @__PURE__ */ easingOut(cubic);
/** {@link easeCubicIn}, then {@link easeCubicOut}. */
export const easeCubicInOut: Easing = /* @__PURE__ */ easingInOut(cubic);

/** Creeps, then rushes. */
export const easeExponentialIn: Easing = /* @__PURE__ */ easingOf(exponential);
/** Rushes, then creeps. */
export const easeExponentialOut: Easing = /* @__PURE__ */ easingOut(exponential);
/** {@link easeExponentialIn}, then {@link easeExponentialOut}. */
export const easeExponentialInOut: Easing = /* @__PURE__ */ easingInOut(exponential);

/** Speeds up along a quarter circle. */
export const easeCircleIn: Easing = /* @__PURE__ */ easingOf(circle);
/** Slows down along a quarter circle. */
export const easeCircleOut: Easing = /* @__PURE__ */ easingOut(circle);
/** {@link easeCircleIn}, then {@link easeCircleOut}. */
export const easeCircleInOut: Easing = /* @__PURE__ */ easingInOut(circle);

/** Pulls back by a tenth before it sets off. */
export const easeBackIn: Easing = /* @__PURE__ */ easingOf(back);
/** Overshoots by a tenth, then settles. */
export const easeBackOut: Easing = /* @__PURE__ */ easingOut(back);
/** {@link easeBackIn}, then {@link easeBackOut}. */
export const easeBackInOut: Easing = /* @__PURE__ */ easingInOut(strongBack);

/** Swings ever wider about the start, then lets go. */
export const easeElasticIn: Easing = /* @__PURE__ */ easingOf(elastic);
/** Springs past the end and swings to rest. */
export const easeElasticOut: Easing = /* @__PURE__ */ easingOut(elastic);
/** {@link easeElasticIn}, then {@link easeElasticOut}. */
export const easeElasticInOut: Easing = /* @__PURE__ */ easingInOut(elastic);

/** Bounces ever higher off the start. */
export const easeBounceIn: Easing = /* @__PURE__ */ easingOf(bounce);
/** Lands on the end and bounces to rest. */
export const easeBounceOut: Easing = /* @__PURE__ */ easingOut(bounce);
/** {@link easeBounceIn}, then {@link easeBounceOut}. */
export const easeBounceInOut: Easing = /* @__PURE__ */ easingInOut(bounce);
