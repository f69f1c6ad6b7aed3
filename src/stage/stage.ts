import { fail, finite, notNegative, object, reject, wholeNumber } from '../checks.js';
import { core } from '../core/instance.js';
import type { StageCanvas } from '../dom-types.js';
import { newFrame, type CompositorMode, type Frame, type Renderer } from '../draw/backend.js';
import type { Point, Rect, Size } from '../geometry.js';
import { Input } from '../input/input.js';
import type { Scene } from '../nodes/scene.js';
import { checkNode } from '../scene/arguments.js';
import { endTasks, joinStage, leaveStage } from '../scene/belongings.js';
import { attempt, beginOperation, endOperation } from '../callbacks.js';
import { removeAllChildren } from '../scene/edits.js';
import { FINISHED, RUNNING, STAGE_ROOT, UNPICKABLE } from '../scene/life.js';
import { Node } from '../scene/node.js';
import { StageContext } from '../scene/stage-context.js';
import { Clock } from './clock.js';
import { checkScene, Director, type Transition } from './director.js';
import { explainOrder, type OrderExplanation } from './explain-order.js';
import { Frames, type StageStats } from './frames.js';
import { Loop } from './loop.js';
import { drawOrder, hitsAt } from './queries.js';
import { checkRenderer, openBackend } from './renderer.js';
import { Viewport, type ResolutionPolicy } from './viewport.js';

/** In seconds. After a hidden tab or a stall, the game resumes instead of leaping ahead. */
const LONGEST_STEP = 0.1;
const COMPOSITOR_MODES: readonly CompositorMode[] = ['auto', 'always', 'never'];

/** For `new Stage`. A canvas, or a width and a height, is all that it needs. */
export interface StageOptions {
  /** Where to draw. The stage owns its size and its 2D context. Without one, the stage is headless. */
  canvas?: StageCanvas;
  /** In stage units, which are CSS pixels unless there is a `resolutionPolicy`. The canvas's width by default. */
  width?: number;
  /** The canvas's height by default. */
  height?: number;
  /** Canvas pixels per CSS pixel. By default the device's, followed as it changes. */
  pixelRatio?: number;
  /** A CSS colour. Transparent by default. */
  background?: string;
  /** How to fit `width` by `height` to the screen. By default nothing is fitted. */
  resolutionPolicy?: ResolutionPolicy;
  /** See {@link Stage.fixedStep}. */
  fixedStep?: number;
  /** See {@link Stage.pixelArt}. */
  pixelArt?: boolean;
  /** See {@link Stage.partialRedraw}. */
  partialRedraw?: boolean;
  /** See {@link Stage.compositor}. */
  compositor?: CompositorMode;
  /** `webgl()`, from `zelkova2d/webgl`, draws with WebGL2 where that is faster. Canvas 2D by default. */
  renderer?: Renderer;
}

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
export class Stage {
  /** An ordinary, running node. Add the game to it, or run scenes. */
  readonly root: Node;
  /** Keyboard polling, and ways to send events that do not come from the canvas. */
  readonly input: Input;
  /** The canvas that the stage draws to, or null if it is headless. */
  readonly canvas: StageCanvas | null;
  /** What really draws: `'none'` if the stage is headless. */
  readonly rendererName: 'canvas' | 'webgl' | 'none';
  /** Gets the errors of callbacks that have no caller: those of the loop, and of input. It logs them by default. */
  onError: (error: unknown) => void = (error) => console.error(error);
  /** Called before a frame when the stage's size, or the part of it that is visible, has changed. */
  onResize: (() => void) | null = null;
  /** Called once a frame, after the step's callbacks and before drawing. The place to use {@link stepFraction}. */
  onBeforeDraw: (() => void) | null = null;
  /** @internal */
  readonly $context = new StageContext(this);

  /** @internal */
  readonly $viewport: Viewport;
  /** @internal */
  private readonly $frame: Frame;
  private readonly frames: Frames;
  private readonly clock = new Clock();
  private readonly director = new Director(this);
  private readonly loop = new Loop((seconds) => this.tick(seconds));
  private lastRawDt = 0;
  private lastLayout: string;
  private inFrame = false;
  private disposed = false;

  constructor(options: StageOptions) {
    const { canvas, renderer, background, fixedStep = 0 } = object('new Stage', 'the options', options);
    if (background !== undefined && typeof background !== 'string') {
      reject('new Stage', 'background', 'a CSS colour', background);
    }
    this.fixedStep = fixedStep;
    this.$frame = newFrame(background ?? null);
    this.compositor = options.compositor ?? 'auto';
    checkRenderer(canvas, renderer);
    this.canvas = canvas ?? null;
    this.$viewport = new Viewport(canvas, options);
    const backend = canvas ? openBackend(canvas, renderer, this.$frame) : null;
    this.rendererName = backend?.name ?? 'none';
    this.root = new Node();
    this.frames = new Frames(this.root, this.$viewport, this.$frame, backend);
    this.pixelArt = options.pixelArt ?? false;
    this.partialRedraw = options.partialRedraw ?? true;
    this.root.$life = STAGE_ROOT | RUNNING | FINISHED;
    joinStage(this.root, this.$context);
    this.$viewport.update();
    this.lastLayout = this.describeLayout();
    this.input = new Input(this, canvas);
  }

  /** In stage units. */
  get width(): number {
    return this.$viewport.width;
  }

  /** In stage units. */
  get height(): number {
    return this.$viewport.height;
  }

  /** Canvas pixels per CSS pixel, as of the last frame. It is lower than asked if the canvas would be too large to draw. */
  get pixelRatio(): number {
    return this.$viewport.pixelRatio;
  }

  /** When true, images are not smoothed and unrotated sprites snap to the canvas's pixels: no blur, and no seams. */
  get pixelArt(): boolean {
    return this.$frame.pixelArt;
  }

  set pixelArt(value: boolean) {
    if (Boolean(value) !== this.$frame.pixelArt) this.$frame.stale = true;
    this.$frame.pixelArt = Boolean(value);
  }

  /** When true, as at first, a frame in which little changed repaints only the rectangles around the changes. */
  get partialRedraw(): boolean {
    return this.frames.partialRedraw;
  }

  set partialRedraw(value: boolean) {
    this.frames.partialRedraw = Boolean(value);
  }

  /** When crowds of sprites are composited in WebAssembly instead of being drawn one by one. `'auto'` at first. */
  get compositor(): CompositorMode {
    return this.$frame.compositor;
  }

  set compositor(value: CompositorMode) {
    if (!COMPOSITOR_MODES.includes(value))
      reject('Stage', 'compositor', "'auto', 'always' or 'never'", value);
    if (value !== this.$frame.compositor) this.$frame.stale = true;
    this.$frame.compositor = value;
  }

  /** Changes the stage's size, and how it is fitted to the screen. Without a policy, nothing is fitted. */
  setDesignResolutionSize(width: number, height: number, policy?: ResolutionPolicy): void {
    this.checkOpen();
    this.$viewport.setDesignSize(width, height, policy ?? null);
    this.$frame.stale = true;
    const mark = beginOperation();
    this.followViewport();
    endOperation(mark);
  }

  /** The size of the part of the stage that is on the screen. Only the `noBorder` policy crops any. */
  getVisibleSize(): Size {
    const { width, height } = this.$viewport.visibleRect();
    return { width, height };
  }

  /** The bottom left of the part of the stage that is on the screen. */
  getVisibleOrigin(): Point {
    const { x, y } = this.$viewport.visibleRect();
    return { x, y };
  }

  /** Where the whole stage lies on the canvas, in canvas pixels from its bottom left. A cropped one overhangs. */
  getViewportRect(): Rect {
    const { offsetX, offsetY, width, height, scaleX, scaleY } = this.$viewport;
    return { x: offsetX, y: offsetY, width: width * scaleX, height: height * scaleY };
  }

  /** The last frame's counters and timings. Each frame overwrites the same object. */
  get stats(): Readonly<StageStats> {
    return this.frames.stats;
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
    this.checkOpen();
    const mark = beginOperation();
    this.followViewport();
    this.frames.stats.updateMs = 0;
    this.draw();
    endOperation(mark);
  }

  /** Calls back after every frame, skipped ones too, when {@link stats} is complete. Returns what stops that. */
  watchFrames(callback: () => void): () => void {
    if (typeof callback !== 'function') reject('Stage.watchFrames', 'the callback', 'a function', callback);
    const { afterDraw } = this.$context.phases;
    afterDraw.add(callback);
    return () => void afterDraw.delete(callback);
  }

  /** Makes the next frame redraw everything, as after something else has drawn on the canvas. */
  invalidate(): void {
    this.$frame.stale = true;
  }

  /** Advances time by `dt` seconds, then draws. If a callback throws, the frame finishes first. */
  step(dt: number): void {
    this.runFrame(notNegative('Stage.step', 'dt', dt), dt, false);
  }

  /** Steps on every animation frame, until {@link stop}, by at most 0.1 seconds at a time. */
  start(): void {
    this.checkOpen();
    this.loop.start();
  }

  /** Stops the loop that {@link start} began. */
  stop(): void {
    this.loop.stop();
  }

  /** Every shown node, back to front, with the root and without culling. It sorts as a frame does. */
  getDrawOrder(): Node[] {
    this.checkOpen();
    return drawOrder(this.root);
  }

  /**
   * Says which of two nodes on this stage is drawn in front, by which rule, and how to change that.
   * Hidden nodes are explained as if they were shown. It changes nothing.
   */
  explainOrder(a: Node, b: Node): OrderExplanation {
    this.checkOpen();
    return explainOrder(this.root, a, b);
  }

  /** The nodes that the last frame found to paint, back to front: culled, and without plain containers. */
  getDrawnNodes(): Node[] {
    this.checkOpen();
    return this.frames.drawnNodes();
  }

  /** The parts of the stage that the last frame repainted. */
  getRepaintedRects(): Rect[] {
    this.checkOpen();
    return this.frames.repaintedRects();
  }

  /** For debugging: frames paint only this many of {@link getDrawnNodes}. Infinity at first. */
  get drawLimit(): number {
    return this.frames.drawLimit;
  }

  set drawLimit(value: number) {
    if (value !== Infinity) wholeNumber('Stage', 'drawLimit', value);
    if (value !== this.frames.drawLimit) this.$frame.stale = true;
    this.frames.drawLimit = value;
  }

  /**
   * The topmost shown, pickable node whose content box holds this point, unless a clip hides it there.
   *
   * @param options - `ignore` passes over a node and its subtree, such as the one being dragged.
   */
  hitTest(x: number, y: number, options?: { ignore?: Node }): Node | null {
    this.checkOpen();
    const ignored = options?.ignore;
    if (ignored) checkNode('Stage.hitTest', 'ignore', ignored);
    const hits = hitsAt(this.root, finite('Stage.hitTest', 'x', x), finite('Stage.hitTest', 'y', y));
    return hits.find((node) => node.pickable && !(ignored && core.isWithin(node.$at, ignored.$at))) ?? null;
  }

  /** Like {@link hitTest}, but every node there, topmost first, with layers and nodes that are not pickable. */
  getNodesAt(x: number, y: number): Node[] {
    this.checkOpen();
    return hitsAt(this.root, finite('Stage.getNodesAt', 'x', x), finite('Stage.getNodesAt', 'y', y));
  }

  /**
   * Stops the loop, drops its listeners, and removes the root's children with hooks and cleanup. Those nodes stay
   * usable. A stage holds on to its nodes until this is called.
   */
  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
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
    this.frames.close();
    this.$context.dropIdleTasks();
    endOperation(mark);
  }

  /** Whether {@link dispose} has been called. */
  isDisposed(): boolean {
    return this.disposed;
  }

  /** @internal */
  $hitsAt(x: number, y: number): Node[] {
    return this.disposed ? [] : hitsAt(this.root, x, y).filter((node) => !(node.$life & UNPICKABLE));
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
    this.checkOpen();
    this.director.request(drop, scene && { scene, isOverlay }, transition);
  }

  private tick(seconds: number): void {
    try {
      this.runFrame(Math.min(seconds, LONGEST_STEP), seconds, true);
    } catch (error) {
      this.onError(error);
    }
  }

  private runFrame(dt: number, rawDt: number, measured: boolean): void {
    this.checkOpen();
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
    if (this.onBeforeDraw) attempt(this.onBeforeDraw);
    director.sync();
    phases.afterSteps.run();
    this.frames.stats.updateMs = performance.now() - start;
    this.draw();
    this.inFrame = false;
    endOperation(mark);
  }

  private draw(): void {
    this.$frame.isStepped = this.inFrame;
    this.$context.dropIdleTasks();
    const { phases } = this.$context;
    if (!this.disposed) phases.layOut.run();
    if (!this.disposed) phases.follow.run();
    if (!this.disposed) phases.beforeDraw.run();
    if (!this.disposed) attempt(this.frames.render);
    if (!this.disposed) phases.afterDraw.run();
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

  private checkOpen(): void {
    if (this.disposed) fail('DISPOSED', 'Stage', 'it has been disposed of. Make a new one.');
  }
}
