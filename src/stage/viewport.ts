// How stage units map to a canvas's pixels.
// Device x is offsetX + x * scaleX, and device y is pixelHeight - (offsetY + y * scaleY).
import { fail, positive, reject } from '../checks.js';
import type { StageCanvas } from '../dom-types.js';
import type { Rect, Size } from '../geometry.js';
import { contentBox } from '../input/content-box.js';
import { mostCanvasPixels } from '../platform.js';
import { layOut } from './resolution-layout.js';

const POLICIES: readonly ResolutionPolicy[] = [
  'exactFit',
  'noBorder',
  'showAll',
  'fixedWidth',
  'fixedHeight',
  'expand',
];

/**
 * How a design size fits a screen of another shape: `exactFit` stretches, `noBorder` crops, `showAll` leaves bars,
 * `fixedWidth` changes the stage's height, `fixedHeight` its width, and `expand` grows whichever has room.
 */
export type ResolutionPolicy = 'exactFit' | 'noBorder' | 'showAll' | 'fixedWidth' | 'fixedHeight' | 'expand';

interface ViewportOptions {
  width?: number | undefined;
  height?: number | undefined;
  pixelRatio?: number | undefined;
  resolutionPolicy?: ResolutionPolicy | null | undefined;
}

/** Past this, some browsers leave a canvas blank and say nothing. */
const LONGEST_SIDE = 32_767;

/** The last viewport on each canvas. It scaled the canvas up, so the next one asks it for the size before that. */
const lastViewports = /* @__PURE__ */ new WeakMap<StageCanvas, Viewport>();

export class Viewport {
  /** In stage units. */
  width = 0;
  height = 0;
  /** Canvas pixels per CSS pixel. */
  pixelRatio = 1;
  /** The size of the backing store. */
  pixelWidth = 0;
  pixelHeight = 0;
  scaleX = 1;
  scaleY = 1;
  /** In whole device pixels for bars, which are above 0. Below 0 is a crop. */
  offsetX = 0;
  offsetY = 0;
  policy: ResolutionPolicy | null = null;
  /** Goes up each time that the rest are worked out. */
  revision = 0;
  private design!: Size;
  /** What a policy fits, in CSS pixels. */
  private screen: Size;
  /** The device pixels that the element covers, where the browser tells. Rounding its CSS size can be one off. */
  private covered: ResizeObserverSize | undefined;
  private changed = true;
  /** The pixel ratio, were no canvas too large. */
  private wantedRatio = 1;
  private readonly canvas: StageCanvas | undefined;
  private readonly element: HTMLCanvasElement | undefined;
  private readonly fixedRatio: number | undefined;
  private parent: unknown;
  private undoLayout: (() => void) | undefined;
  private observer: ResizeObserver | undefined;

  constructor(canvas: StageCanvas | undefined, options: ViewportOptions) {
    const last = canvas && lastViewports.get(canvas);
    const isAsLeft = last && canvas.width === last.pixelWidth && canvas.height === last.pixelHeight;
    const natural = isAsLeft ? last.design : canvas;
    const { width = natural?.width, height = natural?.height, pixelRatio, resolutionPolicy = null } = options;
    if (!canvas && (width === undefined || height === undefined)) {
      fail('INVALID_ARGUMENT', 'new Stage', 'without a canvas it needs a width and a height.');
    }
    this.canvas = canvas;
    this.element = (canvas as HTMLCanvasElement | undefined)?.style && (canvas as HTMLCanvasElement);
    this.fixedRatio = pixelRatio === undefined ? undefined : positive('new Stage', 'pixelRatio', pixelRatio);
    const screen = isAsLeft ? (last.policy ? last.screen : last.design) : canvas;
    this.screen = { width: screen?.width || width!, height: screen?.height || height! };
    this.undoLayout = last?.undoLayout;
    this.setDesignSize(width!, height!, resolutionPolicy, 'new Stage');
    if (canvas) lastViewports.set(canvas, this);
  }

  /** The fields change at once, and the backing store at the next {@link update}. */
  setDesignSize(
    width: number,
    height: number,
    policy: ResolutionPolicy | null,
    subject = 'Stage.setDesignResolutionSize',
  ): void {
    positive(subject, 'width', width);
    positive(subject, 'height', height);
    if (policy !== null && !POLICIES.includes(policy)) {
      reject(subject, 'the resolution policy', `one of ${POLICIES.join(', ')}`, policy);
    }
    this.design = { width, height };
    this.policy = policy;
    this.place();
    this.fit();
  }

  /** Follows the screen and the device's pixel ratio. Says whether the mapping or the backing store changed. */
  update(): boolean {
    const { canvas, element } = this;
    if (this.policy && element && element.parentNode !== this.parent) this.place();
    const resized = canvas && (canvas.width !== this.pixelWidth || canvas.height !== this.pixelHeight);
    if (!this.changed && !resized && this.wantedRatio === this.currentRatio()) return false;

    // With no box to follow, a size that the program gave the canvas is the new screen.
    if (resized && !this.changed && !element && this.policy && canvas.width && canvas.height) {
      this.screen = { width: canvas.width / this.pixelRatio, height: canvas.height / this.pixelRatio };
    }
    this.fit();
    if (canvas && canvas.width !== this.pixelWidth) canvas.width = this.pixelWidth;
    if (canvas && canvas.height !== this.pixelHeight) canvas.height = this.pixelHeight;
    this.changed = false;
    return true;
  }

  /** The part of the stage that is on the screen, in stage units. */
  visibleRect(): Rect {
    const x = Math.max(0, -this.offsetX / this.scaleX);
    const y = Math.max(0, -this.offsetY / this.scaleY);
    return { x, y, width: this.width - 2 * x, height: this.height - 2 * y };
  }

  /** Stops following the page. The canvas keeps its picture and its layout. */
  dispose(): void {
    this.observer?.disconnect();
  }

  private currentRatio(): number {
    return this.fixedRatio ?? (globalThis.devicePixelRatio || 1);
  }

  /** Lays an element out for the policy, and watches its size. */
  private place(): void {
    const { element, design, policy } = this;
    if (!element) return;
    this.parent = element.parentNode;
    this.observer?.disconnect();
    this.undoLayout?.();
    this.undoLayout = layOut(element, design.width, design.height, !!policy);
    this.measure();
    const isExact = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    this.observer ??= new ResizeObserver(([entry]) => this.measure(entry!.devicePixelContentBoxSize?.[0]));
    this.observer.observe(element, { box: isExact ? 'device-pixel-content-box' : 'content-box' });
  }

  private measure(covered?: ResizeObserverSize): void {
    this.screen = (this.policy && contentBox(this.element!)) || this.screen;
    this.covered = covered;
    const { pixelWidth, pixelHeight } = this;
    const [width, height] = this.pixelSize();
    this.changed ||= width !== pixelWidth || height !== pixelHeight;
  }

  private allowedRatio(): number {
    const screen = this.policy ? this.screen : this.design;
    return Math.min(this.currentRatio(), this.canvas ? highestRatio(screen, this.currentRatio()) : Infinity);
  }

  private pixelSize(): [width: number, height: number] {
    const screen = this.policy ? this.screen : this.design;
    const ratio = this.allowedRatio();
    const [width, height] = [screen.width * ratio, screen.height * ratio];
    const { inlineSize = 0, blockSize = 0 } = this.covered ?? {};
    // The two differ by more if CSS stretches the canvas, or the ratio is not the device's.
    if (inlineSize && blockSize && Math.max(Math.abs(inlineSize - width), Math.abs(blockSize - height)) < 1)
      return [inlineSize, blockSize];
    // Rounding up could go past the limit again.
    const round = ratio < this.currentRatio() ? Math.floor : Math.round;
    return [Math.max(1, round(width)), Math.max(1, round(height))];
  }

  private fit(): void {
    const { design, policy } = this;
    const [pixelWidth, pixelHeight] = ([this.pixelWidth, this.pixelHeight] = this.pixelSize());
    this.wantedRatio = this.currentRatio();
    this.pixelRatio = this.allowedRatio();
    this.revision++;
    let scaleX = pixelWidth / design.width;
    let scaleY = pixelHeight / design.height;
    const widens = policy === 'fixedHeight' || (policy === 'expand' && scaleX > scaleY);
    const lengthens = policy === 'fixedWidth' || (policy === 'expand' && !widens);
    this.width = widens ? (pixelWidth * design.height) / pixelHeight : design.width;
    this.height = lengthens ? (pixelHeight * design.width) / pixelWidth : design.height;
    if (widens) scaleX = scaleY;
    if (lengthens) scaleY = scaleX;
    if (policy === 'noBorder') scaleX = scaleY = Math.max(scaleX, scaleY);
    if (policy === 'showAll') scaleX = scaleY = Math.min(scaleX, scaleY);
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    this.offsetX = centre(pixelWidth, this.width * scaleX);
    this.offsetY = centre(pixelHeight, this.height * scaleY);
    this.changed = true;
  }
}

function highestRatio({ width, height }: Size, wanted: number): number {
  const mostPixels = mostCanvasPixels(width * height * wanted ** 2);
  return Math.min(LONGEST_SIDE / width, LONGEST_SIDE / height, Math.sqrt(mostPixels / (width * height)));
}

/** Bars are whole pixels wide, to keep edges sharp. A crop is exact, but for rounding errors. */
function centre(available: number, used: number): number {
  const offset = (available - used) / 2;
  return offset < -1e-6 ? offset : Math.floor(offset + 1e-6);
}
