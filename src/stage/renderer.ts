// Which back end a stage draws with.
import { fail } from '../checks.js';
import type { StageCanvas } from '../dom-types.js';
import type { Backend, Frame, Renderer } from '../draw/backend.js';
import { CompositorBackend } from '../render/compositor/backend.js';

export function openBackend(canvas: StageCanvas, renderer: Renderer | undefined, frame: Frame): Backend {
  const backend = renderer?.$open(canvas, frame);
  if (backend) return backend;
  const context = canvas.getContext('2d') as CanvasRenderingContext2D | null;
  if (!context)
    fail('INVALID_ARGUMENT', 'new Stage', 'the canvas has another kind of context. Use a new one.');
  return new CompositorBackend(context, frame);
}
