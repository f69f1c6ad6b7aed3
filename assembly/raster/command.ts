// The links from a command to the other entries of its list that it needs.
import { COMMAND_IMAGE, COMMAND_SIZE, EXTRA_CLIP, HAS_EXTRAS } from './layout';

/** All zeroes, for a command that has none. */
const NO_EXTRAS = memory.data(COMMAND_SIZE, 16);

export function extrasOf(command: usize): usize {
  return load<u32>(command, COMMAND_IMAGE) & HAS_EXTRAS ? command - COMMAND_SIZE : NO_EXTRAS;
}

/** 0 if there is none. */
export function clipOf(extras: usize): usize {
  return load<u32>(extras, EXTRA_CLIP) ? extras - load<u32>(extras, EXTRA_CLIP) : 0;
}
