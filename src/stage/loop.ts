/** Where there is no requestAnimationFrame, as in Node. */
const FALLBACK_FRAME_MS = 1000 / 60;

/** Calls back once a frame, with the seconds since the last. The callback must not throw. */
export class Loop {
  private readonly onFrame: (seconds: number) => void;
  private readonly animated = typeof requestAnimationFrame === 'function';
  private request: number | null = null;
  private lastTime = NaN;

  constructor(onFrame: (seconds: number) => void) {
    this.onFrame = onFrame;
  }

  start(): void {
    if (this.request !== null) return;
    this.lastTime = NaN;
    this.requestFrame();
  }

  stop(): void {
    if (this.request === null) return;
    if (this.animated) cancelAnimationFrame(this.request);
    else clearTimeout(this.request);
    this.request = null;
  }

  private requestFrame(): void {
    this.request = this.animated
      ? requestAnimationFrame(this.tick)
      : Number(setTimeout(this.tick, FALLBACK_FRAME_MS));
  }

  private readonly tick = (time: number = performance.now()): void => {
    const seconds = time > this.lastTime ? (time - this.lastTime) / 1000 : 0;
    this.lastTime = time;
    // Asking first lets the callback stop the loop.
    this.requestFrame();
    this.onFrame(seconds);
  };
}
