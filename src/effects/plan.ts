// A node's filters as steps, each of which runs one kernel. The CPU and the GPU follow the same plan.
// Boxes are found in two sweeps: forwards for all that each step could paint, then backwards for what is wanted of that.
import * as layout from '../../assembly/effects/layout.js';
import { newMatrix } from '../draw/boxes.js';
import type { AffineTransform, Rect } from '../geometry.js';
import type { Gpu } from '../render/webgl/gpu.js';
import type { Program } from '../render/webgl/program.js';

/** For one node, with any fallbacks counted in. */
export const MOST_FILTERS = 16;
export const MOST_VALUES = layout.MATRICES + MOST_FILTERS * layout.MATRIX_SIZE;

// Kernels besides those of layout.ts.
/** Only on the GPU: the greatest opacity at the middle, and at so many points around an ellipse with these RADII. */
export const RING = 8;
export const RING_POINTS = layout.RADII + 2;
/** The step has a `shader`. Its first own values take the node's space to the input's pixels: a, d, tx and ty. */
export const OWN_SHADER = 9;
/** The first step, which is the subtree's own picture. */
const SOURCE = -1;

export interface Shader {
  readonly program: Program;
  /** Sets its own uniforms from a step's values, which start at `first`. */
  setUniforms(values: Float32Array, first: number): void;
}

export class Step {
  kernel = SOURCE;
  input: Step | null = null;
  second: Step | null = null;
  shader: Shader | null = null;
  /** The last step that reads it. */
  reader: Step | null = null;
  /** As layout.ts has them. The first `length` count. */
  readonly values = new Float32Array(MOST_VALUES);
  length = 0;
  // An x and a y each. A point p of its own pixels lies at p * scale + shift among the input's.
  readonly scale = new Float64Array(2);
  readonly shift = new Float64Array(2);
  readonly reach = new Float64Array(2);
  /** The left, top, right and bottom of what it could paint or, after `Plan.fit`, of what it does. */
  readonly box = new Float64Array(4);
  readonly wanted = new Float64Array(4);
  width = 0;
  height = 0;
  /** Where its pixels are, while the plan runs: an address, or a place among the GPU's spare layers. */
  pixels = 0;

  /** Whether it can be done away with once `step` has run. */
  isLastReadBy(step: Step): boolean {
    return this.reader === step;
  }
}

export class Plan {
  readonly steps: Step[] = [];
  count = 0;
  last!: Step;
  /** From the node's space to the pixels. It is upright, or else only turned, unless no filter has a length. */
  readonly toPixels = newMatrix();
  /** How many pixels there are to a unit, across and down. */
  readonly density = new Float64Array(2);
  gpu: Gpu | null = null;
  /** Whether the result has no detail that half as many pixels would lose. */
  isSoft = false;
  /** Whether a step would take too long with this many pixels to a unit. */
  isTooFine = false;

  /** @param source - The whole pixels that the subtree can touch. */
  start({ a, b, c, d, tx, ty }: AffineTransform, source: Rect, gpu: Gpu | null): void {
    const { toPixels, density } = this;
    toPixels.a = a;
    toPixels.b = b;
    toPixels.c = c;
    toPixels.d = d;
    toPixels.tx = tx;
    toPixels.ty = ty;
    density[0] = Math.sqrt(a * a + b * b);
    density[1] = Math.sqrt(c * c + d * d);
    this.gpu = gpu;
    this.isSoft = this.isTooFine = false;
    this.count = 0;
    writeEdges(this.add(SOURCE).box, source);
  }

  /** A step that reads the last one, pixel for pixel until its caller says otherwise. */
  add(kernel: number, length: number = layout.OWN_VALUES, second: Step | null = null): Step {
    const step = (this.steps[this.count] ??= new Step());
    step.kernel = kernel;
    step.length = length;
    step.input = this.count++ ? this.last : null;
    step.second = second;
    step.shader = step.reader = null;
    if (step.input) step.input.reader = step;
    if (second) second.reader = step;
    for (let axis = 0; axis < 2; axis++) {
      step.scale[axis] = 1;
      step.shift[axis] = step.reach[axis] = 0;
    }
    return (this.last = step);
  }

  /** Call it once all steps have been added. Sets a box to all that they could paint. */
  measure(extent: Rect): void {
    for (let i = 1; i < this.count; i++) {
      const { box, input, second, scale, shift, reach } = this.steps[i]!;
      for (let near = 0, far = 2; near < 2; near++, far++) {
        box[near] = Math.floor((input!.box[near]! - shift[near]! - reach[near]!) / scale[near]!);
        box[far] = Math.ceil((input!.box[far]! - shift[near]! + reach[near]!) / scale[near]!);
        if (!second) continue;
        box[near] = Math.min(box[near]!, second.box[near]!);
        box[far] = Math.max(box[far]!, second.box[far]!);
      }
    }
    readEdges(extent, this.last.box);
  }

  /** Then cuts each step down to what it takes to fill a window. Says whether none is larger than the limits. */
  fit(window: Rect, longestSide: number, mostPixels: number): boolean {
    const { steps, last } = this;
    let fits = true;
    writeEdges(last.box, window);
    for (let i = this.count - 1; i >= 0; i--) {
      const step = steps[i]!;
      const { box, wanted, input, second } = step;
      for (let near = 0, far = 2; near < 2 && step !== last; near++, far++) {
        // Where none of it is wanted, one clear pixel stands in.
        box[near] = Math.min(Math.max(box[near]!, wanted[near]!), wanted[far]!);
        box[far] = Math.max(Math.min(box[far]!, wanted[far]!), box[near]! + 1);
      }
      const width = box[2]! - box[0]!;
      const height = box[3]! - box[1]!;
      fits &&= width <= longestSide && height <= longestSide && width * height <= mostPixels;
      step.width = width | 0;
      step.height = height | 0;
      if (second) want(second, step);
      if (input) want(input, step);
    }
    for (let i = 1; i < this.count; i++) writeValues(steps[i]!, this.toPixels);
    return fits;
  }
}

export function readEdges(box: Rect, edges: Float64Array): Rect {
  box.x = edges[0]!;
  box.y = edges[1]!;
  box.width = edges[2]! - box.x;
  box.height = edges[3]! - box.y;
  return box;
}

function writeEdges(edges: Float64Array, { x, y, width, height }: Rect): void {
  edges[0] = x;
  edges[1] = y;
  edges[2] = x + width;
  edges[3] = y + height;
}

/** Adds what a step reads to what is wanted of one of its inputs. The last reader is the first to ask. */
function want(input: Step, step: Step): void {
  const { wanted } = input;
  const { box, scale, shift, reach } = step;
  const isFirst = input.isLastReadBy(step);
  for (let near = 0, far = 2; near < 2; near++, far++) {
    const least = Math.floor(box[near]! * scale[near]! + shift[near]! - reach[near]!);
    const most = Math.ceil(box[far]! * scale[near]! + shift[near]! + reach[near]!);
    wanted[near] = isFirst ? least : Math.min(wanted[near]!, least);
    wanted[far] = isFirst ? most : Math.max(wanted[far]!, most);
  }
}

/** Places are measured from the corners of images, so they are small enough for f32s wherever the node is. */
function writeValues(
  { values, box, input, second, scale, shift, reach, shader }: Step,
  toPixels: AffineTransform,
): void {
  if (shader) {
    values[layout.OWN_VALUES] = toPixels.a;
    values[layout.OWN_VALUES + 1] = toPixels.d;
    values[layout.OWN_VALUES + 2] = toPixels.tx - input!.box[0]!;
    values[layout.OWN_VALUES + 3] = toPixels.ty - input!.box[1]!;
  }
  for (let axis = 0; axis < 2; axis++) {
    values[layout.ORIGIN + axis] = box[axis]! * scale[axis]! + shift[axis]! - input!.box[axis]!;
    values[layout.SCALE + axis] = scale[axis]!;
    values[layout.REACH + axis] = reach[axis]!;
    values[layout.INPUT_SIZE + axis] = input!.box[axis + 2]! - input!.box[axis]!;
    if (!second) continue;
    values[layout.SECOND_ORIGIN + axis] = box[axis]! - second.box[axis]!;
    values[layout.SECOND_SIZE + axis] = second.box[axis + 2]! - second.box[axis]!;
  }
}
