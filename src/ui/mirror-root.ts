// The element that holds a stage's mirror. It follows the canvas in the page, and is there only while it has content.
import { pictureBox } from '../input/content-box.js';
import type { StageView } from '../input/stage-view.js';

const FRAME_STYLE =
  'all:initial;position:absolute;overflow:clip;contain:strict;pointer-events:none;visibility:inherit';
/** After any of these, the canvas may be somewhere else. */
const MOVES = ['resize', 'scroll', 'focusin', 'pointerdown', 'transitionend', 'animationend'];

export class MirrorRoot {
  /** Its pixels are stage units, from the stage's top left. */
  readonly surface: HTMLElement;
  /** It comes after the surface, and can be given focus. */
  readonly end: HTMLElement;
  /** It lies exactly on the canvas. */
  private readonly frame: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly viewport: StageView;
  private readonly observer = new ResizeObserver(() => this.place());
  private listening: AbortController | undefined;
  /** The viewport's revision when it was last placed. */
  private seen = 0;
  private left = 0;
  private top = 0;

  constructor(canvas: HTMLCanvasElement, viewport: StageView) {
    this.canvas = canvas;
    this.viewport = viewport;
    this.frame = canvas.ownerDocument.createElement('div');
    this.frame.style.cssText = FRAME_STYLE;
    this.surface = this.frame.appendChild(canvas.ownerDocument.createElement('div'));
    this.surface.style.cssText = 'all:unset;position:absolute;transform-origin:0 0';
    this.end = this.frame.appendChild(canvas.ownerDocument.createElement('div'));
    this.end.style.cssText = 'all:unset';
    this.end.tabIndex = -1;
  }

  update(wanted: boolean): void {
    const { canvas, frame, viewport } = this;
    if (!wanted || !canvas.parentNode) return this.leave();
    if (frame.parentNode !== canvas.parentNode) this.join();
    else if (viewport.revision === this.seen) return;
    this.place();
  }

  private join(): void {
    const { canvas } = this;
    this.leave();
    canvas.after(this.frame);
    const { signal } = (this.listening = new AbortController());
    for (const type of MOVES) {
      canvas.ownerDocument.defaultView!.addEventListener(type, () => this.place(), { capture: true, signal });
    }
    this.observer.observe(canvas);
    this.observer.observe(canvas.ownerDocument.documentElement);
  }

  private leave(): void {
    if (!this.listening) return;
    this.frame.remove();
    this.observer.disconnect();
    this.listening.abort();
    this.listening = undefined;
  }

  /** It forces a layout, so it is not done in every frame. A style that is set to what it was changes nothing. */
  private place(): void {
    const { canvas, frame, viewport } = this;
    const box = pictureBox(canvas);
    this.seen = viewport.revision;
    frame.style.display = box ? 'block' : 'none';
    if (!box) return;
    const { position, transform, transformOrigin, rotate, scale, translate, zIndex } =
      getComputedStyle(canvas);
    frame.style.position = position === 'fixed' ? position : 'absolute';
    this.left += canvas.offsetLeft - frame.offsetLeft;
    this.top += canvas.offsetTop - frame.offsetTop;
    Object.assign(frame.style, { transform, transformOrigin, rotate, scale, translate, zIndex });
    Object.assign(frame.style, {
      // Margins count from its place in the flow, so it moves with the canvas when the page above them changes.
      margin: `${this.top}px 0 0 ${this.left}px`,
      width: `${canvas.offsetWidth}px`,
      height: `${canvas.offsetHeight}px`,
    });
    const across = box.width / viewport.pixelWidth;
    const down = box.height / viewport.pixelHeight;
    const x = box.x + viewport.offsetX * across;
    const y = box.y + (viewport.pixelHeight - viewport.offsetY - viewport.height * viewport.scaleY) * down;
    this.surface.style.transform = `matrix(${[viewport.scaleX * across, 0, 0, viewport.scaleY * down, x, y]})`;
  }
}
