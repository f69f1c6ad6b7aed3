// Switches and checks for tests. The package does not export them.
import { ID, LIVE_NODES } from '../../assembly/layout.js';
import { core, readInt, startCore } from './instance.js';
import { nodes, slotCounts } from './tables.js';

const PAGE_SIZE = 65536;

/** Throws if any invariant of the core, or of the host's table of nodes, is broken. */
export function validateCore(): void {
  startCore();
  let live = 0;
  nodes.forEach((node, id) => {
    if (!node) return;
    live++;
    const fault = readInt(node.$at + ID) === id ? core.validateNode(node.$at) : 'in the wrong slot';
    if (fault) throw new Error(`${node.$describe()}: ${fault}`);
  });
  const fault =
    live + slotCounts.shelved === readInt(LIVE_NODES) ? core.validateDetachedTrees() : 'a slot has no node';
  if (fault) throw new Error(fault);
}

/** Detaches the memory views on every allocation, as growth would, to expose a view held too long. */
export function setDetachOnAllocate(on: boolean): void {
  startCore();
  core.setDetachOnAllocate(+on);
}

/** Makes growth past this size fail. */
export function setMemoryLimit(bytes: number): void {
  startCore();
  core.setPageLimit(Math.min(Math.floor(bytes / PAGE_SIZE), PAGE_SIZE));
}
