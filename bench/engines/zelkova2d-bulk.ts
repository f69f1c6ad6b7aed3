import { setPositions } from 'zelkova2d';
import type { Setup } from '../page/kit.js';
import start, { type OurKit } from './zelkova2d.js';

export default (setup: Setup): OurKit => ({
  ...start(setup),
  mover(sprites) {
    const positions = new Float64Array(2 * sprites.length);
    return (x, y) => {
      // The scenes keep x and y apart, so this copy is part of the time.
      for (let i = 0; i < x.length; i++) {
        positions[2 * i] = x[i]!;
        positions[2 * i + 1] = y[i]!;
      }
      setPositions(sprites, positions);
    };
  },
});
