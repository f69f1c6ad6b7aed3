// What a camera keeps for x, and again for y.
import { FRACTION } from '../fraction.js';
import { Chase } from './chase.js';

export class Axis {
  readonly chase = new Chase();
  /** The camera's position, while it is being worked out. */
  position = FRACTION;
  /** Where the camera last put itself, which shows whether the game has moved it since. */
  seen = NaN;
  /** The positions that the bounds allow. */
  private least = -Infinity;
  private most = Infinity;
  /** The middle of the view in device pixels: exactly, and as it was last shown. */
  private exact = NaN;
  private shown = NaN;

  /** Unless it `glides`, a new chase starts at the target. */
  follow(target: number, dt: number, glides: boolean): void {
    const { chase } = this;
    if (this.seen !== this.position) chase.reset(glides ? this.position : target, target);
    chase.advance(target, dt);
    this.seen = this.position = chase.position;
  }

  /** Keeps a view of this size within the `room` that begins at `start`, or else centres it there. */
  keepInside(size: number, start: number, room: number): void {
    const half = Math.min(size, room) / 2;
    this.least = start + half;
    this.most = start + room - half;
    const kept = Math.min(Math.max(this.position, this.least), this.most);
    if (this.seen === this.position) this.seen = kept;
    this.position = kept;
  }

  /** A shake's offset, turned inward if it would leave the bounds, and cut short if that would too. */
  bounce(offset: number): number {
    const [back, on] = [this.least - this.position, this.most - this.position];
    return Math.min(Math.max(offset < back || offset > on ? -offset : offset, back), on);
  }

  /**
   * The position, rounded to a whole pixel so that every pixel of the art keeps its shape as it scrolls.
   * With a density of 0 it is left as it is.
   */
  snap(density: number, followed: boolean): number {
    const { chase, position } = this;
    if (density === 0) return position;
    const exact = position * density;
    // The target's own position gets rounded too. Rounding the gap to it keeps it from trembling on the screen.
    const anchor = followed && chase.isDragged && position === chase.position ? chase.target * density : 0;
    const wanted = Math.round(anchor) + Math.round(exact - anchor);
    const isBackwards = (wanted - this.shown) * (exact - this.exact) <= 0;
    if (!(isBackwards && Math.abs(this.shown - exact) <= 1)) this.shown = wanted;
    this.exact = exact;
    return this.shown / density;
  }
}
