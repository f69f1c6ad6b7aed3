// The one rule for moving an upright edge to the line between two pixels.
import { SNAP_END, SNAP_START } from '../../assembly/raster/layout.js';

/** For a left or top edge, and for any edge that two pieces share. */
export function snapStart(edge: number): number {
  return Math.floor(edge + SNAP_START);
}

/** For a right or bottom edge, which another node's left or top may meet. */
export function snapEnd(edge: number): number {
  return Math.floor(edge + SNAP_END);
}
