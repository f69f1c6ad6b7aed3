// Lends a context to a game's code as if it were a small canvas of its own. The calls that would reach past the node
// are replaced for as long as the loan lasts: those that unwind, set the transform outright, or replace pixels.
import { createCanvas } from '../../platform.js';

type Context = CanvasRenderingContext2D;

const REPLACED = [
  'save',
  'restore',
  'reset',
  'setTransform',
  'resetTransform',
  'getTransform',
  'clearRect',
  'putImageData',
] as const;
type Calls = Pick<Context, (typeof REPLACED)[number]>;

/** Every pixel of any canvas lies within this many of its origin. */
const FAR = 1 << 15;

export class Loan {
  /** Whether the borrower has tried to take pixels away, which needs a canvas that holds nothing else. */
  erases = false;
  private context!: Context;
  private isAlone = false;
  /** The context's real calls, and its transform when it was lent. */
  private readonly real = {} as Calls;
  private origin!: DOMMatrix;
  /** How many of the borrower's saves are open. */
  private depth = 0;

  /**
   * Calls `borrow`, and leaves the context's state as it was, whatever that saves, restores or throws.
   * @param isAlone - Whether the canvas holds nothing else. If it does, calls that would erase are only noted.
   */
  lend(context: Context, isAlone: boolean, borrow: (context: Context) => void): void {
    this.context = context;
    this.isAlone = isAlone;
    this.origin = context.getTransform();
    copyCalls(this.real, context);
    copyCalls(context, this.calls);
    this.calls.save();
    try {
      borrow(context);
    } finally {
      this.unwind();
      copyCalls(context, this.real);
    }
  }

  private readonly calls = {
    save: (): void => {
      this.depth++;
      this.real.save.call(this.context);
    },
    restore: (): void => {
      if (this.depth < 2) return;
      this.depth--;
      this.real.restore.call(this.context);
    },
    reset: (): void => {
      this.unwind();
      this.calls.save();
      this.real.resetTransform.call(this.context);
      this.calls.clearRect(0, 0, FAR, FAR);
      this.calls.resetTransform();
      this.context.beginPath();
    },
    resetTransform: (): void => this.real.setTransform.call(this.context, this.origin),
    setTransform: (first: number | DOMMatrix2DInit = {}, ...rest: number[]): void => {
      this.calls.resetTransform();
      const { a = 1, b = 0, c = 0, d = 1, e = 0, f = 0 } = typeof first === 'number' ? {} : first;
      if (typeof first === 'number')
        this.context.transform(first, rest[0]!, rest[1]!, rest[2]!, rest[3]!, rest[4]!);
      else this.context.transform(a, b, c, d, e, f);
    },
    getTransform: (): DOMMatrix => this.origin.inverse().multiply(this.real.getTransform.call(this.context)),
    clearRect: (x: number, y: number, width: number, height: number): void => {
      this.erases = true;
      if (this.isAlone) this.real.clearRect.call(this.context, x, y, width, height);
    },
    putImageData: (pixels: ImageData, x: number, y: number, ...part: number[]): void => {
      const { context } = this;
      const [left = 0, top = 0, width = pixels.width, height = pixels.height] = part;
      const image = createCanvas(pixels.width, pixels.height);
      image.getContext('2d')!.putImageData(pixels, 0, 0);
      context.save();
      context.resetTransform();
      context.globalAlpha = 1;
      context.globalCompositeOperation = 'source-over';
      context.clearRect(x + left, y + top, width, height);
      context.drawImage(image, left, top, width, height, x + left, y + top, width, height);
      context.restore();
    },
  } as Calls;

  private unwind(): void {
    for (; this.depth > 0; this.depth--) this.real.restore.call(this.context);
  }
}

/** The real calls are put back as the context's own fields: deleting those would slow every other call on it. */
function copyCalls(to: Record<keyof Calls, unknown>, from: Calls): void {
  for (const name of REPLACED) to[name] = from[name];
}
