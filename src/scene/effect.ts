// All that the rest of the engine knows of filters. A filter brings the code in effects/, so other games do not carry it.
import type { Placement } from '../draw/placement.js';
import type { Rect } from '../geometry.js';
import type { NodeHandle } from './handle.js';

/** One of {@link Node.filters}, as made by {@link blur}, {@link outline} and the like. Many nodes can share one. */
export interface Filter {
  /** The function that made it. */
  readonly kind: string;
  /** @internal Gives a node this list, which may be empty, in place of the one that it has. */
  $assign(node: NodeHandle, filters: readonly Filter[]): void;
}

/** What a node with filters has. To the core it is a cached node, whose bounds are larger by its OUTSET. */
export interface Effect {
  readonly filters: readonly Filter[];
  /** Brings the core up to date with the filters' values. On a stage that is done as they change. */
  refresh(): void;
  /** Called when the node has joined or left a stage. */
  noteStage(): void;
  /** The box that the filters make of a box, in the node's space. */
  around(box: Rect): Rect;
  /** Draws in place of render/cached-groups.ts, which passes itself. It may change `at`. */
  paint(at: Placement, groups: object): void;
}
