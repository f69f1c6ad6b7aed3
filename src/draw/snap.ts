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

/**
 * In pixels, and too little to see. A canvas rounds its filter weights, and at plain scales such as 2 or 1.25 many
 * lie exactly halfway. Those would fall either way, by where a patch begins, so a scaled picture is moved by this.
 * Only along an axis that is scaled: along the other, a canvas would mix in a sixteenth of the next row or column.
 */
export const NUDGE = 1 / 1024;
