// How stage units map to a canvas's pixels.
import { fail, positive } from '../checks.js';

/** A canvas element, an OffscreenCanvas, or a canvas from a Node package. */
export interface StageCanvas {
  width: number;
  height: number;
  getContext(kind: '2d'): unknown;
}

export class Viewport {
  width: number;
  height: number;
  pixelRatio = 1;
  /** The size of the backing store. */
  pixelWidth = 0;
  pixelHeight = 0;
  private readonly canvas: StageCanvas | undefined;
  private readonly fixedRatio: number | undefined;

  constructor(canvas: StageCanvas | undefined, width?: number, height?: number, pixelRatio?: number) {
    if (!canvas && (width === undefined || height === undefined)) {
      fail('INVALID_ARGUMENT', 'new Stage', 'without a canvas it needs a width and a height.');
    }
    this.canvas = canvas;
    this.width = positive('new Stage', 'width', width ?? canvas?.width);
    this.height = positive('new Stage', 'height', height ?? canvas?.height);
    this.fixedRatio = pixelRatio === undefined ? undefined : positive('new Stage', 'pixelRatio', pixelRatio);
  }

  /** Follows the device's pixel ratio. Says whether the backing store changed, which clears it. */
  update(): boolean {
    const { canvas } = this;
    this.pixelRatio = this.fixedRatio ?? (globalThis.devicePixelRatio || 1);
    const width = Math.max(1, Math.round(this.width * this.pixelRatio));
    const height = Math.max(1, Math.round(this.height * this.pixelRatio));
    const intact = !canvas || (canvas.width === width && canvas.height === height);
    if (intact && width === this.pixelWidth && height === this.pixelHeight) return false;

    this.pixelWidth = width;
    this.pixelHeight = height;
    if (canvas) {
      canvas.width = width;
      canvas.height = height;
      setNaturalSize(canvas, this.width, this.height);
    }
    return true;
  }
}

/** Lays a canvas element out at this size, whatever its backing store, while leaving the page's CSS to override it. */
function setNaturalSize(canvas: StageCanvas, width: number, height: number): void {
  const { style } = canvas as Partial<HTMLCanvasElement>;
  if (!style) return;
  if ('containIntrinsicSize' in style) {
    style.contain = 'size';
    style.containIntrinsicSize = `${width}px ${height}px`;
  } else {
    Object.assign(style, { width: `${width}px`, height: `${height}px` });
  }
}
