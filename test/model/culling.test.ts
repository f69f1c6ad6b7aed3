// Culling and skipped frames change no pixel and no answer: the model, which has neither, always agrees.
import { createCanvas } from '@napi-rs/canvas';
import { assert, expect, test } from 'vitest';
import { Stage, Texture } from 'zelkova2d';
import { runOptions } from './conditions';
import { RoamingGame, type Extremes } from './roaming';
import { TwinWorld } from './twin-world';

const [WIDTH, HEIGHT] = [200, 100];
/** Out of 255, for rounding as translucent sprites blend. */
const TOLERANCE = 2;

const swatches = ['red', 'lime', 'blue', 'yellow', 'cyan', 'magenta', 'white'].map((fillStyle) => {
  const swatch = createCanvas(20, 10);
  Object.assign(swatch.getContext('2d'), { fillStyle }).fillRect(0, 0, 20, 10);
  return Texture.from(swatch);
});

/** Compares real pixels with a painting of every shown sprite, in view or not. */
class PaintedWorld extends TwinWorld {
  #reference = createCanvas(WIDTH, HEIGHT).getContext('2d');

  constructor() {
    const canvas = createCanvas(WIDTH, HEIGHT);
    super({ canvas, stage: new Stage({ canvas, background: 'black' }) } as never);
  }

  textureFor(model) {
    return swatches[model.id % swatches.length];
  }

  compareFrame() {
    this.stage.render();
    const reference = this.#reference;
    reference.resetTransform();
    reference.globalAlpha = 1;
    reference.fillRect(0, 0, WIDTH, HEIGHT);
    const shown = this.shownSprites().map((model) => ({ model, corners: this.corners(model) }));
    for (const { model, corners } of shown) {
      const [x0, y0, x1, y1, x2, y2] = corners;
      const [a, b, c, d] = [(x1 - x0) / 20, (y1 - y0) / 20, (x2 - x0) / 10, (y2 - y0) / 10];
      if (a * d === b * c) continue;
      reference.setTransform(a, b, c, d, x0, y0);
      reference.globalAlpha = model.displayed('opacity') / 255;
      reference.drawImage(this.textureFor(model).source as never, 0, 0);
    }
    const expected = reference.getImageData(0, 0, WIDTH, HEIGHT).data;
    const actual = this.canvas.getContext('2d').getImageData(0, 0, WIDTH, HEIGHT).data;
    for (let i = 0; i < expected.length; i++) {
      if (Math.abs(actual[i] - expected[i]) <= TOLERANCE) continue;
      const [x, y] = [(i >> 2) % WIDTH, Math.floor(i / 4 / WIDTH)];
      // Skia smooths an edge or snaps it, on the last bit of a matrix. The recorded calls cover edges.
      if (shown.some(({ corners }) => isOnOutline(x + 0.5, y + 0.5, corners))) continue;
      assert.fail(`pixel ${x}, ${y} has ${actual[i]}, not ${expected[i]}`);
    }
  }
}

/** Whether a point is within a pixel of a sprite's outline. */
function isOnOutline(x: number, y: number, [x0, y0, x1, y1, x2, y2]: number[]) {
  const isNear = (fromX, fromY, dx, dy) => {
    const along = Math.min(1, Math.max(0, ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy)));
    return Math.hypot(fromX + along * dx - x, fromY + along * dy - y) <= 1;
  };
  const [ux, uy, vx, vy] = [x1 - x0, y1 - y0, x2 - x0, y2 - y0];
  return isNear(x0, y0, ux, uy) || isNear(x2, y2, ux, uy) || isNear(x0, y0, vx, vy) || isNear(x1, y1, vx, vy);
}

function playGames(World: typeof TwinWorld, share: number, extremes: Extremes) {
  const seen = { drawn: 0, skipped: 0, mostlyAsleep: 0 };
  const games = Math.ceil(runOptions.numRuns * share);
  for (let seed = runOptions.seed; seed < runOptions.seed + games; seed++) {
    const world = new World();
    const game = new RoamingGame(world, seed, extremes);
    try {
      game.play(40);
    } catch (cause) {
      throw new Error(`The game with MODEL_SEED=${seed} went wrong`, { cause });
    } finally {
      world.dispose();
    }
    for (const key in seen) seen[key] += game.seen[key];
  }
  for (const key in seen) expect(seen[key], `frames that were ${key}`).toBeGreaterThan(2 * games);
}

const ORDINARY = { scales: [1, -1, -1, 2, 0.3, 12, 0], distances: [300, 3000, 3000, 1e5] };
const EXTREME = { scales: [1, -1, 0, 1e-6, 1e-3, 1e3, -1e5], distances: [300, 3000, 1e6, 1e9, 1e12] };

test('canvas calls and queries agree with the model', () => playGames(TwinWorld, 0.1, ORDINARY));

test('they agree at extreme scales and distances', () => playGames(TwinWorld, 0.1, EXTREME));

test('real pixels agree with an unculled painting', () => playGames(PaintedWorld, 0.07, ORDINARY));
