// The core's tables, with their real types. The core knows only that something occupies a slot; it is always a Node.
import type { Address } from '../core/exports.js';
import * as parking from '../core/parking.js';
import * as tables from '../core/tables.js';
import type { Content } from '../paint/kind.js';
import type { Node } from './node.js';

/** By slot id. Only nodes that are on a stage are sure to be here. */
export const nodes = tables.nodes as readonly (Node | undefined)[];
export const paints = tables.paints as (Content | undefined)[];

export const nodeAt = tables.nodeAt as (address: Address) => Node | null;
/** In stored order. */
export const appendChildren = tables.appendChildren as unknown as (list: Node[], parent: Address) => Node[];
/** Parents come before their children. */
export const subtreeOf = parking.subtreeOf as unknown as (top: Node) => Node[];
