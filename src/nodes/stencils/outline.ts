// A stencil that is a rectangle or a path. Every back end clips to one directly.
import type { Clip } from '../../draw/content.js';
import { boundsOf, encloses, type Contours } from '../../draw/contours.js';
import { edgesOf } from '../../draw/edges.js';
import type { Rect } from '../../geometry.js';

export class Outline implements Clip {
  readonly contours: Contours;
  readonly inverted: boolean;
  readonly boxy: boolean;
  readonly edgesOf = edgesOf;

  constructor(contours: Contours, inverted: boolean, boxy: boolean) {
    this.boxy = boxy;
    this.contours = contours;
    this.inverted = inverted;
  }

  bounds(): Rect | null {
    return boundsOf(this.contours, 0);
  }

  contains(x: number, y: number): boolean {
    return encloses(this.contours, x, y) !== this.inverted;
  }
}
