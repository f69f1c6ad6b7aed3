// A small picture that is drawn pixel by pixel, with no antialiasing. y counts down.
import { createCanvas } from '@napi-rs/canvas';

export const SHADOW = '#1b2b3a48';

/** From 0 to 1, and always the same for the same numbers. */
export function hash(x, y, seed = 0) {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** The colour at a share of the way along a ramp. */
export function shade(ramp, share) {
  return ramp[Math.max(0, Math.min(ramp.length - 1, Math.floor(share * ramp.length)))];
}

export class Pixels {
  constructor(width, height) {
    Object.assign(this, { width, height, colors: Array.from({ length: width * height }) });
  }

  at(x, y) {
    return x >= 0 && x < this.width ? this.colors[y * this.width + x] : undefined;
  }

  /** `color` may be a function of the place in the box. Where it gives none, the pixel is left alone. */
  box(left, top, width, height, color) {
    for (let y = Math.max(top, 0); y < Math.min(top + height, this.height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + width, this.width); x++) {
        const chosen = typeof color === 'function' ? color(x - left, y - top) : color;
        if (chosen) this.colors[y * this.width + x] = chosen;
      }
    }
    return this;
  }

  fill(color) {
    return this.box(0, 0, this.width, this.height, color);
  }

  /** A function for `color` gets the place from -1 to 1 each way, and then the pixel. */
  oval(centreX, centreY, radiusX, radiusY, color) {
    return this.fill((x, y) => {
      const [u, v] = [(x + 0.5 - centreX) / radiusX, (y + 0.5 - centreY) / radiusY];
      return u * u + v * v <= 1 && (typeof color === 'function' ? color(u, v, x, y) : color);
    });
  }

  /** Rows of letters, each of which stands for a colour. */
  sketch(left, top, rows, colors) {
    const lines = rows.trim().split(/\s+/);
    return this.box(left, top, this.width, lines.length, (x, y) => colors[lines[y][x]]);
  }

  outline(color) {
    const before = Object.assign(new Pixels(this.width, this.height), { colors: [...this.colors] });
    const touches = (x, y) =>
      before.at(x - 1, y) || before.at(x + 1, y) || before.at(x, y - 1) || before.at(x, y + 1);
    return this.fill((x, y) => !before.at(x, y) && touches(x, y) && color);
  }

  /** An oval of shade on the ground, behind all that is drawn so far. */
  shadow(...oval) {
    return this.oval(...oval, (u, v, x, y) => !this.at(x, y) && SHADOW);
  }

  paste(left, top, other) {
    return this.box(left, top, other.width, other.height, (x, y) => other.at(x, y));
  }

  toPng() {
    const canvas = createCanvas(this.width, this.height);
    const context = canvas.getContext('2d');
    for (const [index, color] of this.colors.entries()) {
      if (!color) continue;
      context.fillStyle = color;
      context.fillRect(index % this.width, Math.floor(index / this.width), 1, 1);
    }
    return canvas.toBuffer('image/png');
  }
}
