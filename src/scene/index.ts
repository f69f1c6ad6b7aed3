// This folder's public names.
export { Node } from './node.js';
export { reparent } from './reparent.js';
export type { BlendMode } from './visual-node.js';
