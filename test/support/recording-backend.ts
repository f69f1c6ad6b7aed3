// A back end that draws nothing, and notes what it was asked to do.
import { OPS, RECORD_WORDS, stateOf } from '../../src/core/records';

const PLAIN_CALLS =
  'begin end beginArea endArea tiling vector solid push pop pushLayer popLayer drawLayer dispose';

/** `canvas` and `renderer` are options for a stage. */
export function recordingBackend() {
  const calls: string[] = [];
  const backend = {
    ...Object.fromEntries(PLAIN_CALLS.split(' ').map((name) => [name, () => void calls.push(name)])),
    name: 'canvas',
    canPatch: false,
    paintsInPlace: false,
    sprites(first, end) {
      let record = first;
      while (record < end && !(stateOf(record) & OPS)) record += RECORD_WORDS;
      calls.push(`sprites ${(record - first) / RECORD_WORDS}`);
      return record;
    },
    quads: (list) => void calls.push(`quads ${list.count}`),
    createLayer(width, height) {
      calls.push('createLayer');
      return { width, height, release() {} };
    },
  };
  return { calls, canvas: { width: 1, height: 1, getContext() {} }, renderer: { $open: () => backend } };
}
