import { AnimatedSprite, type Point, type Rect } from 'zelkova2d';
import type { Art } from './art.js';

/** The hero or a villager. Its position is between its feet, which is what the map sorts by. */
export class Person extends AnimatedSprite {
  private facing = 'down';

  /** `look` is a row of the sheet of people. */
  constructor(art: Art, look: number) {
    const row = art.people.slice(look * 12);
    const animations = ['down', 'up', 'sideways'].flatMap((facing, index) => [
      [`stand ${facing}`, [row[index * 4]]],
      [`walk ${facing}`, [1, 2, 3, 0].map((step) => row[index * 4 + step])],
    ]);
    super(Object.fromEntries(animations), { secondsPerFrame: 1 / 8 });
    this.setAnchorPoint(0.5, 0.125);
    this.play('stand down');
  }

  /** The ground that it takes up. */
  footprint(): Rect {
    return { x: this.x - 4, y: this.y - 1, width: 8, height: 5 };
  }

  /** Turns to a direction, if it is one, and walks or stands. */
  pose({ x, y }: Point, gait: 'walk' | 'stand' = 'stand'): void {
    if (x || y) {
      const upright = y > 0 ? 'up' : 'down';
      this.facing = Math.abs(x) >= Math.abs(y) ? 'sideways' : upright;
      this.flippedX = this.facing === 'sideways' && x < 0;
    }
    this.play(`${gait} ${this.facing}`);
  }
}
