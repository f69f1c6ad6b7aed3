// Where a large world's sprites stand and where the camera goes, with no engine in it.

import { createRandom } from './random.js';

/** Square pixels of ground for each sprite: about 2,100 of 32x32 then touch a view of 1280x720. */
const AREA_PER_SPRITE = 470;
/** The camera circles the middle of the world, at this distance in pixels and this speed in pixels a second. */
export const TOUR_RADIUS = 2000;
const TOUR_SPEED = 240;

export interface WorldOptions {
  count: number;
  /** The size of the view, in pixels. */
  width: number;
  height: number;
  /** The same seed gives the same world. Defaults to 1. */
  seed?: number;
}

/** A square world centred on the origin. It grows with the count, so as many sprites stay in view. */
export class WorldLayout {
  /** The length of the world's side, in pixels. */
  readonly side: number;
  /** The position that the world's layer must take to show what the camera sees. */
  layerX = 0;
  layerY = 0;

  private angle = 0;
  private readonly options: WorldOptions;

  constructor(options: WorldOptions) {
    this.options = options;
    this.side = Math.sqrt(options.count * AREA_PER_SPRITE);
    this.step(0);
  }

  /** Calls `place` with the centre of each sprite. The places are not kept. */
  forEachPlace(place: (x: number, y: number, index: number) => void): void {
    const { count, seed = 1 } = this.options;
    const random = createRandom(seed);
    for (let i = 0; i < count; i++) place((random() - 0.5) * this.side, (random() - 0.5) * this.side, i);
  }

  /** Moves the camera along its tour by `dt` seconds. */
  step(dt: number): void {
    this.angle += (TOUR_SPEED / TOUR_RADIUS) * dt;
    this.layerX = this.options.width / 2 - TOUR_RADIUS * Math.cos(this.angle);
    this.layerY = this.options.height / 2 - TOUR_RADIUS * Math.sin(this.angle);
  }
}
