import { createRandom } from '../../demo/scenes/random.js';
import { FRAME_SECONDS, VIEW, type Scene } from '../page/plugin.js';

const RIG_COUNT = 1000;
/** A body and three limbs of three parts. Each entry is the part's parent, in drawing order. */
const PARENTS = [-1, 0, 1, 2, 0, 4, 5, 0, 7, 8];
const PART_COUNT = RIG_COUNT * PARENTS.length;
/** From a part's centre to its child's, in pixels. */
const BONE_LENGTH = 20;
const TOP_TURNS_A_SECOND = 0.5;

/** Every part is a sprite that turns about its centre. */
export interface RigPart<P> {
  /** Undefined for a body. */
  parent: P | undefined;
  /** The centre, with y up: in the view for a body, otherwise from the parent's centre. */
  x: number;
  y: number;
  hasChildren: boolean;
}

/** Calls `create` for each part, parents first, and returns what it made. */
export function buildRigs<P>(create: (part: RigPart<P>) => P): P[] {
  const random = createRandom(1);
  const parts: P[] = [];
  while (parts.length < PART_COUNT) {
    const body = parts.length;
    const [x, y] = [random() * VIEW.width, random() * VIEW.height];
    parts.push(create({ parent: undefined, x, y, hasChildren: true }));
    for (let i = 1; i < PARENTS.length; i++) {
      const direction = random() * 2 * Math.PI;
      const offset = { x: BONE_LENGTH * Math.cos(direction), y: BONE_LENGTH * Math.sin(direction) };
      parts.push(create({ parent: parts[body + PARENTS[i]!], ...offset, hasChildren: PARENTS.includes(i) }));
    }
  }
  return parts;
}

/** Each part's clockwise angle, in the engine's own unit so that no engine pays to convert it. */
export class JointAngles {
  readonly angles: Float64Array;
  readonly #steps: Float64Array;
  readonly #fullTurn: number;

  constructor(fullTurn: number) {
    const random = createRandom(2);
    const topStep = TOP_TURNS_A_SECOND * FRAME_SECONDS * fullTurn;
    this.angles = Float64Array.from({ length: PART_COUNT }, () => random() * fullTurn);
    this.#steps = Float64Array.from({ length: PART_COUNT }, () => random() * topStep);
    this.#fullTurn = fullTurn;
  }

  /** Turns every joint by one frame. */
  step(): void {
    const { angles } = this;
    const steps = this.#steps;
    const fullTurn = this.#fullTurn;
    for (let i = 0; i < angles.length; i++) {
      const next = angles[i]! + steps[i]!;
      angles[i] = next < fullTurn ? next : next - fullTurn;
    }
  }
}

export default {
  description: '1,000 ten-part hierarchies, every joint rotating',
  spriteCount: PART_COUNT,
  steady: true,
} satisfies Scene;
