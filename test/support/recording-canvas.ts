// A canvas that draws nothing, and records what it was asked to draw.
import { Stage, Texture, type StageOptions } from 'zelkova2d';

const IDENTITY = [1, 0, 0, 1, 0, 0];

export interface DrawnImage {
  source: unknown;
  alpha: number;
  /** Where the image's top left, top right and bottom left corners land, as x, y pairs in device pixels. */
  corners: number[];
}

export class RecordingCanvas {
  width = 300;
  height = 150;
  /** The name of every method called and every property set. */
  calls: string[] = [];
  /** Those calls that set a state to the value it had. */
  redundant: string[] = [];
  /** The images drawn since the canvas was last cleared. */
  picture: DrawnImage[] = [];
  #matrix = IDENTITY;
  #context;

  constructor() {
    const state = { canvas: this, globalAlpha: 1 };
    const effects = {
      setTransform: (...matrix) => this.#setMatrix(matrix),
      resetTransform: () => this.#setMatrix(IDENTITY),
      clearRect: () => (this.picture = []),
      fillRect: () => (this.picture = []),
      drawImage: (source, ...numbers) => this.#drawImage(source, numbers, state.globalAlpha),
    };
    this.#context = new Proxy(state, {
      get: (_, name: string) =>
        state[name] ??
        ((...values) => {
          this.calls.push(name);
          effects[name]?.(...values);
        }),
      set: (_, name: string, value) => {
        this.calls.push(name);
        if (state[name] === value) this.redundant.push(name);
        state[name] = value;
        return true;
      },
    });
  }

  getContext() {
    return this.#context;
  }

  count(name: string) {
    return this.calls.filter((call) => call === name).length;
  }

  forgetCalls() {
    this.calls = [];
    this.redundant = [];
  }

  #setMatrix(matrix: number[]) {
    if (matrix.every((value, i) => value === this.#matrix[i])) this.redundant.push('setTransform');
    this.#matrix = matrix;
  }

  #drawImage(source, numbers: number[], alpha: number) {
    const [x, y, width, height] =
      numbers.length === 2 ? [...numbers, source.width, source.height] : numbers.slice(-4);
    const [a, b, c, d, tx, ty] = this.#matrix;
    const place = (u, v) => [a * u + c * v + tx, b * u + d * v + ty];
    this.picture.push({
      source,
      alpha,
      corners: [...place(x, y), ...place(x + width, y), ...place(x, y + height)],
    });
  }
}

export function recordingStage(options: Partial<StageOptions> = {}) {
  const canvas = new RecordingCanvas();
  // `picture` is what was drawn since the last clear, so it takes whole frames.
  const stage = new Stage({
    canvas: canvas as never,
    width: 200,
    height: 100,
    pixelRatio: 1,
    partialRedraw: false,
    ...options,
  });
  return { stage, canvas };
}

/** A texture that only a RecordingCanvas can draw. The label comes back as `source.label`. */
export function blankTexture(width = 10, height = 10, label: unknown = '') {
  return Texture.from({ width, height, label } as never);
}

export function drawnLabels(canvas: RecordingCanvas) {
  return canvas.picture.map(({ source }) => (source as { label: unknown }).label);
}
