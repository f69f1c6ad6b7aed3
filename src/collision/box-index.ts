// Finds which of a list of boxes may touch an area. Each axis is cut into bands, and each band has a bit for every box.
import type { Rect } from '../geometry.js';

const BANDS = 64;

export class BoxIndex {
  /** The bands across and then those up, each as `words` numbers. */
  private bits = new Int32Array(0);
  private words = 0;
  /** For each axis, where the first band starts, and the bands to a unit. */
  private readonly frame = new Float64Array(4);
  /** The first and the last band of a box, across and then up. */
  private readonly span = new Int32Array(4);

  fill(boxes: readonly Rect[]): void {
    const { frame, span } = this;
    const words = (this.words = (boxes.length + 31) >> 5);
    if (!words) return;
    if (this.bits.length < 2 * BANDS * words) this.bits = new Int32Array(2 * BANDS * words);
    const bits = this.bits.fill(0);
    frame[0] = frame[2] = Infinity;
    frame[1] = frame[3] = -Infinity;
    for (let i = 0; i < boxes.length; i++) {
      const { x, y, width, height } = boxes[i];
      frame[0] = Math.min(frame[0], x);
      frame[1] = Math.max(frame[1], x + width);
      frame[2] = Math.min(frame[2], y);
      frame[3] = Math.max(frame[3], y + height);
    }
    frame[1] = BANDS / (frame[1] - frame[0] || 1);
    frame[3] = BANDS / (frame[3] - frame[2] || 1);
    for (let i = 0; i < boxes.length; i++) {
      this.findSpan(boxes[i]);
      for (let axis = 0; axis < 4; axis += 2)
        for (let band = span[axis]; band <= span[axis + 1]; band++) bits[band * words + (i >> 5)] |= 1 << i;
    }
  }

  /** Gives their indices, in order. */
  forEachNear(area: Rect, visit: (index: number) => void): void {
    const { bits, words, span } = this;
    if (words) this.findSpan(area);
    for (let word = 0; word < words; word++) {
      let across = 0;
      let up = 0;
      for (let band = span[0]; band <= span[1]; band++) across |= bits[band * words + word];
      for (let band = span[2]; band <= span[3]; band++) up |= bits[band * words + word];
      for (let both = across & up; both; both &= both - 1) visit(word * 32 + 31 - Math.clz32(both & -both));
    }
  }

  private findSpan({ x, y, width, height }: Rect): void {
    const { frame, span } = this;
    span[0] = Math.min(Math.max((x - frame[0]) * frame[1], 0), BANDS - 1);
    span[1] = Math.min(Math.max((x + width - frame[0]) * frame[1], 0), BANDS - 1);
    span[2] = BANDS + Math.min(Math.max((y - frame[2]) * frame[3], 0), BANDS - 1);
    span[3] = BANDS + Math.min(Math.max((y + height - frame[2]) * frame[3], 0), BANDS - 1);
  }
}
