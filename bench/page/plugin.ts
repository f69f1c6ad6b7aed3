// What a file in bench/scenes/ or bench/engines/ must export by default. The harness finds both by file name.

/** The size of every scene's canvas, in pixels. */
export const VIEW = { width: 1280, height: 720 } as const;
/** The side of the square image that every sprite shows, in pixels. */
export const SPRITE_SIZE = 32;
/** Time is simulated, so frame N is the same picture in every engine however long it took. */
export const FRAME_SECONDS = 1 / 60;

export interface Scene {
  description: string;
  spriteCount: number;
  /** True if frames create nothing, so that any garbage or WASM growth is the engine's own. */
  steady: boolean;
  /** True if the scene is about filling pixels, so that engine time is not measured. */
  wholeFrameOnly?: boolean;
  /** True to measure garbage in whole frames too. */
  garbageWithPixels?: boolean;
  /** Defaults to 1. */
  pixelRatio?: number;
  /** The frame whose picture is compared between engines. Defaults to 2, which shows motion. */
  pictureFrame?: number;
  /** The share of painted pixels that may differ between engines. Defaults to 0.01. */
  pictureTolerance?: number;
  /** True if each engine draws its own random numbers, so that pictures match only on average. */
  ownRandomness?: boolean;
}

/** Does one frame's work: the scene's API calls, then the render. */
export type Frame = () => void;

export interface RunningEngine {
  /** The canvas that the engine draws to. */
  canvas: HTMLCanvasElement;
  /** Builds each scene, under its file name. An engine may leave a scene out. */
  scenes: Partial<Record<string, () => Frame>>;
  /** The size of the engine's WebAssembly memory, if it has one. */
  wasmBytes?: () => number;
  /** How many sprites the engine's own compositor drew in the last frame, if it has one. */
  batched?: () => number;
}

/** Starts an engine with an empty scene. What it allocates here is not charged to the sprites. */
export type Engine = (image: ImageBitmap, pixelRatio: number) => RunningEngine | Promise<RunningEngine>;
