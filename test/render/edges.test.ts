import { expect, test } from 'vitest';
import { Path } from 'zelkova2d';
import { encloses } from '../../src/draw/contours';
import { edgesOf } from '../../src/draw/edges';

const corners = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] }));
const PATHS = {
  'a ring': new Path().circle({ x: 20.3, y: 14.6 }, 13).circle({ x: 22, y: 14 }, 5),
  'a sliver': new Path().polygon(corners(1, 3.2, 39, 4.1, 1, 3.7)),
  'a triangle that reaches far outside': new Path().polygon(corners(-9e5, -3e5, 30.5, 25.2, 9e5, -8e5)),
  'a box on whole pixels': new Path().rect({ x: 8, y: 4, width: 16, height: 9 }),
};

// The wider box is covered a few rows at a time.
test.each(Object.keys(PATHS).flatMap((name) => [40, 9000].map((width) => [name, width])))(
  'coverage is the share of each pixel that lies inside %s, in a box %i wide',
  (name, width) => {
    const { $contours: contours } = PATHS[name];
    const out = new Uint8Array(width * 30 + 2).fill(7);
    edgesOf(contours, { a: 1, b: 0, c: 0, d: 1, tx: 100, ty: -50 }).cover(out, 1, {
      x: 100,
      y: -50,
      width,
      height: 30,
    });
    let worst = 0;
    for (let y = 0; y < 30; y += 4) {
      for (let x = 0; x < 40; x++) {
        let inside = 0;
        // These points are evenly spread along both axes.
        for (let i = 0; i < 34; i++)
          inside += +encloses(contours, x + (i + 0.5) / 34, y + (((i * 21) % 34) + 0.5) / 34);
        worst = Math.max(worst, Math.abs(out[1 + y * width + x] - (inside / 34) * 255));
      }
    }
    expect(worst).toBeLessThan(30);
    expect([out[0], out.at(-1), out.some((byte) => byte > 60)]).toEqual([7, 7, true]);
  },
);
