import { Stage, Texture } from 'zelkova2d';
import { colorAt } from '../support/pixel-cases';

export const box = (x, y, width, height) => ({ x, y, width, height });
export const point = (x, y) => ({ x, y });

/** A 100 by 100 stage, and ways to read what it shows. Points are in stage units, with y up. */
export function easelOn(createCanvas, options = {}) {
  const canvas = options.canvas ?? createCanvas(1, 1);
  const stage = new Stage({ canvas, width: 100, height: 100, pixelRatio: 1, ...options });
  const read = (...area) => {
    stage.render();
    return canvas.getContext('2d').getImageData(...area).data;
  };
  const pixels = () => read(0, 0, 100, 100);
  return {
    canvas,
    stage,
    pixels,
    add(node, x = 0, y = 0) {
      node.setPosition(x, y);
      stage.root.addChild(node);
      return node;
    },
    at(x, y) {
      stage.render();
      return colorAt(canvas, x, 99 - y);
    },
    channelsAt: (x, y) => [...read(x, 99 - y, 1, 1)],
    count(matches) {
      const data = pixels();
      let count = 0;
      for (let i = 0; i < data.length; i += 4) if (matches(...data.subarray(i, i + 4))) count++;
      return count;
    },
    /** The edges of what is painted in the rows from `from` up to `to`. */
    painted(from = 0, to = 100) {
      const data = pixels();
      const edges = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
      for (let y = from; y < to; y++) {
        for (let x = 0; x < 100; x++) {
          if (data[((99 - y) * 100 + x) * 4 + 3] < 16) continue;
          edges.left = Math.min(edges.left, x);
          edges.right = Math.max(edges.right, x + 1);
          edges.bottom = Math.min(edges.bottom, y);
          edges.top = Math.max(edges.top, y + 1);
        }
      }
      return edges;
    },
    /** A texture of upright stripes, each `size` square. */
    stripes(colors, size = 20) {
      const image = createCanvas(size * colors.length, size);
      const context = image.getContext('2d');
      colors.forEach((color, i) => {
        context.fillStyle = color;
        context.fillRect(i * size, 0, size, size);
      });
      return Texture.from(image);
    },
  };
}

/** The greatest difference between two lists of numbers. */
export const distance = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
