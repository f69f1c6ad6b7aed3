// What all filters have in common: values, and the nodes to tell when those change.
import { notNegative, reject } from '../checks.js';
import type { Rect } from '../geometry.js';
import type { Effect, Filter } from '../scene/effect.js';
import type { NodeHandle } from '../scene/handle.js';
import { assignFilters, type Planned } from './node-effect.js';
import type { Plan } from './plan.js';

/** In the node's units: the greatest deviation, offset, cell and reach. */
export const LONGEST_LENGTH = 1024;

const kinds: string[] = [];

/** The base of every filter. */
export abstract class BaseFilter implements Filter {
  readonly kind: string;
  /** @internal The kind, as a number. */
  readonly $code: number;
  /** @internal Filters of one kind with equal values paint the same. */
  readonly $values: Float64Array;
  /** @internal Only of nodes that are on a stage, so that a filter keeps no forgotten node alive. */
  readonly $users = new Set<Effect>();
  /** @internal What stands in for a filter that needs WebGL. */
  readonly $fallback: readonly Planned[] | null = null;
  /** @internal Whether it follows the node's axes, and so cannot be applied to a turned picture. */
  readonly $hasGrain: boolean = false;

  /** @internal */
  constructor(kind: string, valueCount: number) {
    this.kind = kind;
    this.$code = kinds.includes(kind) ? kinds.indexOf(kind) : kinds.push(kind) - 1;
    this.$values = new Float64Array(valueCount);
  }

  /** @internal How far it can paint beyond its input, in the node's units. */
  abstract get $reach(): number;

  /** @internal Adds its steps. */
  abstract $plan(plan: Plan): void;

  /** @internal The box that it makes of a box. */
  $around({ x, y, width, height }: Rect): Rect {
    const reach = this.$reach;
    return { x: x - reach, y: y - reach, width: width + 2 * reach, height: height + 2 * reach };
  }

  /** @internal */
  $assign(node: NodeHandle, filters: readonly Filter[]): void {
    assignFilters(node, checkFilters(node, 'filters', filters));
  }

  /** @internal */
  $set(index: number, value: number): void {
    if (this.$values[index] === value) return;
    this.$values[index] = value;
    this.$changed();
  }

  /** @internal */
  $changed(): void {
    this.$users.forEach(refresh);
  }

  /** @internal */
  $setLength(index: number, what: string, value: number, longest: number = LONGEST_LENGTH): void {
    if (notNegative(this.kind, what, value) > longest)
      reject(this.kind, what, `${longest} or less`, value, 'INVALID_NUMBER');
    this.$set(index, value);
  }
}

/** Returns a frozen copy. */
export function checkFilters(
  subject: NodeHandle | string,
  what: string,
  filters: readonly Filter[],
): readonly BaseFilter[] {
  const checked = Array.from(filters, (filter, i) =>
    filter instanceof BaseFilter
      ? filter
      : reject(subject, `${what}[${i}]`, 'a filter, such as blur(4)', filter),
  );
  return Object.freeze(checked);
}

function refresh(effect: Effect): void {
  effect.refresh();
}
