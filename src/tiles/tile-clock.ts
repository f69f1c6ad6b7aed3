// The time that a map's animated tiles share. Only each kind of tile is advanced, however many cells show it.
import type { Tile } from '../assets/maps/tile-table.js';
import type { SpriteFrame } from '../assets/sprite-frame.js';
import { currentStamp } from '../draw/stamp.js';
import { noteChangeInPlace } from '../paint/kind.js';

/** In milliseconds. Steps that should add up to a frame's end can fall short by a rounding error. */
const TOLERANCE = 1e-6;

/** What one kind of animated tile shows now. */
export interface Playing {
  frame: SpriteFrame;
  /** A stamp from when it took that frame. */
  changedAt: number;
}

export class TileClock {
  /** In milliseconds. */
  private time = TOLERANCE;
  /** When the first of the present frames ends. */
  private due = Infinity;
  private readonly playing = new Map<Tile, Playing>();

  /** For an animated tile. The same object stays current from then on. */
  play(tile: Tile): Playing {
    if (!this.playing.has(tile))
      this.playing.set(tile, { frame: this.frameOf(tile), changedAt: currentStamp() });
    return this.playing.get(tile)!;
  }

  advance(seconds: number): void {
    this.time += seconds * 1000;
    if (this.time < this.due) return;
    this.due = Infinity;
    this.playing.forEach(this.update);
  }

  private readonly update = (playing: Playing, tile: Tile): void => {
    const frame = this.frameOf(tile);
    if (frame !== playing.frame) playing.changedAt = noteChangeInPlace();
    playing.frame = frame;
  };

  private frameOf(tile: Tile): SpriteFrame {
    const { frames, ends } = tile.$animation!;
    const phase = this.time % ends[ends.length - 1];
    let index = 0;
    while (ends[index] <= phase) index++;
    this.due = Math.min(this.due, this.time - phase + ends[index]);
    return frames[index];
  }
}

/** Every frame that a tile can show. */
export function framesOf(tile: Tile): readonly SpriteFrame[] {
  return tile.$animation?.frames ?? [tile.frame];
}
