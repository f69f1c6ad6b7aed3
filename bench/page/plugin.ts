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
  /** The frame whose picture is compared between engines, 1 or 2. Defaults to 2, which shows motion. */
  pictureFrame?: 1 | 2;
}

/** Does one frame's work: the scene's API calls, then the render. */
export type Frame = () => void;

export interface RunningEngine {
  /** The canvas that the engine draws to, at a pixel ratio of 1. */
  canvas: HTMLCanvasElement;
  /** Builds each scene, under its file name. An engine may leave a scene out. */
  scenes: Partial<Record<string, () => Frame>>;
  /** The size of the engine's WebAssembly memory, if it has one. */
  wasmBytes?: () => number;
}

/** Starts an engine with an empty scene. What it allocates here is not charged to the sprites. */
export type Engine = (image: ImageBitmap) => RunningEngine | Promise<RunningEngine>;
