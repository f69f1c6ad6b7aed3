// Local matrices. Nothing is cached: composing one costs less than the memory traffic of keeping it.
import * as layout from '../layout';
import { Affine, combine, swapped, timesX, timesY } from '../math/affine';
import { sinCos, tangent } from '../math/angles';
import { Node } from '../memory/node';

export const UNUSUAL_TRANSFORM = layout.HAS_SKEW | layout.HAS_ADDITIONAL | layout.IGNORES_ANCHOR;

const local = changetype<Affine>(memory.data(offsetof<Affine>(), 16));
const result = changetype<Affine>(layout.MATRIX_RESULT);

export function localMatrix(out: Affine, node: Node): void {
  const scale = node.scale;
  const turnX = sinCos(node.rotationX);
  const turnY = node.rotationY == node.rotationX ? turnX : sinCos(node.rotationY);
  let xAxis = timesX(f64x2.mul(swapped(turnY), f64x2(1, -1)), scale);
  let yAxis = timesY(turnX, scale);
  if (node.has(layout.HAS_SKEW)) {
    const unskewed = xAxis;
    xAxis = combine(unskewed, yAxis, f64x2(1, tangent(load<f64>(node.extras, layout.SKEW_Y))));
    yAxis = combine(unskewed, yAxis, f64x2(tangent(load<f64>(node.extras, layout.SKEW_X)), 1));
  }
  const pivot = f64x2.mul(node.anchor, node.size);
  const location = node.has(layout.IGNORES_ANCHOR) ? f64x2.add(node.location, pivot) : node.location;
  out.set(xAxis, yAxis, f64x2.sub(location, combine(xAxis, yAxis, pivot)));
  if (node.has(layout.HAS_ADDITIONAL))
    out.setProduct(out, changetype<Affine>(node.extras + layout.ADDITIONAL));
}

/** `parent` times the node's local matrix. A frame calls this for every node it visits. */
export function compose(out: Affine, parent: Affine, node: Node, flags: i32): void {
  if (flags & UNUSUAL_TRANSFORM || node.rotationX != node.rotationY) {
    localMatrix(local, node);
    out.setProduct(parent, local);
    return;
  }
  let xAxis = parent.xAxis;
  let yAxis = parent.yAxis;
  if (node.rotationX != 0) {
    const turn = inline.always(sinCos(node.rotationX));
    const unturned = xAxis;
    xAxis = f64x2.sub(timesY(unturned, turn), timesX(yAxis, turn));
    yAxis = combine(unturned, yAxis, turn);
  }
  xAxis = timesX(xAxis, node.scale);
  yAxis = timesY(yAxis, node.scale);
  const pivot = combine(xAxis, yAxis, f64x2.mul(node.anchor, node.size));
  out.set(xAxis, yAxis, f64x2.sub(parent.mapPoint(node.location), pivot));
}

/** Answers at MATRIX_RESULT. */
export function nodeToParent(node: Node): void {
  localMatrix(result, node);
}

/** Answers at MATRIX_RESULT. */
export function nodeToWorld(node: Node): void {
  localMatrix(result, node);
  for (node = node.parent; node.exists; node = node.parent) {
    localMatrix(local, node);
    result.setProduct(local, result);
  }
}
