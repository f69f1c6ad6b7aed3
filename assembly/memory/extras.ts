import { RARE_FLAGS } from '../layout';
import { Node } from './node';

/** The end of a node's extras, from RARE_FLAGS on. */
@unmanaged
class Extras {
  rareFlags: u16;
  /** Whether a parent with a spatial index has been resized since its normalised children were laid out. */
  hasNewSize: bool;
  /** How often the flash has changed that the node's last record with an op stood for, and that flash. */
  flashChanges: u8;
  recordedFlash: u32;
  outset: f32;
  /** Identifies a cached node's picture. 0 once that is known to be out of date. */
  pictureStamp: i32;
  /** What the node itself was like when that stamp was given. */
  picturedFlags: i32;
  picturedStamp: i32;
  picturedWidth: f64;
  picturedHeight: f64;
}

/** The node must have extras. The host gives them to any node that it caches or flashes. */
export function extrasOf(node: Node): Extras {
  return changetype<Extras>(node.extras + RARE_FLAGS);
}

export function hasRareFlag(node: Node, flag: i32): bool {
  return node.extras != 0 && (extrasOf(node).rareFlags & flag) != 0;
}

export function clearRareFlag(node: Node, flag: i32): void {
  if (node.extras) extrasOf(node).rareFlags &= <u16>~flag;
}
