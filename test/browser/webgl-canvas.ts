// Canvases for testing on WebGL. A context is slow to start and a page may have few, so tests take turns with them.
import { onTestFinished } from 'vitest';
import { webgl } from 'zelkova2d/webgl';

export const createCanvas = (width, height) =>
  Object.assign(document.createElement('canvas'), { width, height });

/** It keeps its picture between frames, and answers `getContext('2d').getImageData` as a 2D canvas would. */
export function createGlCanvas() {
  const canvas = createCanvas(1, 1);
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false, preserveDrawingBuffer: true });
  if (!gl) throw new Error('This browser has no WebGL2.');
  const getImageData = (x, y, width, height) => {
    const read = new Uint8Array(width * height * 4);
    const target = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(x, canvas.height - y - height, width, height, gl.RGBA, gl.UNSIGNED_BYTE, read);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
    const image = new ImageData(width, height);
    const { data } = image;
    const rowLength = width * 4;
    for (let row = 0; row < height; row++)
      data.set(read.subarray(row * rowLength, (row + 1) * rowLength), (height - 1 - row) * rowLength);
    for (let i = 0; i < data.length; i += 4)
      if (data[i + 3] < 255) for (let c = i; c < i + 3; c++) data[c] = (data[c] * 255) / data[i + 3];
    return image;
  };
  canvas.getContext = (kind) => (kind === '2d' ? { getImageData } : gl);
  return canvas;
}

/** The renderer gives up all but two of the contexts that stages have finished with, unless it has no way to. */
function createLastingCanvas() {
  const canvas = createGlCanvas();
  const gl = canvas.getContext('webgl2');
  const getExtension = gl.getExtension.bind(gl);
  gl.getExtension = (name) => (name === 'WEBGL_lose_context' ? null : getExtension(name));
  return canvas;
}

let free = [];

/** The options that put a stage on WebGL. Dispose of the stage before the test ends. */
export function onWebgl(options = {}) {
  // The browser takes contexts back when a test has made too many.
  free = free.filter((canvas) => !canvas.getContext('webgl2').isContextLost());
  const canvas = free.pop() ?? createLastingCanvas();
  onTestFinished(() => void free.push(canvas));
  return { canvas, renderer: webgl({ software: true, ...options }) };
}

/** The same with a context that no other test has used, and that can be lost. */
export const onOwnCanvas = () => ({ canvas: createGlCanvas(), renderer: webgl({ software: true }) });
