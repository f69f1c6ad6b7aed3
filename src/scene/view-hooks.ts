// All that the rest of the engine knows of views. The first `View` brings the code, so other games do not carry it.
import type { Frame } from '../draw/backend.js';
import type { Node } from './node.js';
import type { StageContext } from './stage-context.js';

/** The nodes of a subtree under a point of its parent's space, topmost first. */
export type HitTest = (top: Node, x: number, y: number) => Node[];

export interface ViewHooks {
  /** Throws if giving the child this parent would make a view show itself. */
  checkMove(parent: Node, child: Node): void;
  /** Has the views whose pictures have changed repainted. It runs after every phase that may edit nodes. */
  prepare(context: StageContext, frame: Frame): void;
  /** Like `test`, with what is seen in each view put just before that view. */
  hitsAt(root: Node, x: number, y: number, test: HitTest): Node[];
  /** The views, on any stage, that would draw a node if they were drawn. */
  viewsShowing(node: Node): Node[];
  /** For an event that came through a view: gives the fields that differ for each listener. */
  retell(type: string, fields: object, listeners: Node[]): ((listener: Node) => object) | undefined;
  /** Whether a press began in a view that has since left the stage. */
  hasLostView(press: object): boolean;
}

export let viewHooks: ViewHooks | undefined;

export function setViewHooks(hooks: ViewHooks): void {
  viewHooks = hooks;
}
