// The walk's stack.
import { Affine } from '../math/affine';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { Node } from '../memory/node';
import { records } from './records';

export const enum Role {
  Parent,
  /** Its children were sorted among an ancestor's, and are in runs above it on the stack. */
  Joiner,
  /** Some of a node's children. The node itself has a level further down. */
  Run,
}

/** A node that the walk is inside. It starts with that node's world matrix. */
@unmanaged
export class Level extends Affine {
  address: usize;
  /** The children still to visit: addresses in the node's list or, if `selected`, offsets into `selections`. */
  cursor: usize;
  end: usize;
  selectionStart: usize;
  recordsBefore: usize;
  groupMark: usize;
  color: u32;
  /** Which of the node's flags count for its own record. */
  flagMask: i32;
  role: Role;
  selected: bool;
  /** The sleeping children that are out of view have been dropped already. */
  culled: bool;
  submitted: bool;
  /** A push record has been written. */
  pushed: bool;
  /** The children come from the node's kept run. */
  showsRun: bool;

  @inline
  get node(): Node {
    return changetype<Node>(this.address);
  }
}

export const LEVEL_SIZE: usize = 96;

export const levels = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
/** A stack of the children of levels that cannot be read straight from their list. */
export const selections = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));

/** The caller sets its cursor and end. */
export function pushLevel(node: Node, world: Affine, color: u32): Level {
  const level = changetype<Level>(levels.push(LEVEL_SIZE));
  level.set(world.xAxis, world.yAxis, world.origin);
  level.address = node.address;
  level.color = color;
  level.flagMask = -1;
  level.role = Role.Parent;
  level.selectionStart = selections.size;
  level.recordsBefore = records.size;
  level.selected = level.culled = level.submitted = level.pushed = level.showsRun = false;
  return level;
}
