import { identity, transformPoint } from '../geometry.js';
import { checkLocalZ, checkNode } from './arguments.js';
import { attempt, beginOperation, endOperation } from '../callbacks.js';
import { checkCanMove } from './edits.js';
import type { Node } from './node.js';
import { restoreBoth } from '../core/parking.js';

const DEGREES = 180 / Math.PI;
/** Rounding must not turn a plain rotation into two different rotation skews. */
const SAME_ANGLE = 1e-9;

/**
 * Moves a node to another parent without a jump: it keeps its place, angle and size on the stage, and its timers and
 * actions. Its hooks run as for a removal without cleanup, then an addition. Throws, changing nothing, if the new
 * parent is inside the node or has a scale of 0.
 */
export function reparent(node: Node, parent: Node, localZOrder?: number): void {
  checkNode('reparent', 'the node', node);
  checkNode('reparent', 'the parent', parent);
  if (localZOrder !== undefined) checkLocalZ(node, localZOrder);
  restoreBoth(parent, node);
  checkCanMove(parent, node);

  const toNew = parent.getWorldToNodeTransform();
  const toWorld = node.parent?.getNodeToWorldTransform() ?? identity();
  const carryVector = (x: number, y: number): [number, number] => {
    const [worldX, worldY] = [toWorld.a * x + toWorld.c * y, toWorld.b * x + toWorld.d * y];
    return [toNew.a * worldX + toNew.c * worldY, toNew.b * worldX + toNew.d * worldY];
  };

  const shift = node.isIgnoreAnchorPointForPosition() ? node.getAnchorPointInPoints() : { x: 0, y: 0 };
  const onStage = transformPoint(toWorld, node.x + shift.x, node.y + shift.y);
  const { x, y } = transformPoint(toNew, onStage.x, onStage.y);
  const [turnX, turnY] = [node.getRotationSkewX(), node.getRotationSkewY()];
  const [a, b] = carryVector(Math.cos(turnY / DEGREES), -Math.sin(turnY / DEGREES));
  const [c, d] = carryVector(Math.sin(turnX / DEGREES), Math.cos(turnX / DEGREES));
  // Between a mirrored parent and a plain one, the mirroring goes into the node's x scale.
  const mirror =
    Math.sign((toWorld.a * toWorld.d - toWorld.b * toWorld.c) * (toNew.a * toNew.d - toNew.b * toNew.c)) || 1;
  const newTurnX = nearest(Math.atan2(c, d) * DEGREES, turnX);
  const newTurnY = nearest(Math.atan2(-b * mirror, a * mirror) * DEGREES, newTurnX);

  const mark = beginOperation();
  attempt(() => node.removeFromParent(false));
  attempt(() => {
    node.setPosition(x - shift.x, y - shift.y);
    node.setScale(node.scaleX * Math.hypot(a, b) * mirror, node.scaleY * Math.hypot(c, d));
    node.setRotationSkewX(newTurnX);
    node.setRotationSkewY(Math.abs(newTurnY - newTurnX) < SAME_ANGLE ? newTurnX : newTurnY);
    parent.addChild(node, localZOrder);
  });
  endOperation(mark);
}

/** The same direction, within half a turn of another. */
function nearest(degrees: number, to: number): number {
  return degrees + Math.round((to - degrees) / 360) * 360;
}
