import { attempt, beginOperation, endOperation } from '../callbacks.js';
import { callable, fail, notNegative } from '../checks.js';
import { Input } from '../input/input.js';
import type { Scene } from '../nodes/scene.js';
import { endTasks, joinStage, leaveStage } from '../scene/belongings.js';
import { removeAllChildren } from '../scene/edits.js';
import { FINISHED, RUNNING, STAGE_ROOT } from '../scene/life.js';
import { StageContext } from '../scene/stage-context.js';
import { viewHooks } from '../scene/view-hooks.js';
import { Clock } from './clock.js';
import { checkScene, Director, type Transition } from './director.js';
import { Loop } from './loop.js';
import { StageDisplay } from './stage-display.js';
import type { StageOptions } from './stage-options.js';
import type { ResolutionPolicy } from './viewport.js';

/** In seconds. After a hidden tab or a stall, the game resumes instead of leaping ahead. */
const LONGEST_STEP = 0.1;

type Hook = (() => void) | null;

/** What is live on a stage. Compare two of these to find a leak. */
export interface StageCounts {
  /** With the root. */
  nodes: number;
  /** Timers and updates that are not paused. */
  timers: number;
  /** Those that are not paused. */
  actions: number;
  /** With those of paused nodes. */
  listeners: number;
}

/** A tree of nodes and the canvas it is drawn to. The origin is at the bottom left, and y points up. */
export class Stage extends StageDisplay {
  /** Keyboard polling, and ways to send events that do not come from the canvas. */
  readonly input: Input;
  /** @internal */
  readonly $context = new StageContext(this);

  private readonly clock = new Clock();
  private readonly director = new Director(this);
  private readonly loop = new Loop((seconds) => this.tick(seconds));
  private errorHandler: (error: unknown) => void = (error) => console.error(error);
  private resizeHook: Hook = null;
  private drawHook: Hook = null;
  private lastRawDt = 0;
  private lastLayout: string;
  private inFrame = false;

  constructor(options: StageOptions) {
    super(options);
    this.fixedStep = options.fixedStep ?? 0;
    this.root.$life = STAGE_ROOT | RUNNING | FINISHED;
    joinStage(this.root, this.$context);
    this.$viewport.update();
    this.lastLayout = this.describeLayout();
    this.input = new Input(this, options.canvas);
    const canvas = options.canvas as Partial<EventTarget> | undefined;
    for (const type of ['contextrestored', 'webglcontextrestored']) {
      // Node's canvases have no events.
      canvas?.addEventListener?.(type, this.redraw);
      this.$context.phases.dispose.add(() => canvas?.removeEventListener?.(type, this.redraw));
    }
  }

  /** Gets the errors of callbacks that have no caller: those of the loop, and of input. It logs them by default. */
  get onError(): (error: unknown) => void {
    return this.errorHandler;
  }

  set onError(value: (error: unknown) => void) {
    this.errorHandler = callable('Stage', 'onError', value);
  }

  /** Called before a frame when the stage's size, or the part of it that is visible, has changed. */
  get onResize(): (() => void) | null {
    return this.resizeHook;
  }

  set onResize(value: (() => void) | null) {
    this.resizeHook = checkHook('onResize', value);
  }

  /** Called once a frame, after the step's callbacks and before drawing. The place to use {@link stepFraction}. */
  get onBeforeDraw(): (() => void) | null {
    return this.drawHook;
  }

  set onBeforeDraw(value: (() => void) | null) {
    this.drawHook = checkHook('onBeforeDraw', value);
  }

  /** Changes the stage's size, and how it is fitted to the screen. Without a policy, nothing is fitted. */
  setDesignResolutionSize(width: number, height: number, policy?: ResolutionPolicy): void {
    this.$checkOpen();
    this.$viewport.setDesignSize(width, height, policy ?? null);
    this.$frame.stale = true;
    const mark = beginOperation();
    this.followViewport();
    endOperation(mark);
  }

  /** How many nodes, timers, actions and listeners are on the stage now. */
  get counts(): StageCounts {
    const { nodeCount, timers, updates, actions, listening } = this.$context;
    let listeners = 0;
    for (const node of listening) listeners += node.$belongings!.listeners!.length;
    return {
      nodes: nodeCount,
      timers: timers.activeCount + updates.activeCount,
      actions: actions.activeCount,
      listeners,
    };
  }

  /** Seconds of game time so far: scaled, and less any pauses. */
  get time(): number {
    return this.clock.time;
  }

  /** The seconds that really passed before the latest step: not capped, scaled or paused. */
  get rawDt(): number {
    return this.lastRawDt;
  }

  /** Multiplies game time. 1 at first. */
  get timeScale(): number {
    return this.clock.scale;
  }

  set timeScale(value: number) {
    this.clock.scale = notNegative('Stage', 'timeScale', value);
  }

  /** When more than 0, game time moves only in steps of this many seconds, as many a frame as have come due. */
  get fixedStep(): number {
    return this.clock.fixedStep;
  }

  set fixedStep(value: number) {
    this.clock.fixedStep = notNegative('Stage', 'fixedStep', value);
  }

  /**
   * How much of the next {@link fixedStep} has passed, from 0 to 1. Draw things that far from their last place to
   * their present one, and they move smoothly on any screen. 0 without a fixed step.
   */
  get stepFraction(): number {
    return this.clock.stepFraction;
  }

  /** Stops game time. Drawing, input and scene transitions go on. */
  pause(): void {
    this.clock.paused = true;
  }

  /** Undoes {@link pause}. */
  resume(): void {
    this.clock.paused = false;
  }

  /** Whether {@link pause} is in force. */
  isPaused(): boolean {
    return this.clock.paused;
  }

  /** The scene on top of the stack. */
  get scene(): Scene | null {
    return this.director.top;
  }

  /** Shows a scene, in place of the whole stack. Within a step, scenes change after its callbacks. */
  runScene(scene: Scene, transition?: Transition): void {
    this.changeScene(Infinity, checkScene(scene), transition);
  }

  /** Shows a scene in place of the top one, which is cleaned up. */
  replaceScene(scene: Scene, transition?: Transition): void {
    this.changeScene(1, checkScene(scene), transition);
  }

  /** Shows a scene. The one below exits, and keeps its timers and actions for when it comes back. */
  pushScene(scene: Scene, transition?: Transition): void {
    this.changeScene(0, checkScene(scene), transition);
  }

  /**
   * Shows a scene in front of the top one, which is still drawn and still runs, but gets no input.
   * To stop it too, as under a pause menu, set its `timeScale` to 0. {@link popScene} takes the overlay away.
   */
  pushOverlay(scene: Scene, transition?: Transition): void {
    this.changeScene(0, checkScene(scene), transition, true);
  }

  /** Cleans up the top scene, and goes back to the one below, if any. */
  popScene(transition?: Transition): void {
    this.changeScene(1, null, transition);
  }

  /** Draws one frame. If it would look like the last, the canvas is left alone. */
  render(): void {
    this.$checkOpen();
    const mark = beginOperation();
    this.followViewport();
    this.$frames.stats.updateMs = 0;
    this.draw();
    endOperation(mark);
  }

  /** Calls back after every frame, skipped ones too, when {@link stats} is complete. Returns what stops that. */
  watchFrames(callback: () => void): () => void {
    callable('Stage.watchFrames', 'the callback', callback);
    const { afterDraw } = this.$context.phases;
    afterDraw.add(callback);
    return () => void afterDraw.delete(callback);
  }

  /** Advances time by `dt` seconds, then draws. If a callback throws, the frame finishes first. */
  step(dt: number): void {
    this.runFrame(notNegative('Stage.step', 'dt', dt), dt, false);
  }

  /** Steps on every animation frame, until {@link stop}, by at most 0.1 seconds at a time. */
  start(): void {
    this.$checkOpen();
    this.loop.start();
  }

  /** Stops the loop that {@link start} began. */
  stop(): void {
    this.loop.stop();
  }

  /**
   * Stops the loop, drops its listeners, and removes the root's children with hooks and cleanup. Those nodes stay
   * usable. A stage holds on to its nodes until this is called.
   */
  dispose(): void {
    if (this.$disposed) return;
    this.$disposed = true;
    this.loop.stop();
    this.$viewport.dispose();
    const mark = beginOperation();
    this.$context.phases.dispose.run();
    this.director.clear();
    attempt(() => removeAllChildren(this.root, true));
    this.root.$life = 0;
    endTasks(this.root);
    leaveStage(this.root);
    // Hooks may have added more. The root is no longer running, so this is the last of them.
    attempt(() => removeAllChildren(this.root, true));
    this.$frames.close();
    this.$context.dropIdleTasks();
    endOperation(mark);
  }

  /** @internal */
  get $inputBlocked(): boolean {
    return this.director.change !== null;
  }

  /** @internal */
  $report(error: unknown): void {
    this.onError(error);
  }

  private changeScene(
    drop: number,
    scene: Scene | null,
    transition: Transition | undefined,
    isOverlay = false,
  ): void {
    this.$checkOpen();
    this.director.request(drop, scene && { scene, isOverlay }, transition);
  }

  /** A canvas comes back blank from a loss, and a stage that is stopped has no next frame to mend that. */
  private readonly redraw = (): void => {
    try {
      if (this.$frames.stats.drawn) this.render();
    } catch (error) {
      this.onError(error);
    }
  };

  private tick(seconds: number): void {
    try {
      this.runFrame(Math.min(seconds, LONGEST_STEP), seconds, true);
    } catch (error) {
      this.onError(error);
    }
  }

  private runFrame(dt: number, rawDt: number, measured: boolean): void {
    this.$checkOpen();
    if (this.inFrame)
      fail('REENTERED', 'Stage.step', 'it was called during a step. Call it once a frame, from outside.');
    this.clock.check(dt);
    const { director } = this;
    const { phases } = this.$context;
    const mark = beginOperation();
    const start = performance.now();
    this.inFrame = director.deferring = true;
    this.lastRawDt = rawDt;
    this.followViewport();
    phases.beforeSteps.run();
    // A key that is tapped during a pause must not wait for its end.
    if (this.clock.paused) phases.eachStep.run();
    this.clock.advance(this.$context, dt, measured);
    director.advance(dt);
    director.sync();
    phases.afterSteps.run();
    if (this.drawHook) attempt(this.drawHook);
    this.$frames.stats.updateMs = performance.now() - start;
    this.draw();
    this.inFrame = false;
    endOperation(mark);
  }

  private draw(): void {
    this.$frame.isStepped = this.inFrame;
    this.$context.dropIdleTasks();
    const { phases } = this.$context;
    if (!this.$disposed) phases.layOut.run();
    if (!this.$disposed) phases.follow.run();
    if (!this.$disposed) phases.beforeDraw.run();
    if (!this.$disposed) phases.trace.run();
    viewHooks?.prepare(this.$context, this.$frame);
    if (!this.$disposed) attempt(this.$frames.render);
    if (!this.$disposed) phases.afterDraw.run();
  }

  private followViewport(): void {
    if (this.$viewport.update()) this.$frame.stale = true;
    if (!this.$frame.stale || this.lastLayout === this.describeLayout()) return;
    this.lastLayout = this.describeLayout();
    this.$context.phases.resize.run();
    attempt(() => this.onResize?.());
  }

  private describeLayout(): string {
    return JSON.stringify([this.width, this.height, this.$viewport.visibleRect()]);
  }
}

function checkHook(name: string, hook: Hook): Hook {
  return hook == null ? null : callable('Stage', name, hook);
}
