// Filters that work on each pixel by itself. Every one is a matrix, with the numbers of the Filter Effects specification.
import { MATRICES, MATRIX_COUNT, MATRIX_SIZE, RECOLOR } from '../../assembly/effects/layout.js';
import { finite, notNegative, reject } from '../checks.js';
import { BaseFilter } from './filter.js';
import type { Plan } from './plan.js';

/** Any more could overflow an f32 once matrices are multiplied, and would look no different. */
const LARGEST = 1e6;
/** A matrix that overshoots by less than this needs no clamp. */
const UNSEEN = 1e-3;

// The colour parts of matrices, row by row.
const LUMINANCE = [0.213, 0.715, 0.072, 0.213, 0.715, 0.072, 0.213, 0.715, 0.072];
const GRAY = [0.2126, 0.7152, 0.0722, 0.2126, 0.7152, 0.0722, 0.2126, 0.7152, 0.0722];
const SEPIA = [0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131];
const QUARTER_TURN = [-0.213, -0.715, 0.928, 0.143, 0.14, -0.283, -0.787, 0.715, 0.072];
const BLACK = [0, 0, 0, 0, 0, 0, 0, 0, 0];

const product = /* @__PURE__ */ new Float64Array(MATRIX_SIZE);

/** Its values are a matrix, row by row. */
abstract class MatrixFilter extends BaseFilter {
  /** @internal */
  constructor(kind: string) {
    super(kind, MATRIX_SIZE);
    this.$values[18] = 1;
  }

  /** @internal */
  get $reach(): number {
    return 0;
  }

  /** @internal Neighbours share one step, and one matrix too where the clamp between them would do nothing. */
  $plan(plan: Plan): void {
    const matrix = this.$values;
    if (isIdentity(matrix)) return;
    let step = plan.last;
    let at = step.length - MATRIX_SIZE;
    if (step.kernel !== RECOLOR || changesOpacity(step.values, at)) step = plan.add(RECOLOR, MATRICES);
    const { values } = step;
    const merges = step.length > MATRICES && staysInRange(values, at);
    for (let row = 0; row < 4; row++) {
      for (let column = 0; column < 5; column++) {
        let sum = !merges || column === 4 ? matrix[row * 5 + column]! : 0;
        for (let i = 0; merges && i < 4; i++) sum += matrix[row * 5 + i]! * values[at + column * 4 + i]!;
        product[column * 4 + row] = sum;
      }
    }
    if (!merges) at = (step.length += MATRIX_SIZE) - MATRIX_SIZE;
    values.set(product, at);
    values[MATRIX_COUNT] = (step.length - MATRICES) / MATRIX_SIZE;
  }

  /** @internal Mixes the colour part: `kept` of the identity and the rest of `other`. Then adds `lift` to each channel. */
  $mix(kept: number, other: readonly number[], lift: number): void {
    const { $values: matrix } = this;
    for (let row = 0; row < 3; row++) {
      for (let i = 0; i < 3; i++)
        matrix[row * 5 + i] = other[row * 3 + i]! * (1 - kept) + (i === row ? kept : 0);
      matrix[row * 5 + 4] = lift;
    }
  }
}

/** What {@link grayscale}, {@link brightness}, {@link contrast}, {@link saturate}, {@link invert} and {@link sepia} make. */
export class AmountFilter extends MatrixFilter {
  private given = NaN;
  private readonly write: (filter: AmountFilter, amount: number) => void;

  /** @internal */
  constructor(kind: string, amount: number, write: (filter: AmountFilter, amount: number) => void) {
    super(kind);
    this.write = write;
    this.amount = amount;
  }

  /** 0 or more, where 1 is CSS's 100%. */
  get amount(): number {
    return this.given;
  }

  set amount(value: number) {
    if (notNegative(this.kind, 'the amount', value) === this.given) return;
    this.given = value;
    this.write(this, Math.min(value, LARGEST));
    this.$changed();
  }
}

/** What {@link hueRotate} makes. */
export class HueRotateFilter extends MatrixFilter {
  private given = NaN;

  /** @internal */
  constructor(degrees: number) {
    super('hueRotate');
    this.degrees = degrees;
  }

  /** How far round the colour circle. */
  get degrees(): number {
    return this.given;
  }

  set degrees(value: number) {
    if (finite(this.kind, 'the angle', value) === this.given) return;
    this.given = value;
    const angle = ((value % 360) * Math.PI) / 180;
    this.$mix(Math.cos(angle), LUMINANCE, 0);
    for (let i = 0; i < 9; i++)
      this.$values[((i / 3) | 0) * 5 + (i % 3)]! += Math.sin(angle) * QUARTER_TURN[i]!;
    this.$changed();
  }
}

/** What {@link colorMatrix} makes. */
export class ColorMatrixFilter extends MatrixFilter {
  /** @internal */
  constructor(matrix: ArrayLike<number>) {
    super('colorMatrix');
    this.matrix = matrix;
  }

  /** The twenty numbers are copied in, and read as a frozen copy. To change one, set them all again. */
  get matrix(): ArrayLike<number> {
    return Object.freeze([...this.$values]);
  }

  set matrix(value: ArrayLike<number>) {
    if (typeof value !== 'object' || value?.length !== MATRIX_SIZE)
      reject(this.kind, 'the matrix', 'an array of 20 numbers', value);
    for (let i = 0; i < MATRIX_SIZE; i++) {
      if (typeof value[i] !== 'number' || !(Math.abs(value[i]!) <= LARGEST))
        reject(
          this.kind,
          `matrix[${i}]`,
          `a number from -${LARGEST} to ${LARGEST}`,
          value[i],
          'INVALID_NUMBER',
        );
    }
    this.$values.set(value);
    this.$changed();
  }
}

/** Takes colour away, as CSS's `grayscale()` does. 1 and more take all of it. */
export function grayscale(amount: number = 1): AmountFilter {
  return new AmountFilter('grayscale', amount, (filter, value) =>
    filter.$mix(1 - Math.min(value, 1), GRAY, 0),
  );
}

/** Turns colours to browns, as CSS's `sepia()` does. 1 and more go all the way. */
export function sepia(amount: number = 1): AmountFilter {
  return new AmountFilter('sepia', amount, (filter, value) => filter.$mix(1 - Math.min(value, 1), SEPIA, 0));
}

/** As CSS's `saturate()`. 0 is grey, 1 changes nothing, and more is more vivid. */
export function saturate(amount: number = 1): AmountFilter {
  return new AmountFilter('saturate', amount, (filter, value) => filter.$mix(value, LUMINANCE, 0));
}

/** Multiplies colours, as CSS's `brightness()` does. 0 is black, and 1 changes nothing. */
export function brightness(amount: number = 1): AmountFilter {
  return new AmountFilter('brightness', amount, (filter, value) => filter.$mix(value, BLACK, 0));
}

/** As CSS's `contrast()`. 0 is a flat grey, and 1 changes nothing. */
export function contrast(amount: number = 1): AmountFilter {
  return new AmountFilter('contrast', amount, (filter, value) => filter.$mix(value, BLACK, 0.5 - value / 2));
}

/** Makes a negative, as CSS's `invert()` does. 1 and more go all the way. */
export function invert(amount: number = 1): AmountFilter {
  return new AmountFilter('invert', amount, (filter, value) =>
    filter.$mix(1 - 2 * Math.min(value, 1), BLACK, Math.min(value, 1)),
  );
}

/** Turns hues round the colour circle, as CSS's `hue-rotate()` does. */
export function hueRotate(degrees: number = 0): HueRotateFilter {
  return new HueRotateFilter(degrees);
}

/**
 * As SVG's `feColorMatrix` in sRGB. The four rows make red, green, blue and opacity. Each has the shares of those four,
 * then a number to add, all from 0 to 1 and not premultiplied. Pixels that are wholly clear stay so.
 */
export function colorMatrix(matrix: ArrayLike<number>): ColorMatrixFilter {
  return new ColorMatrixFilter(matrix);
}

function isIdentity(matrix: Float64Array): boolean {
  for (let i = 0; i < MATRIX_SIZE; i++) if (matrix[i] !== (i % 6 ? 0 : 1)) return false;
  return true;
}

// These two read a step's matrix, which lies column by column.
function changesOpacity(values: Float32Array, at: number): boolean {
  for (let column = 0; column < 5; column++)
    if (values[at + column * 4 + 3] !== (column === 3 ? 1 : 0)) return true;
  return false;
}

function staysInRange(values: Float32Array, at: number): boolean {
  for (let row = at; row < at + 3; row++) {
    let least = values[row + 16]!;
    let most = least;
    for (let i = row; i < row + 16; i += 4) {
      least += Math.min(values[i]!, 0);
      most += Math.max(values[i]!, 0);
    }
    if (least < -UNSEEN || most > 1 + UNSEEN) return false;
  }
  return true;
}
