import { LIVE_NODES, NODE_LIMIT, SLOT_CAPACITY } from '../../assembly/layout.js';
import { core, readInt, startCore } from './instance.js';

export interface MemoryStats {
  /** The size of the core's memory. It never shrinks. */
  wasmBytes: number;
  /** Nodes that hold a slot. Forgotten ones count until their slots are needed. */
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
    wasmBytes: core.memory.buffer.byteLength,
    nodes: readInt(LIVE_NODES),
    capacity: readInt(SLOT_CAPACITY),
    nodeLimit: NODE_LIMIT,
  };
}
