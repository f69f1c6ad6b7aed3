import { swapped, xOf, yOf } from './affine';

// For each quarter turn, the weights of (sin, cos) and of (cos, sin).
const QUARTER_TURNS = memory.data<f64>([1, 1, 0, 0, 0, 0, 1, -1, -1, -1, 0, 0, 0, 0, -1, 1], 16);

/** (sin, cos) of an angle in degrees. Right angles are exact, and every platform gives the same bits. */
export function sinCos(degrees: f64): v128 {
  if (abs(degrees) > 1e9) degrees %= 360;
  const quarters = nearest(degrees * (1.0 / 90));
  const radians = (degrees - quarters * 90) * (Math.PI / 180);

  // Both Taylor series at once. Within an eighth of a turn, these terms reach full precision.
  const square = f64x2.splat(radians * radians);
  let sum = f64x2(-1.0 / 1307674368000, -1.0 / 87178291200);
  sum = f64x2.add(f64x2.mul(sum, square), f64x2(1.0 / 6227020800, 1.0 / 479001600));
  sum = f64x2.add(f64x2.mul(sum, square), f64x2(-1.0 / 39916800, -1.0 / 3628800));
  sum = f64x2.add(f64x2.mul(sum, square), f64x2(1.0 / 362880, 1.0 / 40320));
  sum = f64x2.add(f64x2.mul(sum, square), f64x2(-1.0 / 5040, -1.0 / 720));
  sum = f64x2.add(f64x2.mul(sum, square), f64x2(1.0 / 120, 1.0 / 24));
  sum = f64x2.add(f64x2.mul(sum, square), f64x2(-1.0 / 6, -1.0 / 2));
  sum = f64x2.add(f64x2.mul(sum, square), f64x2(1, 1));
  sum = f64x2.mul(sum, f64x2(radians, 1));

  const weights = QUARTER_TURNS + ((<i32>quarters) & 3) * 32;
  return f64x2.add(f64x2.mul(sum, load<v128>(weights)), f64x2.mul(swapped(sum), load<v128>(weights, 16)));
}

/** Huge at a right angle, as in radians, but never infinite. */
export function tangent(degrees: f64): f64 {
  const pair = sinCos(degrees);
  return xOf(pair) / (yOf(pair) == 0 ? f64.EPSILON : yOf(pair));
}
