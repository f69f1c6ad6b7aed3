/** A 2D matrix as three (x, y) vectors. In memory it reads a, b, c, d, tx, ty. */
@unmanaged
export class Affine {
  xAxis: v128;
  yAxis: v128;
  origin: v128;

  @inline
  get isUpright(): bool {
    return yOf(this.xAxis) == 0 && xOf(this.yAxis) == 0;
  }

  @inline
  set(xAxis: v128, yAxis: v128, origin: v128): void {
    this.xAxis = xAxis;
    this.yAxis = yAxis;
    this.origin = origin;
  }

  @inline
  setIdentity(): void {
    this.set(f64x2(1, 0), f64x2(0, 1), f64x2(0, 0));
  }

  @inline
  mapVector(vector: v128): v128 {
    return combine(this.xAxis, this.yAxis, vector);
  }

  @inline
  mapPoint(point: v128): v128 {
    return f64x2.add(this.mapVector(point), this.origin);
  }

  /** The point that maps to this one. Not finite if the matrix is singular. */
  unmapPoint(point: v128): v128 {
    const offset = f64x2.sub(point, this.origin);
    const determinant = cross(this.xAxis, this.yAxis);
    return f64x2(cross(offset, this.yAxis) / determinant, cross(this.xAxis, offset) / determinant);
  }

  /** Either operand may be this matrix. */
  setProduct(outer: Affine, inner: Affine): void {
    this.set(outer.mapVector(inner.xAxis), outer.mapVector(inner.yAxis), outer.mapPoint(inner.origin));
  }
}

export function xOf(vector: v128): f64 {
  return f64x2.extract_lane(vector, 0);
}

export function yOf(vector: v128): f64 {
  return f64x2.extract_lane(vector, 1);
}

export function timesX(vector: v128, factors: v128): v128 {
  return f64x2.mul(vector, v128.shuffle<f64>(factors, factors, 0, 0));
}

export function timesY(vector: v128, factors: v128): v128 {
  return f64x2.mul(vector, v128.shuffle<f64>(factors, factors, 1, 1));
}

export function swapped(vector: v128): v128 {
  return v128.shuffle<f64>(vector, vector, 1, 0);
}

/** xAxis * weights.x + yAxis * weights.y */
export function combine(xAxis: v128, yAxis: v128, weights: v128): v128 {
  return f64x2.add(timesX(xAxis, weights), timesY(yAxis, weights));
}

function cross(a: v128, b: v128): f64 {
  return xOf(a) * yOf(b) - yOf(a) * xOf(b);
}
