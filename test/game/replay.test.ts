import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { recordingStage } from '../support/recording-canvas';
import { startGame } from './player';

/** Plays from the title to game over, and returns a hash of what each frame drew. */
function record(seed) {
  const { stage, canvas } = recordingStage({ width: 1600, height: 960 });
  const { game, wait, press, flyLap } = startGame({ seed, stage, dt: 1 / 20 });
  const frames: string[] = [];
  const keepFrame = () => {
    const images = canvas.picture.map(({ source, alpha, corners }) => [
      source.width,
      source.height,
      alpha,
      corners,
    ]);
    frames.push(createHash('sha1').update(JSON.stringify(images)).digest('hex'));
    canvas.forgetCalls();
  };

  wait(1, keepFrame);
  press('Enter');
  flyLap(keepFrame);
  flyLap(keepFrame);
  wait(15, keepFrame);
  expect(game.screen).toBe('over');
  expect(game.score).toBeGreaterThan(0);
  return frames;
}

test('the same seed and steps draw the same frames, and another seed draws others', () => {
  const first = record(7);
  expect(new Set(first).size).toBeGreaterThan(first.length * 0.9);
  expect(record(8)).not.toEqual(first);
  expect(record(7)).toEqual(first);
}, 60_000);
