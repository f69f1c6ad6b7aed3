// Draw lists, read straight from the core.
import * as layout from '../../assembly/layout';
import { core, heap, readInt } from '../../src/core/instance';
import { nodes } from '../../src/core/tables';

export const [WIDTH, HEIGHT] = [400, 300];

const KINDS = {
  [layout.OP_CUSTOM]: 'custom',
  [layout.OP_PUSH_CLIP]: 'push',
  [layout.OP_POP_CLIP]: 'pop',
  [layout.OP_CACHED]: 'cached',
  0: 'sprite',
};

export function readRecords(start = readInt(layout.RECORDS), size = readInt(layout.RECORDS_SIZE)) {
  return Array.from({ length: size / layout.RECORD_SIZE }, (_, i) => {
    const at = start + i * layout.RECORD_SIZE;
    const state = readInt(at + layout.RECORD_STATE);
    const [left, top, right, bottom] = new Int16Array(heap.i32.buffer, at + layout.RECORD_BOX, 4);
    return {
      kind: KINDS[state & layout.ANY_OP],
      node: nodes[readInt(at + layout.RECORD_ID)]!,
      state,
      opacity: state >>> 24,
      blend: (state >> layout.STATE_BLEND_SHIFT) & 7,
      rgb: readInt(at + layout.RECORD_COLOR) & 0xffffff,
      stamp: readInt(at + layout.RECORD_STAMP),
      flash: readInt(at + layout.RECORD_FLASH) >>> 0,
      box: [0 - left, 0 - top, right, bottom],
      words: heap.i32.slice(at >> 2, (at + layout.RECORD_SIZE) >> 2).join(),
    };
  });
}

/** Returns a function that builds a frame of the tree, as a stage would. */
export function framesOf(root) {
  const buffers = core.openStage(root.$at);
  return () => {
    const change = core.buildFrame(root.$at, buffers, WIDTH, HEIGHT, 1, 1, 0, 0, 1);
    const visited = readInt(layout.VISITED);
    const patches: { box: number[]; kinds: string[] }[] = [];
    const end = readInt(layout.RECORDS) + readInt(layout.RECORDS_SIZE);
    for (let at = readInt(layout.RECORDS); change === layout.FRAME_PATCHED && at < end;) {
      const size = readInt(at + layout.PATCH_SIZE);
      const kinds = readRecords(at + layout.PATCH_HEADER_SIZE, size).map(({ kind }) => kind);
      patches.push({ box: [0, 4, 8, 12].map((side) => readInt(at + side)), kinds });
      at += layout.PATCH_HEADER_SIZE + size;
    }
    core.republish(buffers, 0);
    return { change, visited, patches, records: readRecords() };
  };
}

/** The records of a node's own picture, in its own space. */
export function pictureOf(node, { depth = 0, box = [-1e6, -1e6, 1e6, 1e6], rgb = 0xffffff } = {}) {
  core.buildSubtree(node.$at, depth, 1, 0, 0, 1, 0, 0, box[0], box[1], box[2], box[3], rgb);
  return readRecords();
}
