import { expect, test } from 'vitest';
import { expectNoGarbage } from '../support/garbage';

const kept = [];

/** Plays frames that make garbage, or not, by their number. */
function check(isWasteful) {
  let frame = 0;
  expectNoGarbage(() => void (isWasteful(frame++) && (kept[0] = Array(400).fill(0))));
}

test('the check for garbage allows a warm-up', () => check((frame) => frame < 3000));

test('it is not satisfied by a lull', () => {
  expect(() => check((frame) => frame % 2000 > 250)).toThrow('bytes a frame');
});
