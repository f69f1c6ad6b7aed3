// A stage's stack of scenes. Calls change the stack at once; the tree follows when it is safe to.
import { fail, reject } from '../checks.js';
import { Scene } from '../nodes/scene.js';
import { TIME_TOLERANCE } from '../time/action-protocol.js';
import { attempt, beginOperation, endOperation } from '../callbacks.js';
import { addChild, removeChild } from '../scene/edits.js';
import { IN_TRANSITION } from '../scene/life.js';
import { announceExit, cleanUp, finishEntering, isChildOf } from '../scene/lifecycle.js';
import type { Stage } from './stage.js';

/** Behind anything else that a game adds to the root, such as a display that outlasts scenes. */
const SCENE_Z = -1;

/** An animated change of scene. One value can be used any number of times. */
export interface Transition {
  /** In seconds. */
  readonly duration: number;
  /** Called with both scenes on the stage. Either is null if there is none. */
  begin(stage: Stage, from: Scene | null, to: Scene | null): TransitionEffect;
}

/** One playing of a {@link Transition}. */
export interface TransitionEffect {
  /** `progress` runs from 0 to 1. */
  update(progress: number): void;
  /** Undoes whatever was done to the scenes. */
  end(): void;
}

interface Change {
  from: Scene | null;
  to: Scene | null;
  duration: number;
  elapsed: number;
  effect: TransitionEffect | undefined;
}

export class Director {
  /** While true, as during a step's callbacks, the tree waits for `sync`. */
  deferring = false;
  change: Change | null = null;
  private readonly stage: Stage;
  private stack: Scene[] = [];
  private shown: Scene | null = null;
  private dropped: Scene[] = [];
  private wanted: { transition: Transition | undefined } | null = null;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  get top(): Scene | null {
    return this.stack.at(-1) ?? null;
  }

  /** Drops this many scenes from the top of the stack, then pushes `scene` unless it is null. */
  request(drop: number, scene: Scene | null, transition: Transition | undefined): void {
    const kept = this.stack.slice(0, Math.max(0, this.stack.length - drop));
    if (
      transition !== undefined &&
      (typeof transition?.begin !== 'function' || !(transition.duration >= 0))
    ) {
      reject('Stage', 'the transition', 'the result of a call such as fadeTransition(0.5)', transition);
    }
    if (scene) this.check(scene, kept);
    this.dropped.push(...this.stack.slice(kept.length));
    this.stack = scene ? [...kept, scene] : kept;
    this.wanted = { transition };
    if (this.deferring) return;
    const mark = beginOperation();
    this.sync();
    endOperation(mark);
  }

  /** Moves any transition on. Errors are held for the caller's operation. */
  advance(dt: number): void {
    const { change } = this;
    if (!change) return;
    change.elapsed += dt;
    if (change.elapsed + TIME_TOLERANCE >= change.duration) this.finishChange();
    else attempt(() => change.effect?.update(change.elapsed / change.duration));
  }

  /** Brings the tree in line with the stack. Errors are held for the caller's operation. */
  sync(): void {
    this.deferring = true;
    while (this.wanted) {
      this.finishChange();
      const transition = this.wanted?.transition;
      this.wanted = null;
      this.stack = this.stack.filter((scene) => !scene.isDestroyed());
      if (this.top !== this.shown) this.startChange(transition);
      for (const scene of this.dropped.splice(0)) {
        if (!scene.isDestroyed() && !scene.parent && !this.stack.includes(scene)) cleanUp(scene);
      }
    }
    this.deferring = false;
  }

  /** Forgets every scene, cleaning up those that are not on the stage. */
  clear(): void {
    const { change } = this;
    const scenes = [...this.dropped.splice(0), ...this.stack.splice(0)];
    this.wanted = this.change = this.shown = null;
    attempt(() => change?.effect?.end());
    if (change?.to) change.to.$life &= ~IN_TRANSITION;
    for (const scene of scenes) if (!scene.isDestroyed() && !scene.parent) cleanUp(scene);
  }

  private check(scene: Scene, kept: Scene[]): void {
    const onItsWayOut = scene === this.shown || scene === this.change?.from;
    if (kept.includes(scene) || (scene.parent && !onItsWayOut)) {
      fail(
        'HAS_PARENT',
        scene,
        'it is on the stack of scenes, or in a tree, already. Pop back to it, or make a new one.',
      );
    }
  }

  private startChange(transition: Transition | undefined): void {
    const { root } = this.stage;
    const from = this.shown && isChildOf(this.shown, root) ? this.shown : null;
    const to = (this.shown = this.top);
    if (!transition) this.dismiss(from);
    else if (from) announceExit(from);
    // A hook may have disposed of the stage.
    if (this.shown !== to) return;
    if (to && transition) to.$life |= IN_TRANSITION;
    if (to) attempt(() => addChild(root, to, SCENE_Z));
    if (!transition || this.shown !== to) return;

    const change: Change = { from, to, duration: transition.duration, elapsed: 0, effect: undefined };
    this.change = change;
    attempt(() => (change.effect = transition.begin(this.stage, from, to)));
    this.advance(0);
  }

  private finishChange(): void {
    const { change } = this;
    if (!change) return;
    this.change = null;
    attempt(() => change.effect?.end());
    this.dismiss(change.from);
    if (!change.to) return;
    change.to.$life &= ~IN_TRANSITION;
    finishEntering(change.to);
  }

  private dismiss(scene: Scene | null): void {
    if (!scene || scene.isDestroyed()) return;
    this.dropped = this.dropped.filter((other) => other !== scene);
    attempt(() => removeChild(this.stage.root, scene, !this.stack.includes(scene)));
  }
}

export function checkScene(scene: Scene): Scene {
  return scene instanceof Scene ? scene : reject('Stage', 'the scene', 'a Scene', scene, 'NOT_A_NODE');
}
