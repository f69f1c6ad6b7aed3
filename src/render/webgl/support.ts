// Whether WebGL2 is worth using here. A canvas keeps the first kind of context that it gives out, so another is asked.
import { createCanvas } from '../../platform.js';

/**
 * Why a stage draws with canvas 2D after all: there is no WebGL2, it would run without a GPU, or the stage's canvas
 * would not give a WebGL2 context, as when it has a 2D one already.
 */
export type FallbackReason = 'unavailable' | 'software' | 'canvas';

const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** With a reason, the canvas is left as it was. */
export function openContext(
  canvas: object,
  allowsSoftware: boolean,
): WebGL2RenderingContext | FallbackReason {
  if (typeof WebGL2RenderingContext === 'undefined') return 'unavailable';
  const lack = allowsSoftware ? null : lackOfGpu();
  if (lack) return lack;
  // The shader does its own antialiasing.
  const gl = (canvas as HTMLCanvasElement).getContext('webgl2', { antialias: false, depth: false });
  return gl ?? (driverName({}) === null ? 'unavailable' : 'canvas');
}

function lackOfGpu(): FallbackReason | null {
  const fast = driverName({ failIfMajorPerformanceCaveat: true });
  if (fast !== null) return SOFTWARE.test(fast) ? 'software' : null;
  return driverName({}) === null ? 'unavailable' : 'software';
}

/** Null if there is no such context. */
function driverName(attributes: WebGLContextAttributes): string | null {
  const gl = createCanvas(1, 1).getContext('webgl2', attributes);
  if (!gl) return null;
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  const name = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  // A page may have only a few contexts.
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}
