import { notNegative, reject } from '../checks.js';
import type { StageCanvas } from '../dom-types.js';
import type { CompositorMode, Renderer } from '../draw/backend.js';
import { Pigment } from '../draw/pigment.js';
import { checkKeys } from '../option-keys.js';
import type { ResolutionPolicy } from './viewport.js';

/** For `new Stage`. A canvas, or a width and a height, is all that it needs. */
export interface StageOptions {
  /** Where to draw. The stage owns its size and its 2D context. Without one, the stage is headless. */
  canvas?: StageCanvas;
  /** In stage units, which are CSS pixels unless there is a `resolutionPolicy`. The canvas's width by default. */
  width?: number;
  /** The canvas's height by default. */
  height?: number;
  /** Canvas pixels per CSS pixel. By default the device's, followed as it changes. */
  pixelRatio?: number;
  /** A CSS colour. Transparent by default. */
  background?: string;
  /** How to fit `width` by `height` to the screen. By default nothing is fitted. */
  resolutionPolicy?: ResolutionPolicy;
  /** See {@link Stage.fixedStep}. */
  fixedStep?: number;
  /** See {@link Stage.pixelArt}. */
  pixelArt?: boolean;
  /** See {@link Stage.partialRedraw}. */
  partialRedraw?: boolean;
  /** See {@link Stage.compositor}. */
  compositor?: CompositorMode;
  /** `webgl()`, from `zelkova2d/webgl`, draws with WebGL2 where that is faster. Canvas 2D by default. */
  renderer?: Renderer;
}

const SUBJECT = 'new Stage';
const KEYS =
  'canvas width height pixelRatio background resolutionPolicy fixedStep pixelArt partialRedraw compositor renderer';

/** The viewport checks the sizes and the policy. */
export function checkOptions(options: StageOptions): void {
  const { canvas, renderer, background } = checkKeys(SUBJECT, 'the options', options, KEYS.split(' '));
  if (canvas !== undefined && typeof canvas?.getContext !== 'function')
    reject(SUBJECT, 'canvas', 'a canvas, or left out', canvas);
  if (renderer !== undefined && typeof renderer?.$open !== 'function')
    reject(SUBJECT, 'renderer', "the result of webgl(), from 'zelkova2d/webgl'", renderer);
  if (background !== undefined && new Pigment(SUBJECT, 'background', background).css !== background)
    reject(SUBJECT, 'background', 'a CSS colour', background);
  for (const key of ['pixelArt', 'partialRedraw'] as const)
    if (typeof (options[key] ?? false) !== 'boolean') reject(SUBJECT, key, 'true or false', options[key]);
  notNegative(SUBJECT, 'fixedStep', options.fixedStep ?? 0);
}
