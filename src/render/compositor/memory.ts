// Blocks of the compositor's memory. Commands hold bare addresses, so a block that is released while any list waits to
// be composited is only retired, and is freed once none does.
import type { Address } from '../../core/exports.js';
import { raster, startRaster, stopRaster } from '../../core/raster.js';
import { forgetPixels } from '../../paint/pixel-cache.js';

/** In bytes: how much may be retired before lists should be composited, to free it. */
const MOST_RETIRED = 32 << 20;
/** Memory up to this size is never worth giving up. */
const SMALL = 16 << 20;
/** Memory is given up if no more than a quarter of it has been in use for this many frames. */
const IDLE_FRAMES = 300;

/** An address and a size for each. */
const retired: number[] = [];
let retiredWords = 0;
let retiredBytes = 0;
let waitingLists = 0;
let bytesInUse = 0;
let idleFrames = 0;
let mostInFrame = 0;
let stages = 0;
let openFrames = 0;

/** These run when the memory is given up, to forget addresses in it and views of it. */
export const forgetters: (() => void)[] = [];

export function allocate(bytes: number): Address {
  startRaster();
  const block = raster.allocate(bytes);
  bytesInUse += bytes;
  mostInFrame = Math.max(mostInFrame, bytesInUse);
  return block;
}

export function release(block: Address, bytes: number): void {
  if (!block) return;
  retired[retiredWords++] = block;
  retired[retiredWords++] = bytes;
  retiredBytes += bytes;
  noteLists(0);
}

/** For a block that no command has the address of. */
export function releaseAtOnce(block: Address, bytes: number): void {
  raster.release(block, bytes);
  bytesInUse -= bytes;
}

/** Call it with 1 when a list gets its first command, and with -1 when it is emptied. */
export function noteLists(change: number): void {
  waitingLists += change;
  if (waitingLists) return;
  for (let i = 0; i < retiredWords; i += 2) raster.release(retired[i]!, retired[i + 1]!);
  bytesInUse -= retiredBytes;
  retiredWords = retiredBytes = 0;
}

export function isCrowded(): boolean {
  return retiredBytes > MOST_RETIRED;
}

/** Call it with 1 for a new back end, and with -1 when it is disposed of. */
export function noteStages(change: number): void {
  stages += change;
  if (!stages) giveUp();
}

/** Call it with 1 when a frame begins, and with -1 when it ends. One stage can draw inside another's frame. */
export function noteFrames(change: number): void {
  openFrames += change;
  if (openFrames || !raster) return;
  idleFrames = mostInFrame * 4 + SMALL < raster.usedBytes() ? idleFrames + 1 : 0;
  mostInFrame = bytesInUse;
  if (idleFrames > IDLE_FRAMES) giveUp();
}

function giveUp(): void {
  if (openFrames || !(raster?.usedBytes() > SMALL)) return;
  // Every image belongs to an entry of the cache.
  forgetPixels();
  stopRaster();
  bytesInUse = mostInFrame = idleFrames = 0;
  for (const forget of forgetters.splice(0)) forget();
}
