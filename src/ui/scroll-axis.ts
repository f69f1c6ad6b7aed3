// One direction of a scroll view: how far it has scrolled, and how fast it is gliding.
import { clamp } from '../geometry.js';

/** In seconds: how long a glide takes to lose 63% of its speed. */
const GLIDE_TIME = 0.35;
/** In seconds: how far back a drag's speed is averaged. */
const SPEED_MEMORY = 0.04;
/** In units a second. */
const RESTING_SPEED = 10;

export class ScrollAxis {
  /** From the left, or from the top. */
  offset = 0;
  /** The greatest offset. */
  range = 0;
  /** In units a second. */
  speed = 0;
  /** How far it has been dragged since the last frame. */
  private dragged = 0;

  /** Whether there is room to move this way. */
  canMove(change: number): boolean {
    return change > 0 ? this.offset < this.range : change < 0 && this.offset > 0;
  }

  jumpTo(offset: number): void {
    this.offset = clamp(offset, 0, this.range);
    this.speed = this.dragged = 0;
  }

  drag(change: number): void {
    this.offset = clamp(this.offset + change, 0, this.range);
    this.dragged += change;
  }

  /** Speed is measured in frames, not by a clock, so injected input glides the same way every time. */
  measure(dt: number): void {
    if (!dt) return;
    this.speed += (this.dragged / dt - this.speed) * (1 - Math.exp(-dt / SPEED_MEMORY));
    this.dragged = 0;
  }

  /** The distance is exact for any `dt`, so a glide ends in the same place at any frame rate. */
  glide(dt: number): void {
    this.dragged = 0;
    if (!this.speed) return;
    const left = Math.exp(-dt / GLIDE_TIME);
    this.offset = clamp(this.offset + this.speed * GLIDE_TIME * (1 - left), 0, this.range);
    this.speed *= left;
    // A glide comes to rest on a whole unit, where text is sharpest.
    if (Math.abs(this.speed) < RESTING_SPEED || !this.canMove(this.speed))
      this.jumpTo(Math.round(this.offset));
  }
}
