import { fail, notNegative, object, reject } from '../checks.js';
import type { Context } from '../render/canvas-renderer.js';
import { beginOperation, endOperation, holdError } from '../scene/callbacks.js';
import { removeAllChildren } from '../scene/edits.js';
import { FINISHED, RUNNING, STAGE_ROOT } from '../scene/life.js';
import { Node } from '../scene/node.js';
import { Frames, type StageStats } from './frames.js';
import { Loop } from './loop.js';
import { Viewport, type StageCanvas } from './viewport.js';

/** In seconds. After a hidden tab or a stall, the game resumes instead of leaping ahead. */
const LONGEST_STEP = 0.1;

export interface StageOptions {
  /** Where to draw. The stage owns its size and its 2D context. Without one, the stage is headless. */
  canvas?: StageCanvas;
  /** In stage units, which are CSS pixels. The canvas's width by default. */
  width?: number;
  /** The canvas's height by default. */
  height?: number;
  /** Canvas pixels per stage unit. By default the device's, followed as it changes. */
  pixelRatio?: number;
  /** A CSS colour. Transparent by default. */
  background?: string;
}

/** A tree of nodes and the canvas it is drawn to. The origin is at the bottom left, and y points up. */
export class Stage {
  /** An ordinary, running node. Add the game to it. */
  readonly root: Node;
  /** Called by {@link step} before it draws. */
  onFrame: ((dt: number) => void) | null = null;
  /** Gets the errors that callbacks throw while the loop runs, which then goes on. It logs them by default. */
  onError: (error: unknown) => void = (error) => console.error(error);

  private readonly viewport: Viewport;
  private readonly frames: Frames;
  private readonly loop = new Loop((seconds) => this.tick(seconds));
  private readonly canvas: Partial<EventTarget> | undefined;
  private readonly onContextRestored = (): void => this.invalidate();
  private disposed = false;

  constructor(options: StageOptions) {
    const { canvas, width, height, pixelRatio, background } = object('new Stage', 'the options', options);
    if (background !== undefined && typeof background !== 'string') {
      reject('new Stage', 'background', 'a CSS colour', background);
    }
    const context = canvas === undefined ? null : contextOf(canvas);
    this.viewport = new Viewport(canvas, width, height, pixelRatio);
    this.root = new Node();
    this.frames = new Frames(this.root, this.viewport, context);
    this.frames.background = background ?? null;
    this.root.$life = STAGE_ROOT | RUNNING | FINISHED;
    this.viewport.update();
    this.canvas = canvas as Partial<EventTarget> | undefined;
    this.canvas?.addEventListener?.('contextrestored', this.onContextRestored);
  }

  /** In stage units. */
  get width(): number {
    return this.viewport.width;
  }

  /** In stage units. */
  get height(): number {
    return this.viewport.height;
  }

  /** Canvas pixels per stage unit, as of the last frame. */
  get pixelRatio(): number {
    return this.viewport.pixelRatio;
  }

  /** The last frame's counters and timings. Each frame overwrites the same object. */
  get stats(): Readonly<StageStats> {
    return this.frames.stats;
  }

  /** Draws one frame. If it would look like the last, the canvas is left alone. */
  render(): void {
    this.checkOpen();
    this.frames.stats.updateMs = 0;
    this.frames.render();
  }

  /** Makes the next frame redraw everything, as after something else has drawn on the canvas. */
  invalidate(): void {
    this.frames.stale = true;
  }

  /** Advances time by `dt` seconds, then draws. If a callback throws, the frame finishes first. */
  step(dt: number): void {
    this.checkOpen();
    notNegative('Stage.step', 'dt', dt);
    const mark = beginOperation();
    const start = performance.now();
    try {
      this.onFrame?.(dt);
    } catch (error) {
      holdError(error);
    }
    this.frames.stats.updateMs = performance.now() - start;
    try {
      if (!this.disposed) this.frames.render();
    } finally {
      endOperation(mark);
    }
  }

  /** Calls {@link step} on every animation frame, until {@link stop}. It caps `dt` at 0.1 seconds. */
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
    return this.frames.drawOrder();
  }

  /**
   * Stops the loop, and removes the root's children with hooks and cleanup. Those nodes stay usable.
   * A stage holds on to its nodes until this is called.
   */
  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.canvas?.removeEventListener?.('contextrestored', this.onContextRestored);
    this.loop.stop();
    try {
      removeAllChildren(this.root, true);
    } finally {
      this.root.$life = 0;
      this.frames.close();
      // Hooks may have added more. The root is no longer running, so this is the last of them.
      removeAllChildren(this.root, true);
    }
  }

  private tick(seconds: number): void {
    try {
      this.step(Math.min(seconds, LONGEST_STEP));
    } catch (error) {
      this.onError(error);
    }
  }

  private checkOpen(): void {
    if (this.disposed) fail('DISPOSED', 'Stage', 'it has been disposed of. Make a new one.');
  }
}

function contextOf(canvas: StageCanvas): Context {
  if (typeof canvas?.getContext !== 'function')
    reject('new Stage', 'canvas', 'a canvas, or left out', canvas);
  const context = canvas.getContext('2d') as Context | null;
  return (
    context ?? fail('INVALID_ARGUMENT', 'new Stage', 'the canvas has another kind of context. Use a new one.')
  );
}
