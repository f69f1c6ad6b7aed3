// Blend modes, numbered once for nodes, draw records and every back end.

/**
 * How paint mixes with what is behind it: `'add'` and `'screen'` lighten, and `'multiply'` darkens. `'erase'` takes
 * away what is behind it, as far back as the nearest isolated ancestor.
 */
export type BlendMode = 'normal' | 'add' | 'multiply' | 'screen' | 'erase';

/** A mode's number is its place here. */
export const BLEND_MODES: readonly BlendMode[] = ['normal', 'add', 'multiply', 'screen', 'erase'];

/** What a canvas calls each. */
export const OPERATIONS: readonly GlobalCompositeOperation[] = [
  'source-over',
  'lighter',
  'multiply',
  'screen',
  'destination-out',
];

export const NORMAL = 0;
export const ADD = 1;
export const ERASE = 4;
