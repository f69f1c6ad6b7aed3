// The time that a map's animated tiles share. A tile's frame follows from the time alone, so nothing is advanced.
// Whatever draws a frame asks to be told when that frame ends, and so tiles that are not drawn cost nothing.
import type { Tile } from '../assets/maps/tile-table.js';
import type { SpriteFrame } from '../assets/sprite-frame.js';

/** In milliseconds. Steps that should add up to a frame's end can fall short by a rounding error. */
const TOLERANCE = 1e-6;

export interface Watcher {
  /** When the first of the frames that it drew ends. Infinity if it is not waiting. */
  due: number;
  /** Has it drawn again, if it is still in view. */
  expire(): void;
}

export class TileClock {
  /** In milliseconds. */
  private time = TOLERANCE;
  private readonly waiting: Watcher[] = [];

  /** The frame that a tile shows now. The watcher expires when it ends. */
  frameOf(tile: Tile, watcher: Watcher): SpriteFrame {
    if (!tile.$animation) return tile.frame;
    const { frames, ends } = tile.$animation;
    const phase = this.time % ends[ends.length - 1];
    let index = 0;
    while (ends[index] <= phase) index++;
    const due = this.time - phase + ends[index];
    if (due < watcher.due) {
      if (watcher.due === Infinity) this.waiting.push(watcher);
      watcher.due = due;
    }
    return frames[index];
  }

  advance(seconds: number): void {
    const { waiting } = this;
    this.time += seconds * 1000;
    for (let i = waiting.length - 1; i >= 0; i--) {
      const watcher = waiting[i];
      if (watcher.due > this.time) continue;
      waiting[i] = waiting[waiting.length - 1];
      waiting.pop();
      watcher.due = Infinity;
      watcher.expire();
    }
  }
}

/** Every frame that a tile can show. */
export function framesOf(tile: Tile): readonly SpriteFrame[] {
  return tile.$animation?.frames ?? [tile.frame];
}
