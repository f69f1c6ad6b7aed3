// This folder's public names.
export { Node } from './node.js';
export { setPositions } from './positions.js';
export { reparent } from './reparent.js';
export type { BlendMode } from '../draw/blend.js';
