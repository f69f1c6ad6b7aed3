// The whole forest at a glance, painted as it is planted, with a box for the part in view.

import type { Point, Size } from 'zelkova2d';
import { find } from '../site/dom.js';
import { COLORS } from './art.js';
import { ROWS, SIDE } from './forest.js';
import type { Kind } from './terrain.js';

/** The map shows one sprite in this many, each way. */
const STRIDE = 4;
const PIXELS = ROWS / STRIDE;
const MAP_COLORS: Partial<Record<Kind, string>> = {
  shore: COLORS.shore,
  water: COLORS.water,
  ripple: COLORS.water,
  'tree-green': '#2a6342',
  'tree-gold': '#e6ad45',
  'tree-rust': '#b8492a',
};

export class ForestMap {
  private readonly canvas = find('#map', HTMLCanvasElement);
  private readonly marker = find('#marker', HTMLElement);
  private readonly context = this.canvas.getContext('2d')!;

  /** `onPress` gets a point of the forest. */
  constructor(onPress: (point: Point) => void) {
    const { canvas } = this;
    canvas.width = canvas.height = PIXELS;
    canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      onPress({ x: (offsetX / canvas.clientWidth) * SIDE, y: (1 - offsetY / canvas.clientHeight) * SIDE });
    });
  }

  paintRow(row: number, kinds: readonly Kind[]): void {
    if (row % STRIDE !== 0) return;
    for (let x = 0; x < PIXELS; x++) {
      this.context.fillStyle = MAP_COLORS[kinds[x * STRIDE]] ?? COLORS.ground;
      this.context.fillRect(x, PIXELS - 1 - row / STRIDE, 1, 1);
    }
  }

  /** Both are in the forest's units. */
  markView(middle: Point, { width, height }: Size): void {
    const { style } = this.marker;
    style.left = share(middle.x);
    style.bottom = share(middle.y);
    style.width = share(width);
    style.height = share(height);
  }
}

function share(length: number): string {
  return `${((100 * length) / SIDE).toFixed(2)}%`;
}
