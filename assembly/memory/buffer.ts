import { enlarge, release, roundToLine } from './heap';

export const BUFFER_SIZE = 12;
const LARGE: usize = 1 << 20;

/** A growable run of bytes. All zeroes is an empty one. Growing may move it, so hold offsets, not addresses. */
@unmanaged
export class Buffer {
  data: usize;
  size: usize;
  capacity: usize;

  @inline
  get end(): usize {
    return this.data + this.size;
  }

  @inline
  reserve(bytes: usize): void {
    if (bytes > this.capacity) this.grow(bytes);
  }

  /** Appends uninitialised bytes, and returns their address. */
  @inline
  push(bytes: usize): usize {
    const size = this.size;
    this.reserve(size + bytes);
    this.size = size + bytes;
    return this.data + size;
  }

  swap(other: Buffer): void {
    for (let offset: usize = 0; offset < <usize>BUFFER_SIZE; offset += 4) {
      const mine = changetype<usize>(this) + offset;
      const theirs = changetype<usize>(other) + offset;
      const word = load<u32>(mine);
      store<u32>(mine, load<u32>(theirs));
      store<u32>(theirs, word);
    }
  }

  free(): void {
    release(this.data, this.capacity);
    this.data = this.size = this.capacity = 0;
  }

  /** Frees it if it is large, and far larger than it needs to be. What it holds must be of no more use. */
  trim(needed: usize): void {
    if (this.capacity > max(needed * 8, LARGE)) this.free();
  }

  private grow(bytes: usize): void {
    const capacity = roundToLine(max<usize>(bytes + (bytes >> 3), 1024));
    this.data = enlarge(this.data, this.capacity, capacity);
    this.capacity = capacity;
  }
}
