import { AVERAGE, BLOCKS } from '../../assembly/effects/layout.js';
import { BaseFilter } from './filter.js';
import type { Plan } from './plan.js';

/** In pixels. Cells often end just on the centre of a pixel, which f32s would settle either way. */
const NUDGE = 1 / 127;
/** In pixels. For larger cells, the subtree is drawn with fewer pixels. */
const LARGEST_CELL = 4096;

/** What {@link pixelate} makes. */
export class PixelateFilter extends BaseFilter {
  /** @internal */
  override readonly $hasGrain = true;

  /** @internal */
  constructor(size: number) {
    super('pixelate', 1);
    this.size = size;
  }

  /** The side of a square, in the node's units, from 0 to 1,024. */
  get size(): number {
    return this.$values[0]!;
  }

  set size(value: number) {
    this.$setLength(0, 'the size', value);
  }

  /** @internal */
  get $reach(): number {
    return this.$values[0]!;
  }

  /** @internal An axis at a time, so that no one pixel of a shader has a whole square to read. */
  $plan(plan: Plan): void {
    const { density, toPixels } = plan;
    const size = this.$values[0]!;
    if (size * Math.max(density[0]!, density[1]!) <= 1) return;
    plan.isSoft = false;
    for (let axis = 0; axis < 2; axis++) {
      const { scale, shift } = plan.add(AVERAGE);
      scale[axis] = Math.max(size * density[axis]!, 1);
      shift[axis] = (axis ? toPixels.ty : toPixels.tx) + NUDGE;
      plan.isTooFine ||= scale[axis]! > LARGEST_CELL;
    }
    const { scale, shift } = plan.add(BLOCKS);
    for (let axis = 0; axis < 2; axis++) {
      const averaged = plan.steps[plan.count - 3 + axis]!;
      scale[axis] = 1 / averaged.scale[axis]!;
      shift[axis] = -averaged.shift[axis]! * scale[axis]!;
    }
  }
}

/** Fills each square of a grid with its mean colour. The grid starts at the node's origin, and `size` is in its units. */
export function pixelate(size: number): PixelateFilter {
  return new PixelateFilter(size);
}
