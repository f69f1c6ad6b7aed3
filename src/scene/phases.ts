import { attempt } from '../callbacks.js';

/** The work that joins one moment of a frame, run in the order that it was added. */
export class Phase extends Set<() => void> {
  /** Errors are held for the caller's operation. */
  run(): void {
    this.forEach(attempt);
  }
}

/**
 * A stage's frame, in order. Input, widgets, cameras and maps each add their work here, so the stage knows none of them.
 * `Stage.render` skips the three that belong to a step.
 */
export class Phases {
  /** Only if the stage's size, or the part of it that is visible, has changed. */
  readonly resize = new Phase();
  /** Once, before time moves on, even while the game is paused. */
  readonly beforeSteps = new Phase();
  /** As each step of game time begins, and once a frame while the game is paused. */
  readonly eachStep = new Phase();
  /** The game's callbacks have run, and scenes have changed. */
  readonly afterSteps = new Phase();
  /** Nodes settle their sizes and places. */
  readonly layOut = new Phase();
  /** Cameras and `follow` actions move their worlds, now that nothing else will move. */
  readonly follow = new Phase();
  /** For what depends on the view, such as parallax. */
  readonly beforeDraw = new Phase();
  /** Everything is in its place, for trails to note. */
  readonly trace = new Phase();
  /** After every frame, skipped ones too. */
  readonly afterDraw = new Phase();
  /** Once, as the stage is disposed of, before its nodes leave. */
  readonly dispose = new Phase();
}
