import { Affine, timesX, timesY, xOf } from './affine';

/** An axis-aligned box. An empty one runs from +infinity to -infinity, so that unions need no special case. */
@unmanaged
export class Box {
  min: v128;
  max: v128;

  @inline
  get isEmpty(): bool {
    return xOf(this.min) > xOf(this.max);
  }

  @inline
  get centre(): v128 {
    return f64x2.mul(f64x2.add(this.min, this.max), f64x2.splat(0.5));
  }

  @inline
  setEmpty(): void {
    this.min = f64x2.splat(Infinity);
    this.max = f64x2.splat(-Infinity);
  }

  @inline
  include(min: v128, max: v128): void {
    this.min = f64x2.pmin(this.min, min);
    this.max = f64x2.pmax(this.max, max);
  }

  @inline
  includeBox(other: Box): void {
    this.include(other.min, other.max);
  }

  /** Becomes the box around the image of the box from `min` to `max`. */
  @inline
  setMapped(matrix: Affine, min: v128, max: v128): void {
    const left = timesX(matrix.xAxis, min);
    const right = timesX(matrix.xAxis, max);
    const bottom = timesY(matrix.yAxis, min);
    const top = timesY(matrix.yAxis, max);
    this.min = f64x2.add(matrix.origin, f64x2.add(f64x2.pmin(left, right), f64x2.pmin(bottom, top)));
    this.max = f64x2.add(matrix.origin, f64x2.add(f64x2.pmax(left, right), f64x2.pmax(bottom, top)));
  }

  /** False when either box holds a NaN: what cannot be placed is never ruled out. */
  @inline
  misses(other: Box): bool {
    return v128.any_true(v128.or(f64x2.gt(this.min, other.max), f64x2.lt(this.max, other.min)));
  }

  @inline
  contains(other: Box): bool {
    return i64x2.all_true(v128.and(f64x2.le(this.min, other.min), f64x2.ge(this.max, other.max)));
  }
}
