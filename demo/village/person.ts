import { Sprite, type Point, type Rect, type SpriteFrame } from 'zelkova2d';
import type { Art } from './art.js';

const FACING = { down: 0, up: 4, sideways: 8 };
/** Units walked in each frame of the walk. */
const STRIDE = 9;

/** The hero or a villager. Its position is between its feet, which is what the map sorts by. */
export class Person extends Sprite {
  private readonly frames: SpriteFrame[];
  private facing = FACING.down;
  private walked = 0;

  /** `look` is a row of the sheet of people. */
  constructor(art: Art, look: number) {
    super(art.people[look * 12]);
    this.frames = art.people.slice(look * 12, look * 12 + 12);
    this.setAnchorPoint(0.5, 0.125);
  }

  /** The ground that it takes up. */
  footprint(): Rect {
    return { x: this.x - 4, y: this.y - 1, width: 8, height: 5 };
  }

  /** Turns to a direction, if it is one, and strides on by a distance. With no distance it stands. */
  pose({ x, y }: Point, distance = 0): void {
    if (x || y) {
      const upright = y > 0 ? FACING.up : FACING.down;
      this.facing = Math.abs(x) >= Math.abs(y) ? FACING.sideways : upright;
      this.flippedX = this.facing === FACING.sideways && x < 0;
    }
    this.walked = distance && this.walked + distance;
    const frame = this.frames[this.facing + (Math.ceil(this.walked / STRIDE) % 4)];
    if (frame !== this.getSpriteFrame()) this.setSpriteFrame(frame);
  }
}
