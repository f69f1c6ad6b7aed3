import * as layout from '../layout';

/** A view of a node's slot, at the offsets that the host also uses. Pairs of f64s read as one (x, y) vector. */
// prettier-ignore
@unmanaged
export class Node {
  @inline get address(): usize { return changetype<usize>(this); }
  @inline get exists(): bool { return this.address != 0; }

  @inline get id(): i32 { return load<i32>(this.address, layout.ID); }
  @inline get place(): usize { return load<usize>(this.address, layout.PLACE); }
  @inline get mark(): usize { return load<usize>(this.place, layout.PLACE_MARK); }
  @inline get color(): u32 { return load<u32>(this.address, layout.COLOR); }
  @inline get stamp(): i32 { return load<i32>(this.address, layout.STAMP); }
  @inline get flash(): u32 { return load<u32>(this.address, layout.FLASH); }
  @inline get y(): f64 { return load<f64>(this.place, layout.PLACE_Y); }
  @inline get width(): f64 { return load<f64>(this.address, layout.WIDTH); }
  @inline get height(): f64 { return load<f64>(this.address, layout.HEIGHT); }
  @inline get rotationX(): f64 { return load<f64>(this.address, layout.ROTATION_X); }
  @inline get rotationY(): f64 { return load<f64>(this.address, layout.ROTATION_Y); }
  @inline get globalZ(): f64 { return load<f64>(this.address, layout.GLOBAL_Z); }
  @inline get scale(): v128 { return load<v128>(this.address, layout.SCALE_X); }
  @inline get size(): v128 { return load<v128>(this.address, layout.WIDTH); }
  @inline get anchor(): v128 { return load<v128>(this.address, layout.ANCHOR_X); }

  @inline get flags(): i32 { return load<i32>(this.address, layout.FLAGS); }
  @inline set flags(value: i32) { store<i32>(this.address, value, layout.FLAGS); }
  @inline get location(): v128 { return load<v128>(this.place); }
  @inline set location(value: v128) { store<v128>(this.place, value); }
  @inline get localZ(): i32 { return load<i32>(this.address, layout.LOCAL_Z); }
  @inline set localZ(value: i32) { store<i32>(this.address, value, layout.LOCAL_Z); }
  @inline get arrival(): u32 { return load<u32>(this.address, layout.ARRIVAL); }
  @inline set arrival(value: u32) { store<u32>(this.address, value, layout.ARRIVAL); }
  @inline get position(): u32 { return load<u32>(this.address, layout.POSITION); }
  @inline set position(value: u32) { store<u32>(this.address, value, layout.POSITION); }
  @inline get children(): usize { return load<usize>(this.address, layout.CHILDREN); }
  @inline set children(value: usize) { store<usize>(this.address, value, layout.CHILDREN); }
  @inline get chain(): usize { return load<usize>(this.address, layout.CHAIN); }
  @inline set chain(value: usize) { store<usize>(this.address, value, layout.CHAIN); }
  @inline get run(): usize { return load<usize>(this.address, layout.RUN); }
  @inline set run(value: usize) { store<usize>(this.address, value, layout.RUN); }
  @inline get extras(): usize { return load<usize>(this.address, layout.EXTRAS); }
  @inline set extras(value: usize) { store<usize>(this.address, value, layout.EXTRAS); }

  @inline get parent(): Node { return changetype<Node>(load<usize>(this.address, layout.PARENT)); }
  @inline set parent(node: Node) { store<usize>(this.address, node.address, layout.PARENT); }
  @inline get next(): Node { return changetype<Node>(load<usize>(this.address, layout.NEXT)); }
  @inline set next(node: Node) { store<usize>(this.address, node.address, layout.NEXT); }
  @inline get previous(): Node { return changetype<Node>(load<usize>(this.address, layout.PREVIOUS)); }
  @inline set previous(node: Node) { store<usize>(this.address, node.address, layout.PREVIOUS); }

  @inline has(flags: i32): bool { return (this.flags & flags) != 0; }
  @inline raise(flags: i32): void { this.flags = this.flags | flags; }
  @inline clear(flags: i32): void { this.flags = this.flags & ~flags; }
  @inline clearTouched(): void { this.clear(layout.TOUCHED); store<i32>(this.place, 0, layout.PLACE_MOVING); }
}

/** Stands for a missing node. Links use it instead of null, which would cost a check on every read. */
export const NONE = changetype<Node>(0);

export function nodeAt(pointer: usize): Node {
  return changetype<Node>(load<usize>(pointer));
}

/** Bytes of node addresses that one prefetch covers. */
export const PREFETCH_SPAN: usize = 128;

/** Takes the sum of reads that are made only to fetch memory, so that the compiler keeps them. */
export const prefetchSink = memory.data(4, 4);

/** WASM has no prefetch instruction, but reads in a tight loop wait for memory together instead of in turn. */
export function prefetchNodes(pointers: usize): void {
  // The processor already reads ahead when they are in memory order.
  if (
    load<usize>(pointers + PREFETCH_SPAN - 4) - load<usize>(pointers) ==
    (PREFETCH_SPAN / 4 - 1) * layout.NODE_SIZE
  )
    return;
  // Siblings tend to be alike, so the first says whether their second cache lines will be read too.
  const first = nodeAt(pointers);
  const second = first.has(layout.CENTRED_LEAF) || !first.exists ? 0 : layout.CHILDREN;
  let sum = 0;
  for (let offset: usize = 0; offset < PREFETCH_SPAN; offset += 4) {
    const node = nodeAt(pointers + offset);
    sum += node.flags + load<i32>(node.address + second);
  }
  for (let offset: usize = 0; offset < PREFETCH_SPAN; offset += 4)
    sum += load<i32>(nodeAt(pointers + offset).place);
  store<i32>(prefetchSink, sum);
}
