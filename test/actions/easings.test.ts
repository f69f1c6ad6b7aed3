import { expect, test } from 'vitest';
import * as z from 'zelkova2d';
import { playing } from './staged';

const exported = { ...z };

/** Each family's "in" at 0.25 and at 0.5, and its "in-out" at 0.25, from Robert Penner's equations. */
const FAMILIES = {
  Sine: [0.07612, 0.29289, 0.14645],
  Quadratic: [0.0625, 0.25, 0.125],
  Cubic: [0.01563, 0.125, 0.0625],
  Exponential: [0.00552, 0.03125, 0.01563],
  Circle: [0.03175, 0.13397, 0.06699],
  Back: [-0.06414, -0.0877, -0.09968],
  Elastic: [-0.00552, -0.01563, -0.00781],
  Bounce: [0.02734, 0.23438, 0.11719],
};

test.each(Object.entries(FAMILIES))(
  'the %s easings have the usual shape',
  (family, [quarter, half, both]) => {
    const [easeIn, easeOut, easeInOut] = ['In', 'Out', 'InOut'].map((way) => exported[`ease${family}${way}`]);
    expect([easeIn(0.25), easeIn(0.5), easeOut(0.75), easeInOut(0.25), easeInOut(0.75)]).toEqual(
      [quarter, half, 1 - quarter, both, 1 - both].map((value) => expect.closeTo(value, 4)),
    );
    for (const easing of [easeIn, easeOut, easeInOut]) {
      expect([easing(0), easing(1)]).toEqual([0, 1]);
      expect(playing(z.moveBy(2, 1, 0).easing(easing)).after(0.6).x).toBeCloseTo(easing(0.3), 9);
    }
  },
);

test('rate easings are powers', () => {
  expect([z.easeIn(3)(0.5), z.easeOut(2)(0.25), z.easeInOut(2)(0.75)]).toEqual([0.125, 0.5, 0.875]);
});

test('an easing of your own may call a built-in one, and the action still lands on its end', () => {
  const { after } = playing(z.moveBy(1, 100, 0).easing((t) => z.easeQuadraticIn(t) / 2));
  expect([after(0.5).x, after(0.5).x]).toEqual([12.5, 100]);
});

test('an overshoot passes through an inner easing that is not defined there', () => {
  const action = z.moveBy(1, 1, 0).easing(z.easeCircleIn).easing(z.easeBackOut);
  expect(playing(action).after(0.6).x).toBeCloseTo(z.easeBackOut(0.6), 9);
});
