// How an item reached the canvas: in a batch, or the ordinary way and why.

/**
 * Why items were drawn the ordinary way, with a canvas call each.
 * - `'off'`: the stage's `compositor` is `'never'`.
 * - `'no-gain'`: that is expected to be faster, as it is for a few items.
 * - `'own-drawing'`: a `CanvasNode`.
 * - `'unreadable'`: the browser does not let its image be read, or any canvas.
 * - `'changing'`: a large picture that is live, or has just been invalidated.
 * - `'too-large'`: a picture of over 12 million pixels, or with a side over 8,187.
 * - `'no-room'`: the budget for kept pictures is full.
 */
export type UnbatchedReason =
  'off' | 'no-gain' | 'own-drawing' | 'unreadable' | 'changing' | 'too-large' | 'no-room';

export const BATCHED = 0;
export const OFF = 1;
export const NO_GAIN = 2;
// From here on the cause is the item itself, which splits any batch that it lies in.
export const OWN_DRAWING = 3;
export const UNREADABLE = 4;
export const CHANGING = 5;
export const TOO_LARGE = 6;
export const NO_ROOM = 7;

/** For each route after the first. */
export const REASONS: readonly UnbatchedReason[] = [
  'off',
  'no-gain',
  'own-drawing',
  'unreadable',
  'changing',
  'too-large',
  'no-room',
];
