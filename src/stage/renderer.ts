// Which back end a stage draws with.
import { fail, reject } from '../checks.js';
import type { Backend, Frame } from '../draw/backend.js';
import { CompositorBackend } from '../render/compositor/backend.js';
import type { StageCanvas } from './viewport.js';

/** Another way to draw than canvas 2D, for {@link StageOptions.renderer}. `webgl()` makes one. */
export interface Renderer {
  /** What {@link Stage.rendererName} is if it can be used. */
  readonly name: 'webgl';
  /** @internal Null leaves the canvas untouched, for canvas 2D. */
  $open(canvas: StageCanvas, frame: Frame): Backend | null;
}

export function checkRenderer(canvas: StageCanvas | undefined, renderer: Renderer | undefined): void {
  if (canvas !== undefined && typeof canvas?.getContext !== 'function')
    reject('new Stage', 'canvas', 'a canvas, or left out', canvas);
  if (renderer !== undefined && typeof renderer?.$open !== 'function')
    reject('new Stage', 'renderer', "the result of webgl(), from 'zelkova2d/webgl'", renderer);
}

export function openBackend(canvas: StageCanvas, renderer: Renderer | undefined, frame: Frame): Backend {
  const backend = renderer?.$open(canvas, frame);
  if (backend) return backend;
  const context = canvas.getContext('2d') as CanvasRenderingContext2D | null;
  if (!context)
    fail('INVALID_ARGUMENT', 'new Stage', 'the canvas has another kind of context. Use a new one.');
  return new CompositorBackend(context, frame);
}
