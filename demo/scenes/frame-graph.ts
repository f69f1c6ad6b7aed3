// A bar for each recent frame, with the measured phases stacked inside it.

/** One frame's times in milliseconds. `frame` is the real time until the next began, so it includes the others. */
export type FrameTimes = Record<'update' | 'engine' | 'paint' | 'frame', number>;

const FRAMES_SHOWN = 72;
const FRAMES_AVERAGED = 20;
const MS_AT_60_FPS = 1000 / 60;
const STACKED_PHASES = ['update', 'engine', 'paint'] as const;

export class FrameGraph {
  readonly #context: CanvasRenderingContext2D;
  readonly #width: number;
  readonly #height: number;
  readonly #colors: Record<keyof FrameTimes | 'label', string>;
  readonly #frames: FrameTimes[] = [];

  /** Takes its size and colours from the canvas's CSS. */
  constructor(canvas: HTMLCanvasElement) {
    this.#width = canvas.clientWidth;
    this.#height = canvas.clientHeight;
    canvas.width = this.#width * devicePixelRatio;
    canvas.height = this.#height * devicePixelRatio;
    this.#context = canvas.getContext('2d')!;
    this.#context.scale(devicePixelRatio, devicePixelRatio);
    this.#context.font = '11px system-ui, sans-serif';

    const style = getComputedStyle(canvas);
    this.#colors = {
      update: style.getPropertyValue('--update'),
      engine: style.getPropertyValue('--engine'),
      paint: style.getPropertyValue('--paint'),
      frame: style.getPropertyValue('--frame'),
      label: style.getPropertyValue('--faded'),
    };
  }

  /** Records a frame and redraws. */
  add(times: FrameTimes): void {
    this.#frames.push(times);
    if (this.#frames.length > FRAMES_SHOWN) this.#frames.shift();
    this.#draw();
  }

  /** Forgets every frame. */
  clear(): void {
    this.#frames.length = 0;
    this.#context.clearRect(0, 0, this.#width, this.#height);
  }

  /** The mean over the last few frames, in milliseconds. */
  mean(phase: keyof FrameTimes): number {
    const recent = this.#frames.slice(-FRAMES_AVERAGED);
    return recent.reduce((sum, times) => sum + times[phase], 0) / recent.length;
  }

  #draw(): void {
    // The scale moves in doublings, so that it does not tremble from frame to frame.
    const doublings = Math.max(0, Math.round(Math.log2(this.mean('frame') / MS_AT_60_FPS)));
    const guideMs = MS_AT_60_FPS * 2 ** doublings;
    const pixelsPerMs = this.#height / (guideMs * 1.6);

    this.#context.clearRect(0, 0, this.#width, this.#height);
    const firstSlot = FRAMES_SHOWN - this.#frames.length;
    this.#frames.forEach((times, index) => this.#drawBar(times, firstSlot + index, pixelsPerMs));
    this.#drawGuide(guideMs, pixelsPerMs);
  }

  #drawBar(times: FrameTimes, slot: number, pixelsPerMs: number): void {
    const context = this.#context;
    const pitch = this.#width / FRAMES_SHOWN;
    let base = this.#height;
    context.fillStyle = this.#colors.frame;
    context.fillRect(slot * pitch, base, pitch - 1, -times.frame * pixelsPerMs);
    for (const phase of STACKED_PHASES) {
      const height = times[phase] * pixelsPerMs;
      base -= height;
      context.fillStyle = this.#colors[phase];
      context.fillRect(slot * pitch, base, pitch - 1, height);
    }
  }

  #drawGuide(ms: number, pixelsPerMs: number): void {
    const y = Math.round(this.#height - ms * pixelsPerMs);
    const fps = Number((1000 / ms).toFixed(1));
    this.#context.fillStyle = this.#colors.label;
    this.#context.fillRect(0, y, this.#width, 1);
    this.#context.fillText(`${ms.toFixed(1)} ms · ${fps} fps`, 0, y - 5);
  }
}
