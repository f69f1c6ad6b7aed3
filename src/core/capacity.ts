import { LIVE_NODES, NODE_LIMIT, SLOT_CAPACITY } from '../../assembly/layout.js';
import { fail, wholeNumber } from '../checks.js';
import { core, modules, readInt, startCore } from './instance.js';
import { reserveSlots } from './tables.js';

const USUAL_MOST_IN_VIEW = 20_000;
/** Bytes for child lists, the quadtree and the sort table, with room for each to move as it grows. */
const HEAP_PER_NODE = 96;
/** Bytes for this frame's draw records, the last frame's, and a reordered copy. */
const HEAP_PER_NODE_IN_VIEW = 256;

/** What {@link memoryStats} reports. */
export interface MemoryStats {
  /** The WASM memory that has been put to use, the compositor's included. It never shrinks. */
  wasmBytes: number;
  /** Nodes that hold a slot. Forgotten ones count for a few seconds more. */
  nodes: number;
  /** How many slots there are. */
  capacity: number;
  /** The most nodes that can be in use at once. */
  nodeLimit: number;
}

/** The memory of the core, which all stages share. */
export function memoryStats(): MemoryStats {
  startCore();
  return {
    wasmBytes: modules.reduce((bytes, module) => bytes + module.usedBytes(), 0),
    nodes: readInt(LIVE_NODES),
    capacity: readInt(SLOT_CAPACITY),
    nodeLimit: NODE_LIMIT,
  };
}

/**
 * Grows memory now, at load time, so that it need not grow during play. It makes room for `count` more nodes
 * than there are, with their child lists and the work of a frame that shows `inView` of them.
 * Throws NODE_LIMIT or OUT_OF_MEMORY if they cannot fit.
 */
export function reserveNodes(count: number, inView: number = Math.min(count, USUAL_MOST_IN_VIEW)): void {
  wholeNumber('reserveNodes', 'the count', count);
  wholeNumber('reserveNodes', 'inView', inView);
  const { nodes } = memoryStats();
  if (nodes + count > NODE_LIMIT) {
    fail(
      'NODE_LIMIT',
      'reserveNodes',
      `${count} more than the ${nodes} there are is past the limit of ${NODE_LIMIT}.`,
    );
  }
  reserveSlots(count);
  core.reserveHeap(count * HEAP_PER_NODE + Math.min(inView, count) * HEAP_PER_NODE_IN_VIEW);
}
