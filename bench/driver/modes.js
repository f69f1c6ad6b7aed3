// The ways in which a scene is measured, in the order in which they run.

import { acceleratedArgs, chromiumArgs } from '../../scripts/browser.js';

const SOFTWARE = [...chromiumArgs, '--disable-accelerated-2d-canvas'];
const EMULATED_GPU = acceleratedArgs;

/** `setup` goes to the page. With stubs a frame's time is the main thread's; without, it lasts until the pixels. */
export const MODES = {
  engine: { title: 'Engine time', flags: SOFTWARE, setup: { stubbed: true } },
  frame: { title: 'Whole frame', flags: SOFTWARE, setup: {} },
  gl: { title: 'WebGL, main thread', flags: EMULATED_GPU, setup: { gpu: true, webgl: true, stubbed: true } },
  'gl-frame': { title: 'WebGL, software GPU', flags: EMULATED_GPU, setup: { gpu: true, webgl: true } },
  accelerated: { title: 'Accelerated canvas, software GPU', flags: EMULATED_GPU, setup: { gpu: true } },
};
