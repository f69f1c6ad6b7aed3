// An axis of a pad that the browser does not know. If it is first seen off centre, it may be a pedal or a throttle that
// rests there, or a stick that the player is pushing. Only a stick will come to rest in the middle.

const MIDDLE = 0.15;
/** A reading that strays by less than this is at rest. A foot is not so steady. */
const TREMOR = 0.02;
const SECONDS_TO_REST = 0.4;

export class UnknownAxis {
  /** The side on which it may be resting, as -1 or 1. It is 0 for a stick. */
  private idleSide: number;
  private steadyAt = 0;
  private steadyFor = 0;

  constructor(first: number) {
    this.idleSide = Math.abs(first) > MIDDLE ? Math.sign(first) : 0;
  }

  /** Takes this frame's reading, and says whether it counts. */
  counts(value: number, dt: number): boolean {
    if (!this.idleSide) return true;
    const isResting = Math.abs(value) <= MIDDLE && Math.abs(value - this.steadyAt) < TREMOR;
    this.steadyFor = isResting ? this.steadyFor + dt : 0;
    if (!isResting) this.steadyAt = value;
    if (this.steadyFor >= SECONDS_TO_REST) this.idleSide = 0;
    return value * this.idleSide <= 0;
  }
}
