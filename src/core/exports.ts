/** Where something is in the core's memory. 0 means none. */
export type Address = number;

/** What assembly/index.ts exports. Each is documented where it is defined. Booleans cross as 0 and 1. */
export interface CoreExports {
  memory: WebAssembly.Memory;
  setDetachOnAllocate(on: number): void;
  setPageLimit(pages: number): void;
  usedBytes(): number;
  borrowString(length: number): Address;

  allocate(bytes: number): Address;
  release(block: Address, bytes: number): void;
  reserveHeap(bytes: number): void;
  reserveSlots(count: number): void;
  createNode(): Address;
  freeNode(node: Address): void;
  ensureExtras(node: Address): Address;
  oldestTree(frames: number): Address;
  renewTree(node: Address): Address;
  queueTree(root: Address, queued: number): void;

  attach(parent: Address, child: Address, localZ: number): void;
  reattach(parent: Address, child: Address): void;
  detach(child: Address): void;
  isWithin(node: Address, top: Address): number;
  reorder(child: Address, localZ: number): void;
  setArrival(child: Address, arrival: number): void;
  sortChildren(parent: Address): void;
  storedChildren(parent: Address): Address;

  hashName(name: string): number;
  setKey(node: Address, field: number, key: number): void;
  findChildByTag(parent: Address, tag: number): Address;
  findChildByNameHash(parent: Address, hash: number): Address;
  nextWithSameNameHash(child: Address): Address;

  wake(node: Address): void;
  startMoving(node: Address): void;
  noteNewLook(node: Address): void;
  forgetPicture(node: Address): void;
  measureSubtree(node: Address): void;
  requestLayout(parent: Address, found: number): void;
  layOutChildren(parent: Address): void;
  nodeToParent(node: Address): void;
  nodeToWorld(node: Address): void;
  displayedColor(node: Address): number;

  openStage(root: Address): Address;
  closeStage(root: Address, buffers: Address): void;
  damageBox(buffers: Address, left: number, top: number, right: number, bottom: number): void;
  buildFrame(
    root: Address,
    buffers: Address,
    width: number,
    height: number,
    scaleX: number,
    scaleY: number,
    offsetX: number,
    offsetY: number,
    mayPatch: number,
    handsOverRuns: number,
  ): number;
  buildSubtree(
    node: Address,
    depth: number,
    a: number,
    b: number,
    c: number,
    d: number,
    tx: number,
    ty: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
    rgb: number,
  ): void;
  projectStretch(run: Address, first: number, end: number, width: number, height: number): void;
  republish(buffers: Address, patches: number): void;
  listHits(root: Address, x: number, y: number): void;
  listNear(top: Address, left: number, bottom: number, right: number, roof: number): void;
  listDrawOrder(root: Address): void;

  validateNode(node: Address): string;
  validateDetachedTrees(): string;
}
