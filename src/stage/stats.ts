import { REASONS, type UnbatchedReason } from '../draw/routes.js';
import { EXAMPLES, type Tally } from '../render/tally.js';
import type { Node } from '../scene/node.js';
import { nodes } from '../scene/occupants.js';
import { ownerOf } from '../scene/parts.js';

/** What the last frame did. */
export interface StageStats {
  /** Nodes that the frame looked at. */
  visited: number;
  /** Items that went through a sort. */
  sorted: number;
  /** Nodes left out for being out of view. A subtree that is skipped whole counts once. */
  culled: number;
  /** Items in the draw list. */
  drawn: number;
  /** Whether the canvas was left alone, because it would have looked the same. */
  skipped: boolean;
  /** The share of the canvas that was painted, from 0 to 1. */
  repainted: number;
  /**
   * Items that the compositor or WebGL drew. With `unbatched` it adds up to the items painted, which are all those
   * `drawn` when the whole canvas is repainted.
   */
  batched: number;
  /** Items that were drawn the ordinary way. */
  unbatched: number;
  /** Which those were, and why. It is worked out when it is read, and a copy of the stats leaves it out. */
  readonly unbatchedItems: readonly UnbatchedItems[];
  /** Milliseconds in the game's own callbacks, during `step`. */
  updateMs: number;
  /** Milliseconds in the core: sorting, culling and building the draw list. */
  traverseMs: number;
  /** Milliseconds making canvas calls. The browser may do the drawing itself later. */
  paintMs: number;
}

/** The items of a frame that were drawn the ordinary way for one reason. */
export interface UnbatchedItems {
  reason: UnbatchedReason;
  count: number;
  /** The nodes of the first 16. */
  nodes: Node[];
}

export function newStats(root: Node, tally: Tally | undefined): StageStats {
  const stats = {
    visited: 0,
    sorted: 0,
    culled: 0,
    drawn: 0,
    skipped: false,
    repainted: 0,
    batched: 0,
    unbatched: 0,
    updateMs: 0,
    traverseMs: 0,
    paintMs: 0,
  };
  const get = (): UnbatchedItems[] => (tally && stats.unbatched ? unbatchedIn(tally, root) : []);
  return Object.defineProperty(stats, 'unbatchedItems', { get }) as StageStats;
}

function unbatchedIn({ counts, ids }: Tally, root: Node): UnbatchedItems[] {
  return REASONS.flatMap((reason, index) => {
    const count = counts[index + 1]!;
    const first = (index + 1) * EXAMPLES;
    const examples = [...ids.subarray(first, first + Math.min(count, EXAMPLES))].map((id) => nodes[id]);
    const onStage = examples.flatMap((node) =>
      node && node.$context === root.$context ? ownerOf(node) : [],
    );
    return count ? { reason, count, nodes: [...new Set(onStage)] } : [];
  });
}
