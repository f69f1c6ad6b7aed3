import type { Gpu } from './gpu.js';
import type { Pass, Pipeline } from './pass.js';
import type { Gl } from './surface.js';

/** Sets every pixel in the scissor to a pass's one number: a packed colour, not premultiplied. */
export class ClearPipeline implements Pipeline {
  private readonly gl: Gl;
  private color: number | null = null;

  constructor({ gl }: Gpu) {
    this.gl = gl;
  }

  draw({ numbers }: Pass): void {
    const { gl } = this;
    const color = numbers[0]!;
    if (color !== this.color) {
      const opacity = (color >>> 24) / 255;
      const scale = opacity / 255;
      gl.clearColor(
        (color & 255) * scale,
        ((color >> 8) & 255) * scale,
        ((color >> 16) & 255) * scale,
        opacity,
      );
      this.color = color;
    }
    gl.clear(gl.COLOR_BUFFER_BIT);
  }
}
