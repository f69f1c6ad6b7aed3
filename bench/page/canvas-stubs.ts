// Replaces the canvas's drawing calls, so that what remains of a frame is the engine's own time.
//
// The stubs go on the prototypes, so every engine meets the same ones, once it has started and tested the
// real canvas. Each adds its numbers to `sink`: the JIT would inline an empty stub and then delete the
// arithmetic that fed it. They take fixed parameters and write to a typed array, because rest parameters and
// boxed numbers would be garbage.

const CHECKSUM = 0;
const IMAGES_DRAWN = 1;
const sink = new Float64Array(2);
const lastObject: unknown[] = [null];

function consume(value: unknown): void {
  if (typeof value === 'number') sink[CHECKSUM]! += value;
  else lastObject[0] = value;
}

/** Only a first argument can be other than a number: a matrix, a path, a fill rule or text. */
function consumeCall(first: unknown = 0, b = 0, c = 0, d = 0, e = 0, f = 0): void {
  consume(first);
  sink[CHECKSUM]! += b + c + d + e + f;
}

function consumeImage(image: unknown, a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0): void {
  lastObject[0] = image;
  sink[CHECKSUM]! += a + b + c + d + e + f + g + h;
  sink[IMAGES_DRAWN]!++;
}

/** `fill` and `clip` take a path, a fill rule or both. */
function consumePath(pathOrRule: unknown, rule: unknown): void {
  lastObject[0] = rule ?? pathOrRule;
}

const IMAGE_METHODS = ['drawImage', 'putImageData'];
const PATH_METHODS = ['fill', 'stroke', 'clip'];
const OTHER_METHODS = [
  ['save', 'restore', 'reset'],
  ['setTransform', 'resetTransform', 'transform', 'translate', 'rotate', 'scale'],
  ['clearRect', 'fillRect', 'strokeRect', 'fillText', 'strokeText'],
  ['beginPath', 'closePath', 'moveTo', 'lineTo', 'rect', 'arc'],
].flat();

/** State that engines set for each sprite. It still reads back, as some skip a write that changes nothing. */
function stubState(prototype: object): void {
  const alpha = Float64Array.of(1);
  Object.defineProperty(prototype, 'globalAlpha', {
    get: () => alpha[0],
    set(value: number) {
      alpha[0] = value;
    },
  });

  const defaults = {
    globalCompositeOperation: 'source-over',
    imageSmoothingEnabled: true,
    fillStyle: '#000000',
    strokeStyle: '#000000',
  };
  for (const [name, value] of Object.entries(defaults)) {
    Object.defineProperty(prototype, name, { value, writable: true });
  }
}

/** Stubs every 2D context in this page, for good. */
export function stubCanvas(): void {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const name of IMAGE_METHODS) Reflect.set(prototype, name, consumeImage);
    for (const name of PATH_METHODS) Reflect.set(prototype, name, consumePath);
    for (const name of OTHER_METHODS) Reflect.set(prototype, name, consumeCall);
    stubState(prototype);
  }
}

/** How many images the stubs have been asked to draw so far. */
export function imagesDrawn(): number {
  return sink[IMAGES_DRAWN]!;
}
