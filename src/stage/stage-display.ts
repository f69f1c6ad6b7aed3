import { fail, finite, reject, wholeNumber } from '../checks.js';
import { core } from '../core/instance.js';
import type { StageCanvas } from '../dom-types.js';
import { newFrame, type CompositorMode, type Frame } from '../draw/backend.js';
import type { Point, Rect, Size } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { checkNode } from '../scene/arguments.js';
import { UNPICKABLE } from '../scene/life.js';
import { Node } from '../scene/node.js';
import { explainOrder, type OrderExplanation } from './explain-order.js';
import { Frames } from './frames.js';
import type { StageStats } from './stats.js';
import { drawOrder, seenAt } from './queries.js';
import { openBackend } from './renderer.js';
import { checkOptions, type StageOptions } from './stage-options.js';
import { Viewport } from './viewport.js';

const COMPOSITOR_MODES: readonly CompositorMode[] = ['auto', 'always', 'never'];

/** The part of {@link Stage} that shows its tree: its size, how it draws, and what is where. */
export abstract class StageDisplay {
  /** An ordinary, running node. Add the game to it, or run scenes. */
  readonly root: Node;
  /** The canvas that the stage draws to, or null if it is headless. */
  readonly canvas: StageCanvas | null;
  /** What really draws: `'none'` if the stage is headless. */
  readonly rendererName: 'canvas' | 'webgl' | 'none';
  /** @internal */
  readonly $viewport: Viewport;
  /** @internal */
  protected readonly $frame: Frame;
  /** @internal */
  protected readonly $frames: Frames;
  /** @internal */
  protected $disposed = false;

  constructor(options: StageOptions) {
    checkOptions(options);
    const { canvas } = options;
    this.$frame = newFrame(options.background ?? null);
    this.compositor = options.compositor ?? 'auto';
    this.canvas = canvas ?? null;
    this.$viewport = new Viewport(canvas, options);
    const backend = canvas ? openBackend(canvas, options.renderer, this.$frame) : null;
    this.rendererName = backend?.name ?? 'none';
    this.root = new Node();
    this.$frames = new Frames(this.root, this.$viewport, this.$frame, backend);
    this.pixelArt = options.pixelArt ?? false;
    this.partialRedraw = options.partialRedraw ?? true;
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
    return this.$frames.partialRedraw;
  }

  set partialRedraw(value: boolean) {
    this.$frames.partialRedraw = Boolean(value);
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
    return this.$frames.stats;
  }

  /** Makes the next frame redraw everything, as after something else has drawn on the canvas. */
  invalidate(): void {
    this.$frame.stale = true;
  }

  /** Every shown node, back to front, with the root and without culling. It sorts as a frame does. */
  getDrawOrder(): Node[] {
    this.$checkOpen();
    return drawOrder(this.root);
  }

  /**
   * Says which of two nodes on this stage is drawn in front, by which rule, and how to change that.
   * Hidden nodes are explained as if they were shown. It changes nothing.
   */
  explainOrder(a: Node, b: Node): OrderExplanation {
    this.$checkOpen();
    return explainOrder(this.root, a, b);
  }

  /** The nodes that the last frame found to paint, back to front: culled, and without plain containers. */
  getDrawnNodes(): Node[] {
    this.$checkOpen();
    return this.$frames.drawnNodes();
  }

  /** The parts of the stage that the last frame repainted. */
  getRepaintedRects(): Rect[] {
    this.$checkOpen();
    return this.$frames.repaintedRects();
  }

  /** For debugging: frames paint only this many of {@link getDrawnNodes}. Infinity at first. */
  get drawLimit(): number {
    return this.$frames.drawLimit;
  }

  set drawLimit(value: number) {
    if (value !== Infinity) wholeNumber('Stage', 'drawLimit', value);
    if (value !== this.$frames.drawLimit) this.$frame.stale = true;
    this.$frames.drawLimit = value;
  }

  /**
   * The topmost shown, pickable node whose content box holds this point, unless a clip hides it there.
   *
   * @param options - `ignore` passes over a node and its subtree, such as the one being dragged.
   */
  hitTest(x: number, y: number, options: { ignore?: Node } = {}): Node | null {
    this.$checkOpen();
    const ignored = checkKeys('Stage.hitTest', 'the options', options, ['ignore']).ignore;
    if (ignored) checkNode('Stage.hitTest', 'ignore', ignored);
    const hits = seenAt(this.root, finite('Stage.hitTest', 'x', x), finite('Stage.hitTest', 'y', y));
    return hits.find((node) => node.pickable && !(ignored && core.isWithin(node.$at, ignored.$at))) ?? null;
  }

  /** Like {@link hitTest}, but every node there, topmost first, with layers and nodes that are not pickable. */
  getNodesAt(x: number, y: number): Node[] {
    this.$checkOpen();
    return seenAt(this.root, finite('Stage.getNodesAt', 'x', x), finite('Stage.getNodesAt', 'y', y));
  }

  /** Whether {@link Stage.dispose} has been called. */
  isDisposed(): boolean {
    return this.$disposed;
  }

  /** @internal */
  $hitsAt(x: number, y: number): Node[] {
    return this.$disposed ? [] : seenAt(this.root, x, y).filter((node) => !(node.$life & UNPICKABLE));
  }

  /** @internal */
  protected $checkOpen(): void {
    if (this.$disposed) fail('DISPOSED', 'Stage', 'it has been disposed of. Make a new one.');
  }
}
