// A stage's stack of scenes. Calls change the stack at once; the tree follows when it is safe to.
import { fail, reject } from '../checks.js';
import { setPinned } from '../core/parking.js';
import { Scene } from '../nodes/scene.js';
import { TIME_TOLERANCE } from '../time/action-protocol.js';
import { attempt, beginOperation, endOperation } from '../callbacks.js';
import { addChild, removeChild } from '../scene/edits.js';
import { IN_TRANSITION, STACKED } from '../scene/life.js';
import { announceExit, cleanUp, finishEntering, isChildOf } from '../scene/lifecycle.js';
import type { Stage } from './stage.js';

/** Behind anything else that a game adds to the root, such as a display that outlasts scenes. */
const SCENE_Z = -1;

/** An animated change of scene. One value can be used any number of times. */
export interface Transition {
  /** In seconds. */
  readonly duration: number;
  /**
   * Called with both scenes on the stage. Either is null if there is none.
   * When overlays leave or arrive with their scene, it is called once more for each.
   */
  begin(stage: Stage, from: Scene | null, to: Scene | null): TransitionEffect;
}

/** One playing of a {@link Transition}. */
export interface TransitionEffect {
  /** `progress` runs from 0 to 1. */
  update(progress: number): void;
  /** Undoes whatever was done to the scenes. */
  end(): void;
}

interface Entry {
  readonly scene: Scene;
  /** Whether the scene below it is shown too. */
  readonly isOverlay: boolean;
}

interface Change {
  leaving: Scene[];
  arriving: Scene[];
  duration: number;
  elapsed: number;
  effects: TransitionEffect[];
}

export class Director {
  /** While true, as during a step's callbacks, the tree waits for `sync`. */
  deferring = false;
  change: Change | null = null;
  private readonly stage: Stage;
  private stack: Entry[] = [];
  /** Back to front: a scene and its overlays. */
  private shown: Scene[] = [];
  private dropped: Scene[] = [];
  /** Covered scenes that are sorting groups only so that no global z of theirs shows through an overlay. */
  private grouped: Scene[] = [];
  private wanted: { transition: Transition | undefined } | null = null;
  private syncing = false;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  get top(): Scene | null {
    return this.stack.at(-1)?.scene ?? null;
  }

  /** Drops this many scenes from the top of the stack, then pushes `entry` unless it is null. */
  request(drop: number, entry: Entry | null, transition: Transition | undefined): void {
    const kept = this.stack.slice(0, Math.max(0, this.stack.length - drop));
    if (
      transition !== undefined &&
      (typeof transition?.begin !== 'function' || !(transition.duration >= 0))
    ) {
      reject('Stage', 'the transition', 'the result of a call such as fadeTransition(0.5)', transition);
    }
    if (entry) this.check(entry.scene, kept);
    this.dropped.push(...scenesOf(this.stack.slice(kept.length)));
    this.stack = entry ? [...kept, entry] : kept;
    this.wanted = { transition };
    if (this.deferring) return;
    const mark = beginOperation();
    this.sync();
    endOperation(mark);
  }

  /** Moves any transition on. Errors are held for the caller's operation. */
  advance(dt: number): void {
    if (this.change && !this.syncing) this.play(this.change, dt);
  }

  /** Brings the tree in line with the stack. Errors are held for the caller's operation. */
  sync(): void {
    // A hook may step the stage during a change of scene. The loop below picks up any further request afterwards.
    if (this.syncing) return;
    this.syncing = this.deferring = true;
    try {
      while (this.wanted) this.catchUp();
    } finally {
      this.syncing = this.deferring = false;
    }
  }

  /** Forgets every scene, cleaning up those that are not on the stage. */
  clear(): void {
    const { change } = this;
    const scenes = [...this.dropped.splice(0), ...scenesOf(this.stack.splice(0))];
    this.wanted = this.change = null;
    this.shown = [];
    this.cover([]);
    if (change) endEffects(change);
    for (const scene of change?.arriving ?? []) scene.$life &= ~IN_TRANSITION;
    scenes.forEach(discard);
  }

  private check(scene: Scene, kept: Entry[]): void {
    const onItsWayOut = this.shown.includes(scene) || this.change?.leaving.includes(scene);
    if (scenesOf(kept).includes(scene) || (scene.parent && !onItsWayOut)) {
      fail(
        'HAS_PARENT',
        scene,
        'it is on the stack of scenes, or in a tree, already. Pop back to it, or make a new one.',
      );
    }
  }

  private catchUp(): void {
    this.finishChange();
    const transition = this.wanted?.transition;
    this.wanted = null;
    this.stack = this.stack.filter(({ scene }) => !scene.isDestroyed());
    const backmost = this.stack.findLastIndex(({ isOverlay }) => !isOverlay);
    this.show(scenesOf(this.stack.slice(Math.max(0, backmost))), transition);
    for (const scene of this.dropped.splice(0)) if (!this.isStacked(scene)) discard(scene);
  }

  private show(scenes: Scene[], transition: Transition | undefined): void {
    const { root } = this.stage;
    const before = this.shown;
    const leaving = before.filter((scene) => !scenes.includes(scene) && isChildOf(scene, root));
    const arriving = scenes.filter((scene) => !before.includes(scene));
    this.shown = scenes;
    this.cover(scenes.slice(0, -1));
    for (const scene of leaving.toReversed()) {
      if (transition) announceExit(scene);
      else this.dismiss(scene);
    }
    let inOrder = true;
    for (const [index, scene] of scenes.entries()) {
      // A hook may have disposed of the stage.
      if (this.shown !== scenes) return;
      inOrder &&= scene === before[index];
      if (arriving.includes(scene)) {
        if (transition) scene.$life |= IN_TRANSITION;
        attempt(() => addChild(root, scene, SCENE_Z));
      } else if (!inOrder && isChildOf(scene, root)) {
        root.reorderChild(scene, scene.localZOrder);
      }
    }
    const pairs = Math.max(leaving.length, arriving.length);
    if (!transition || !pairs || this.shown !== scenes) return;

    const change: Change = { leaving, arriving, duration: transition.duration, elapsed: 0, effects: [] };
    this.change = change;
    for (let i = 0; i < pairs && this.change; i++)
      attempt(() =>
        change.effects.push(transition.begin(this.stage, leaving[i] ?? null, arriving[i] ?? null)),
      );
    if (this.change) this.play(change, 0);
    else endEffects(change);
  }

  private cover(scenes: Scene[]): void {
    for (const scene of this.grouped) if (!scene.isDestroyed()) scene.sortingGroup = false;
    this.grouped = scenes.filter((scene) => !scene.sortingGroup);
    for (const scene of this.grouped) scene.sortingGroup = true;
    this.stage.$context.covered = scenes;
  }

  private play(change: Change, dt: number): void {
    change.elapsed += dt;
    if (change.elapsed + TIME_TOLERANCE >= change.duration) return this.finishChange();
    for (const effect of change.effects) attempt(() => effect?.update(change.elapsed / change.duration));
  }

  private finishChange(): void {
    const { change } = this;
    if (!change) return;
    this.change = null;
    endEffects(change);
    for (const scene of change.leaving.toReversed()) this.dismiss(scene);
    for (const scene of change.arriving) {
      scene.$life &= ~IN_TRANSITION;
      finishEntering(scene);
    }
  }

  private dismiss(scene: Scene): void {
    if (scene.isDestroyed()) return;
    const isKept = this.isStacked(scene);
    this.dropped = this.dropped.filter((other) => other !== scene);
    attempt(() => removeChild(this.stage.root, scene, !isKept));
    if (!this.isStacked(scene) || !isLoose(scene)) return;
    scene.$life |= STACKED;
    // The stack holds it anyway, so letting it go would only be work to undo.
    setPinned(scene, true);
  }

  private isStacked(scene: Scene): boolean {
    return this.stack.some((entry) => entry.scene === scene);
  }
}

function scenesOf(entries: Entry[]): Scene[] {
  return entries.map(({ scene }) => scene);
}

function endEffects(change: Change): void {
  for (const effect of change.effects.splice(0)) attempt(() => effect?.end());
}

function isLoose(scene: Scene): boolean {
  return !scene.isDestroyed() && !scene.parent;
}

function discard(scene: Scene): void {
  if (!isLoose(scene)) return;
  scene.$life &= ~STACKED;
  setPinned(scene, false);
  cleanUp(scene);
}

export function checkScene(scene: Scene): Scene {
  return scene instanceof Scene ? scene : reject('Stage', 'the scene', 'a Scene', scene, 'NOT_A_NODE');
}
