// Node slots. They come in chunks that never move, so an address is a handle and growth copies nothing.
import * as layout from '../layout';
import { tally } from './counters';
import { allocate, allocateZeroed, release } from './heap';
import { Node, NONE } from './node';

let recycled = NONE;
let fresh: usize = 0;
let freshEnd: usize = 0;
/** A chunk's places follow its rows. */
let freshPlace: usize = 0;
let nextId = 0;

/** Makes sure that this many more nodes fit, as far as the node limit allows. */
export function reserveSlots(count: i32): void {
  const capacity = load<i32>(layout.SLOT_CAPACITY);
  const missing = load<i32>(layout.LIVE_NODES) + count - capacity;
  if (missing <= 0) return;
  const added = min(max(missing, max(256, capacity >> 4)), layout.NODE_LIMIT - capacity);
  if (!added) return;
  const chunk = allocate(added * (layout.NODE_SIZE + layout.PLACE_SIZE));
  while (fresh < freshEnd) recycle(takeFresh());
  fresh = chunk;
  freshEnd = freshPlace = chunk + added * layout.NODE_SIZE;
  tally(layout.SLOT_CAPACITY, added);
}

/** A node in its initial state. There must be a free slot. */
export function takeSlot(): Node {
  let node = recycled;
  if (node.exists) recycled = node.next;
  else node = takeFresh();

  const id = node.id;
  const place = node.place;
  const address = node.address;
  for (let offset = 0; offset < layout.NODE_SIZE; offset += 16) store<v128>(address + offset, i32x4.splat(0));
  store<v128>(place, i32x4.splat(0));
  store<i64>(place, 0, layout.PLACE_MOVING);
  store<i32>(address, id, layout.ID);
  store<usize>(address, place, layout.PLACE);
  store<i32>(address, -1, layout.COLOR);
  store<v128>(address, f64x2.splat(1), layout.SCALE_X);
  store<i32>(address, layout.NO_TAG, layout.TAG);
  tally(layout.LIVE_NODES, 1);
  return node;
}

export function freeSlot(node: Node): void {
  release(node.extras, layout.EXTRAS_SIZE);
  recycle(node);
  tally(layout.LIVE_NODES, -1);
}

export function ensureExtras(node: Node): usize {
  if (!node.extras) node.extras = allocateZeroed(layout.EXTRAS_SIZE);
  return node.extras;
}

function takeFresh(): Node {
  const node = changetype<Node>(fresh);
  store<i32>(fresh, nextId++, layout.ID);
  store<usize>(fresh, freshPlace, layout.PLACE);
  fresh += layout.NODE_SIZE;
  freshPlace += layout.PLACE_SIZE;
  return node;
}

function recycle(node: Node): void {
  node.next = recycled;
  recycled = node;
}
