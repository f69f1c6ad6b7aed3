export { allocate, release, reserveHeap, setDetachOnAllocate, setPageLimit, usedBytes } from './memory/heap';
export { ensureExtras, reserveSlots } from './memory/slots';
export { borrowString } from './memory/strings';
export { findChildByNameHash, findChildByTag, nextWithSameNameHash, storedChildren } from './tree/children';
export { displayedColor } from './tree/color';
export { oldestTree, queueTree, renewTree } from './tree/detached';
export { isWithin } from './tree/list';
export { hashName, setKey } from './tree/lookup';
export { sortChildren } from './tree/order';
export { attach, createNode, detach, freeNode, reattach, reorder, setArrival } from './space/edits';
export { layOutChildren, requestLayout } from './space/normalized';
export { forgetPicture, measureSubtree } from './space/settle';
export { noteNewLook, startMoving, wake } from './space/sleep';
export { nodeToParent, nodeToWorld } from './space/transform';
export {
  buildFrame,
  buildSubtree,
  closeStage,
  damageBox,
  listDrawOrder,
  listHits,
  listNear,
  openStage,
  republish,
} from './frame/frames';
export { projectStretch } from './frame/showing';
export { validateDetachedTrees, validateNode } from './frame/validate';
