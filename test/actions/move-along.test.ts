import { expect, test } from 'vitest';
import { angleBetween, distanceBetween, moveAlong, sequence } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { playing } from './staged';

const points = [
  [10, 0],
  [40, 0],
  [40, 0],
  [40, 10],
].map(([x, y]) => ({ x, y }));
const placeOf = ({ x, y, rotation }) => [x, y, rotation].map((value) => +value.toFixed(6));

test('it goes at an even speed, faces its way, and reverses', () => {
  const there = moveAlong(points, 10, { rotate: true });
  const { after } = playing(sequence(there, there.reverse()));
  expect(there.duration).toBe(4);
  expect([1, 2.5, 1, 9].map((dt) => placeOf(after(dt)))).toEqual([
    [20, 0, 0],
    [40, 5, -90],
    [40, 5, 90],
    [10, 0, 180],
  ]);
});

test('other moves shift its path, and one point is a jump', () => {
  const { after } = playing(moveAlong(points, 10));
  after(1).y += 3;
  expect(placeOf(after(9))).toEqual([40, 13, 0]);
  expect(placeOf(playing(moveAlong([points[3]], 1, { rotate: true })).after(0.1))).toEqual([40, 10, 0]);
});

test('points are measured as rotations are', () => {
  const origin = { x: 0, y: 0 };
  expect(distanceBetween(origin, { x: 3, y: -4 })).toBe(5);
  expect(
    [
      [1, 0],
      [0, -1],
      [-1, 0],
      [0, 1],
      [0, 0],
    ].map(([x, y]) => angleBetween(origin, { x, y })),
  ).toEqual([0, 90, 180, -90, 0]);
  for (const measure of [angleBetween, distanceBetween])
    expectCode('INVALID_NUMBER', () => measure(origin, null));
});

test('bad calls are refused', () => {
  expectCode('INVALID_ARGUMENT', () => moveAlong([], 1));
  expectCode('INVALID_ARGUMENT', () => moveAlong(points, 1, { face: true }));
  expectCode('INVALID_NUMBER', () => moveAlong(points, 0));
  expectCode('INVALID_NUMBER', () => moveAlong([{ x: 1 }], 1));
});
