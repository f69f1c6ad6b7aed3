// Pushes a box out of upright rectangles, which most walls are, with no garbage. A crowd does that in every frame.
import { newBox } from '../draw/boxes.js';
import type { Rect } from '../geometry.js';
import { SKIN } from '../tiles/sweep.js';

/** More are left to the general way. */
const MOST_WALLS = 64;
/** A corner takes two. */
const MOST_PUSHES = 3;

/** The way that a box's middle has come, which must cross no wall. */
const path = /* @__PURE__ */ newBox();

export class WallBoxes {
  count = 0;
  /** Whether each wall is just its box. */
  arePlain = true;
  /** Left, bottom, right and top of each. */
  private readonly sides = new Float64Array(MOST_WALLS * 4);

  clear(): void {
    this.count = 0;
    this.arePlain = true;
  }

  add({ x, y, width, height }: Rect, isPlain: boolean): void {
    this.arePlain &&= isPlain && this.count < MOST_WALLS;
    const at = Math.min(this.count++, MOST_WALLS - 1) * 4;
    this.sides[at] = x;
    this.sides[at + 1] = y;
    this.sides[at + 2] = x + width;
    this.sides[at + 3] = y + height;
  }

  /**
   * Moves a box until it is clear. False, perhaps having moved it, if its middle is buried or it is wedged.
   * It leaves the wall that it overlaps most first, so it never catches on the joint of two.
   */
  pushOut(box: Rect): boolean {
    const { sides } = this;
    for (let pushes = 0; pushes <= MOST_PUSHES; pushes++) {
      const wall = this.mostOverlapped(box);
      if (wall < 0) return true;
      const middleX = box.x + box.width / 2;
      const middleY = box.y + box.height / 2;
      const left = middleX < sides[wall] ? box.x + box.width - sides[wall] : Infinity;
      const down = middleY < sides[wall + 1] ? box.y + box.height - sides[wall + 1] : Infinity;
      const right = middleX > sides[wall + 2] ? sides[wall + 2] - box.x : Infinity;
      const up = middleY > sides[wall + 3] ? sides[wall + 3] - box.y : Infinity;
      const least = Math.min(left, down, right, up);
      if (least === Infinity) return false;
      if (least === up) box.y += up;
      else if (least === down) box.y -= down;
      else box.x += least === right ? right : -left;
      path.x = Math.min(middleX, box.x + box.width / 2) - SKIN;
      path.y = Math.min(middleY, box.y + box.height / 2) - SKIN;
      path.width = Math.abs(box.x + box.width / 2 - middleX) + 2 * SKIN;
      path.height = Math.abs(box.y + box.height / 2 - middleY) + 2 * SKIN;
      if (this.mostOverlapped(path) >= 0) return false;
    }
    return false;
  }

  /** Where its sides start, or -1. */
  private mostOverlapped({ x, y, width, height }: Rect): number {
    const { sides } = this;
    let found = -1;
    let most = 0;
    for (let at = 0; at < this.count * 4; at += 4) {
      const across = Math.min(x + width, sides[at + 2]) - Math.max(x, sides[at]);
      const up = Math.min(y + height, sides[at + 3]) - Math.max(y, sides[at + 1]);
      if (across <= SKIN || up <= SKIN || across * up <= most) continue;
      found = at;
      most = across * up;
    }
    return found;
  }
}
