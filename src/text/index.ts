// This folder's public names.
export { BitmapLabel, type BitmapLabelStyle } from './bitmap-label.js';
export { Label } from './label.js';
export type { TextSpan } from './spans.js';
export type { LabelStyle } from './text-style.js';
