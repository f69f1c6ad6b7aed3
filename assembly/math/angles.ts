import { swapped, xOf, yOf } from './affine';

// For each quarter turn, the weights of (sin, cos) and of (cos, sin).
const QUARTER_TURNS = memory.data<f64>([1, 1, 0, 0, 0, 0, 1, -1, -1, -1, 0, 0, 0, 0, -1, 1], 16);

// The Taylor series of sin(x) / x and of cos(x), in powers of x squared. Within an eighth of a turn, these terms
// reach full precision.
// prettier-ignore
const TAYLOR = memory.data<f64>([
  1, 1,
  -1.0 / 6, -1.0 / 2,
  1.0 / 120, 1.0 / 24,
  -1.0 / 5040, -1.0 / 720,
  1.0 / 362880, 1.0 / 40320,
  -1.0 / 39916800, -1.0 / 3628800,
  1.0 / 6227020800, 1.0 / 479001600,
  -1.0 / 1307674368000, -1.0 / 87178291200,
], 16);

/** (sin, cos) of an angle in degrees. Right angles are exact, and every platform gives the same bits. */
export function sinCos(degrees: f64): v128 {
  if (abs(degrees) > 1e9) degrees %= 360;
  const quarters = nearest(degrees * (1.0 / 90));
  const radians = (degrees - quarters * 90) * (Math.PI / 180);

  // Both series at once, in pairs of terms so that the multiplications overlap.
  const square = f64x2.splat(radians * radians);
  const fourth = f64x2.mul(square, square);
  const low = f64x2.add(
    inline.always(twoTerms(0, square)),
    f64x2.mul(inline.always(twoTerms(2, square)), fourth),
  );
  const high = f64x2.add(
    inline.always(twoTerms(4, square)),
    f64x2.mul(inline.always(twoTerms(6, square)), fourth),
  );
  const series = f64x2.add(low, f64x2.mul(high, f64x2.mul(fourth, fourth)));
  const sum = f64x2.replace_lane(series, 0, xOf(series) * radians);

  const weights = QUARTER_TURNS + ((<i32>quarters) & 3) * 32;
  return f64x2.add(f64x2.mul(sum, load<v128>(weights)), f64x2.mul(swapped(sum), load<v128>(weights, 16)));
}

/** Huge at a right angle, as in radians, but never infinite. */
export function tangent(degrees: f64): f64 {
  const pair = sinCos(degrees);
  return xOf(pair) / (yOf(pair) == 0 ? f64.EPSILON : yOf(pair));
}

function twoTerms(first: usize, square: v128): v128 {
  return f64x2.add(load<v128>(TAYLOR + first * 16), f64x2.mul(load<v128>(TAYLOR + first * 16, 16), square));
}
