// What the dispatcher asks of anything that can draw. Coordinates are device pixels, counted down from the top left.
import type { StageCanvas } from '../dom-types.js';
import type { Rect } from '../geometry.js';
import { newBox } from './boxes.js';
import type { Group, Painting, QuadSource, Tiling } from './content.js';
import type { Placement } from './placement.js';
import type { QuadList } from './quad-list.js';
import { BATCHED } from './routes.js';

/**
 * When sprites are composited in WebAssembly instead of being drawn one by one: `'auto'` when that is expected to be
 * faster, `'always'` whenever it is possible, and `'never'` only inside a `SpriteBatchNode`.
 */
export type CompositorMode = 'auto' | 'always' | 'never';

/** What a stage and its back end tell each other. There is one for the life of the stage. */
export interface Frame {
  /** The size of the canvas. */
  width: number;
  height: number;
  /** The part between any letterbox bars, which stay clear. */
  readonly inside: Rect;
  /** A CSS colour. */
  readonly background: string | null;
  pixelArt: boolean;
  compositor: CompositorMode;
  /** Set it when the canvas has lost its picture, so that the next frame is painted whole. */
  stale: boolean;
  /** Set it when drawing something that changes by itself, such as a video. */
  showsLive: boolean;
  /** Set it when what has just been drawn turns out to be wrong, so that the frame is drawn again at once. */
  isSpoilt: boolean;
  /** Whether a step of the game led to this frame, so that more frames can be counted on. */
  isStepped: boolean;
  /** How the last item was drawn, as routes.ts has it, for the stage's stats. */
  route: number;
}

export function newFrame(background: string | null): Frame {
  return {
    width: 0,
    height: 0,
    inside: newBox(),
    background,
    pixelArt: false,
    compositor: 'auto',
    stale: true,
    showsLive: false,
    isSpoilt: false,
    isStepped: false,
    route: BATCHED,
  };
}

/** Pixels off screen, which only the kind of back end that made them can use. */
export interface Layer {
  readonly width: number;
  readonly height: number;
  release(): void;
}

/**
 * A frame is `begin`, one or more areas, and `end`. Inside an area come items from back to front, among groups and
 * layers that nest. If drawing an item throws, the back end is left fit to draw the next.
 */
export interface Backend {
  readonly name: 'canvas' | 'webgl';
  /** Whether the next frame may repaint only some areas, and count on the rest to stay. */
  readonly canPatch: boolean;
  /** Whether `sprites` takes records that stand for a stretch of a kept run. */
  readonly keepsRuns?: boolean;
  /** Whether `vector` would now go straight to a canvas, and interrupt nothing. */
  readonly paintsInPlace: boolean;

  /** The records, which are word indexes into the core's memory, are the whole frame's even if it is patched. */
  begin(record: number, end: number, patched: boolean): void;
  end(): void;
  /** Clears an area, fills it with the background, and keeps drawing within it and between the bars. */
  beginArea(area: Rect): void;
  endArea(): void;

  /** Tells of records that are about to be drawn, and were not among those given to `begin`. */
  noteRecords?(record: number, end: number): void;
  /** Draws one or more sprite records from `record` on, by one route, and returns the next. It does not throw. */
  sprites(record: number, end: number): number;
  /** Only the blend mode of `at` is still to be applied. */
  quads(list: QuadList, at: Placement): void;
  /**
   * Draws seamless, upright quads from a copy that it keeps until `changedAt` differs. If it returns false, they have
   * still to be drawn.
   */
  keptQuads?(source: QuadSource, changedAt: number, at: Placement): boolean;
  tiling(content: Tiling, at: Placement): void;
  /** For a game's own drawing, and for text and shapes while `paintsInPlace`. All other vectors come as quads. */
  vector(content: Painting, at: Placement): void;
  solid(at: Placement): void;

  /** A group's clip is in the space of `at`. */
  push(group: Group, at: Placement): void;
  pop(): void;

  createLayer(width: number, height: number): Layer;
  /** Clears a layer and draws to it, unclipped, as if its top left lay at the area's. The area fits in it. */
  pushLayer(layer: Layer, area: Rect): void;
  /** `flash` is a packed colour to mix the layer's pixels with, by the amount in its high byte. */
  popLayer(flash: number): void;
  /**
   * Draws the top left `at.width` by `at.height` pixels of a layer with the opacity and blend mode of `at`, whose
   * matrix takes those pixels to the device's.
   */
  drawLayer(layer: Layer, at: Placement): void;

  dispose(): void;
}

/** Another way to draw than canvas 2D, for a stage's `renderer` option. `webgl()` makes one. */
export interface Renderer {
  /** What `stage.rendererName` is if it can be used. */
  readonly name: 'webgl';
  /** @internal Null leaves the canvas untouched, for canvas 2D. */
  $open(canvas: StageCanvas, frame: Frame): Backend | null;
}
