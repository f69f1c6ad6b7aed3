import { createHash } from 'node:crypto';
import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { Stage } from 'zelkova2d';
import { startGame } from './player';

/** Plays from the title to game over, and returns a hash of each frame's draw list and pixels. */
function record(seed) {
  const canvas = createCanvas(1, 1);
  const stage = new Stage({ canvas, width: 960, height: 960, pixelRatio: 0.125 });
  const { game, wait, press, flyLap } = startGame({ seed, stage, dt: 0.1 });
  const frames: string[] = [];

  function keepFrame() {
    const drawList = stage
      .getDrawOrder()
      .flatMap((node) => [...Object.values(node.getNodeToWorldTransform()), node.getDisplayedOpacity()]);
    frames.push(createHash('sha1').update(new Float64Array(drawList)).update(canvas.data()).digest('hex'));
  }

  wait(1, keepFrame);
  press('Enter');
  flyLap(keepFrame);
  wait(12, keepFrame);
  expect(game.screen).toBe('over');
  expect(game.score).toBeGreaterThan(0);
  return frames;
}

test('the same seed and steps draw the same frames, and another seed draws others', () => {
  const first = record(7);
  expect(new Set(first).size).toBe(first.length);
  expect(record(8)).not.toEqual(first);
  expect(record(7)).toEqual(first);
});
