// Easings in the form that running actions use, which passes no fraction across a call.
import { finite } from '../checks.js';
import { FRACTION } from '../fraction.js';

/** Turns the fraction of an action's time that has passed into the fraction of its change. */
export type Easing = (t: number) => number;

/** An easing that replaces `cell.t` with its result. */
export type Curve = () => void;

export const cell = { t: FRACTION };

const curves = /* @__PURE__ */ new WeakMap<Easing, Curve>();

/** The plain function for a curve, exact at both ends. */
export function easingOf(curve: Curve): Easing {
  const easing: Easing = (t) => {
    if (t <= 0 || t >= 1) return t;
    cell.t = t;
    curve();
    return cell.t;
  };
  curves.set(easing, curve);
  return easing;
}

export function curveOf(easing: Easing): Curve {
  return (
    curves.get(easing) ??
    (() => {
      cell.t = finite('easing', "the function's result", easing(cell.t));
    })
  );
}

/** The curve played backwards, which turns an "in" into an "out". */
export function mirrored(curve: Curve): Curve {
  return () => {
    cell.t = 1 - cell.t;
    curve();
    cell.t = 1 - cell.t;
  };
}

/** The curve for the first half, and its mirror image for the second. */
export function bothWays(curve: Curve): Curve {
  return () => {
    const isLate = cell.t > 0.5;
    cell.t = 2 * (isLate ? 1 - cell.t : cell.t);
    curve();
    cell.t = isLate ? 1 - cell.t / 2 : cell.t / 2;
  };
}
