// One of the compositor's pixel buffers, and its way to a canvas.
import { BOX_BOTTOM, BOX_LEFT, BOX_RIGHT, BOX_TOP } from '../../../assembly/raster/layout.js';
import { createContext } from '../pixel-cache.js';
import type { Address } from '../../core/exports.js';
import { raster, rasterHeap } from '../../core/raster.js';

export class PixelLayer {
  readonly address: Address;
  private readonly width: number;
  private readonly height: number;
  /** putImageData ignores clips and blending, so the pixels go by way of this. */
  private readonly scratch: CanvasRenderingContext2D;
  private view: ImageData | null = null;
  /** The memory that `view` was made for. */
  private viewed: Uint8Array | null = null;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.scratch = createContext(width, height);
    this.address = raster.allocate(width * height * 4);
  }

  /** Draws the surveyed box to the same place on a context. It uses up the layer's pixels. */
  drawTo(context: CanvasRenderingContext2D): void {
    const { i32 } = rasterHeap;
    const x = i32[BOX_LEFT / 4]!;
    const y = i32[BOX_TOP / 4]!;
    const width = i32[BOX_RIGHT / 4]! - x;
    const height = i32[BOX_BOTTOM / 4]! - y;
    if (!width || !height) return;
    raster.straighten(this.address);
    this.scratch.putImageData(this.imageData(), 0, 0, x, y, width, height);
    context.drawImage(this.scratch.canvas, x, y, width, height, x, y, width, height);
  }

  release(): void {
    raster.release(this.address, this.width * this.height * 4);
  }

  private imageData(): ImageData {
    if (this.viewed === rasterHeap.u8) return this.view!;
    const { width, height } = this;
    const pixels = new Uint8ClampedArray(rasterHeap.u8.buffer, this.address, width * height * 4);
    if (typeof ImageData === 'undefined') {
      // Node's canvases take only their own ImageData, which cannot share memory.
      (this.view ??= this.scratch.createImageData(width, height)).data.set(pixels);
      return this.view;
    }
    this.viewed = rasterHeap.u8;
    return (this.view = new ImageData(pixels, width, height));
  }
}
