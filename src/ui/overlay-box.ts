// Keeps an element over a node's content box. It runs in every frame that changes, so it reads the core's memory
// directly and makes no garbage unless the element has to move.
import { HEIGHT, MATRIX_RESULT, WIDTH } from '../../assembly/layout.js';
import { core, heap } from '../core/instance.js';
import type { Rect } from '../geometry.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';

/** A page's own rules for divs must not move it or show it. `all: unset` would make every restyle many times slower. */
const STYLE =
  'position:absolute;left:0;top:0;margin:0;padding:0;border:0;outline:0;background:none;box-sizing:border-box;' +
  'transform-origin:0 0;white-space:pre;color:transparent;forced-color-adjust:none';
/** Less than this is a rounding error, not a move. */
const TOLERANCE = 1e-4;
const MATRIX = MATRIX_RESULT >> 3;

/** A matrix as a, b, c, d, tx and ty, then a width and a height. */
const wanted = /* @__PURE__ */ new Float64Array(8);

export class OverlayBox {
  readonly element: HTMLElement;
  private readonly node: Node;
  /** From the element's pixels to the stage's units. Both count down from the top left. */
  private readonly toStage = new Float64Array(6);
  private readonly written = new Float64Array(8).fill(Infinity);

  constructor(element: HTMLElement, node: Node, extraStyle: string = '') {
    this.element = element;
    this.node = node;
    element.style.cssText = extraStyle + STYLE;
  }

  /** `outer` is the box whose element holds this one's. It must have been placed first. An `area` stands for the content box. */
  place(outer: OverlayBox | undefined, stage: Stage, area?: Rect | null): void {
    const { toStage, written, element } = this;
    const at = this.node.$at;
    core.nodeToWorld(at);
    const { f64 } = heap;
    wanted[6] = area ? area.width : f64[(at + WIDTH) >> 3]!;
    wanted[7] = area ? area.height : f64[(at + HEIGHT) >> 3]!;
    toStage[0] = f64[MATRIX]!;
    toStage[1] = -f64[MATRIX + 1]!;
    toStage[2] = -f64[MATRIX + 2]!;
    toStage[3] = f64[MATRIX + 3]!;
    toStage[4] = f64[MATRIX + 4]! - toStage[2] * wanted[7];
    toStage[5] = stage.height - f64[MATRIX + 5]! - toStage[3] * wanted[7];
    if (area) {
      toStage[4] += toStage[0] * area.x - toStage[2] * area.y;
      toStage[5] += toStage[1] * area.x - toStage[3] * area.y;
    }
    wanted.set(toStage);
    if (outer) undo(outer.toStage);

    let moved = false;
    for (let i = 0; i < 8; i++) moved ||= Math.abs(wanted[i]! - written[i]!) > TOLERANCE;
    if (!moved) return;
    element.style.transform = `matrix(${wanted.subarray(0, 6).join()})`;
    if (wanted[6] !== written[6]) element.style.width = `${wanted[6]}px`;
    if (wanted[7] !== written[7]) element.style.height = `${wanted[7]}px`;
    written.set(wanted);
  }
}

/** Follows the wanted matrix with the inverse of another. */
function undo(outer: Float64Array): void {
  const determinant = outer[0]! * outer[3]! - outer[1]! * outer[2]! || 1;
  for (let i = 0; i < 6; i += 2) {
    const x = wanted[i]! - (i === 4 ? outer[4]! : 0);
    const y = wanted[i + 1]! - (i === 4 ? outer[5]! : 0);
    wanted[i] = (outer[3]! * x - outer[2]! * y) / determinant;
    wanted[i + 1] = (outer[0]! * y - outer[1]! * x) / determinant;
  }
}

export function isOnScreen(node: Node, stage: Stage): boolean {
  core.nodeToWorld(node.$at);
  const { f64 } = heap;
  for (let axis = 0; axis < 2; axis++) {
    const along = f64[MATRIX + axis]! * f64[(node.$at + WIDTH) >> 3]!;
    const up = f64[MATRIX + 2 + axis]! * f64[(node.$at + HEIGHT) >> 3]!;
    const least = f64[MATRIX + 4 + axis]! + Math.min(along, 0) + Math.min(up, 0);
    if (least > (axis ? stage.height : stage.width) || least + Math.abs(along) + Math.abs(up) < 0)
      return false;
  }
  return true;
}
