/**
 * Drawing with WebGL2. Pass {@link webgl} to a stage as its `renderer`.
 *
 * @module zelkova2d/webgl
 */
import { checkTexture, type Texture } from '../../assets/texture.js';
import { beginOperation, endOperation } from '../../callbacks.js';
import { fail, positive, reject } from '../../checks.js';
import type { StageCanvas } from '../../dom-types.js';
import type { Backend, Frame, Renderer } from '../../draw/backend.js';
import { Pigment } from '../../draw/pigment.js';
import { checkKeys } from '../../option-keys.js';
import { WebglBackend, type WebglStats } from './backend.js';
import { openContext, type FallbackReason } from './support.js';

export { shaderFilter, type ShaderFilter, type ShaderFilterOptions, type Uniforms } from './shader-filter.js';
export type { FallbackReason, WebglStats };

/** For {@link webgl}. */
export interface WebglOptions {
  /** Uses WebGL2 even without a GPU, where canvas 2D is far faster. It is for tests. False by default. */
  software?: boolean;
  /** In bytes. Past it, the textures unused longest leave the GPU, and no more crowds are kept there. 256 MB by default. */
  memoryBudget?: number;
}

/** What {@link webgl} makes. Its members are about the last stage that it was given to. */
export interface WebglRenderer extends Renderer {
  /** Null unless the stage has fallen back to canvas 2D. */
  readonly fallbackReason: FallbackReason | null;
  /** A new object on each read. Null unless the stage draws with WebGL. */
  readonly stats: WebglStats | null;
  /**
   * Sends textures to the GPU now, so that the first frame to show them does not stall. On canvas 2D it does nothing.
   * If one cannot be read, it sends the rest and then throws UNREADABLE_IMAGE.
   */
  upload(...textures: Texture[]): void;
}

class Webgl implements WebglRenderer {
  readonly name = 'webgl';
  fallbackReason: FallbackReason | null = null;
  private readonly software: boolean;
  private readonly budget: number;
  private backend: WebglBackend | null = null;

  constructor(software: boolean, budget: number) {
    this.software = software;
    this.budget = budget;
  }

  get stats(): WebglStats | null {
    return this.backend?.stats ?? null;
  }

  upload(...textures: Texture[]): void {
    const subject = 'renderer.upload';
    for (const texture of textures) checkTexture(subject, texture);
    if (!this.backend && !this.fallbackReason)
      fail(
        'INVALID_ARGUMENT',
        subject,
        'no stage draws with it yet. Pass it to new Stage first, with a canvas.',
      );
    if (this.backend?.disposed) fail('DISPOSED', subject, 'its stage has been disposed of. Make a new one.');
    const mark = beginOperation();
    for (const texture of textures) this.backend?.upload(texture);
    endOperation(mark);
  }

  $open(canvas: StageCanvas, frame: Frame): Backend | null {
    const background = packBackground(frame.background);
    const context = openContext(canvas, this.software);
    const gl = typeof context === 'string' ? null : context;
    this.fallbackReason = typeof context === 'string' ? context : null;
    return (this.backend = gl && new WebglBackend(gl, frame, background, this.budget));
  }
}

/**
 * For a stage's `renderer` option. The stage draws with WebGL2, or with canvas 2D where that is missing or would run in
 * software.
 */
export function webgl(options: WebglOptions = {}): WebglRenderer {
  checkKeys('webgl', 'the options', options, ['software', 'memoryBudget']);
  const { software = false, memoryBudget = 256 << 20 } = options;
  if (typeof software !== 'boolean') reject('webgl', 'software', 'true or false', software);
  return new Webgl(software, positive('webgl', 'memoryBudget', memoryBudget));
}

function packBackground(css: string | null): number {
  const rgba = css ? new Pigment('new Stage', 'background', css).rgba : undefined;
  return rgba ? rgba[0]! | (rgba[1]! << 8) | (rgba[2]! << 16) | (rgba[3]! << 24) : 0;
}
