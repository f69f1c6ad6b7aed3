// A map's tile objects that have collision shapes. Any of them may have been moved, so each is looked at for every
// query, but most are ruled out by a few numbers.
import * as layout from '../../assembly/layout.js';
import { heap } from '../core/instance.js';
import { mapBox, newBox } from '../draw/boxes.js';
import { invert, type Rect } from '../geometry.js';
import type { Node } from '../scene/node.js';
import { matrixWithin } from '../scene/within.js';
import type { TileObject } from './object-nodes.js';

const UNUSUAL = layout.HAS_ADDITIONAL | layout.HAS_SKEW;

/** The area, in the space of the parent that was last met. */
const inParent = /* @__PURE__ */ newBox();

export class SolidObjects {
  readonly all: readonly TileObject[];
  private readonly nodes: readonly Node[];
  /** For each, how far its shapes go from its origin, across plus up. */
  private readonly reaches: Float64Array;

  constructor(objects: readonly TileObject[]) {
    this.all = objects.filter(({ shapes }) => shapes.length);
    this.nodes = this.all.map(({ node }) => node);
    this.reaches = Float64Array.from(this.all, ({ shapes }) =>
      shapes.reduce(
        (most, { x, y, width, height }) => Math.max(most, Math.abs(x) + width + Math.abs(y) + height),
        0,
      ),
    );
  }

  /** Those that may have a shape in an area of the map's space. */
  near(map: Node, area: Rect): TileObject[] {
    const { nodes } = this;
    const found: TileObject[] = [];
    let lastParent = -1;
    let isInMap = false;
    for (let i = 0; i < nodes.length; i++) {
      const at = nodes[i].$at;
      if (!at || heap.i32[(at + layout.FLAGS) >> 2] & UNUSUAL) {
        found.push(this.all[i]);
        continue;
      }
      if (heap.i32[(at + layout.PARENT) >> 2] !== lastParent) {
        lastParent = heap.i32[(at + layout.PARENT) >> 2];
        isInMap = enterParent(map, nodes[i].parent, area);
      }
      if (isInMap && this.mayReach(i)) found.push(this.all[i]);
    }
    return found;
  }

  /** However it is turned, and whether or not it ignores its anchor. */
  private mayReach(index: number): boolean {
    const { f64 } = heap;
    const { $at: at, $placeAt: place } = this.nodes[index];
    const toAnchor =
      Math.abs(f64[(at + layout.ANCHOR_X) >> 3] * f64[(at + layout.WIDTH) >> 3]) +
      Math.abs(f64[(at + layout.ANCHOR_Y) >> 3] * f64[(at + layout.HEIGHT) >> 3]);
    const scale = Math.max(
      Math.abs(f64[(at + layout.SCALE_X) >> 3]),
      Math.abs(f64[(at + layout.SCALE_Y) >> 3]),
    );
    const reach = (this.reaches[index] + toAnchor) * scale + toAnchor;
    const x = f64[place >> 3] - inParent.x;
    const y = f64[(place >> 3) + 1] - inParent.y;
    return x > -reach && x < inParent.width + reach && y > -reach && y < inParent.height + reach;
  }
}

function enterParent(map: Node, parent: Node | null, area: Rect): boolean {
  const toMap = parent && matrixWithin(map, parent);
  const toParent = toMap && invert(toMap);
  if (toParent) mapBox(inParent, toParent, area);
  return !!toParent;
}
