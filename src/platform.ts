// What differs between a page, a Worker and Node when reading files, decoding images and making canvases.
// Node's modules are reached through `process`, so that bundlers for the web never see them.
import { fail } from './checks.js';

interface NodeProcess {
  argv: string[];
  cwd(): string;
  getBuiltinModule(name: 'fs/promises'): {
    readFile(path: string | URL): Promise<Uint8Array<ArrayBuffer>>;
    stat(path: string | URL): Promise<{ size: number; isFile(): boolean }>;
  };
  getBuiltinModule(name: 'url'): { pathToFileURL(path: string): URL };
  getBuiltinModule(name: 'module'): { createRequire(from: string): (name: string) => unknown };
}

interface NodeCanvasPackage {
  loadImage(bytes: Uint8Array): Promise<ImageBitmap>;
  createCanvas(width: number, height: number): HTMLCanvasElement;
  GlobalFonts: { register(bytes: Uint8Array, family: string): object | null; remove(key: object): void };
}

export function nodeProcess(): NodeProcess | undefined {
  const { process } = globalThis as { process?: Partial<NodeProcess> };
  return process?.getBuiltinModule && typeof location === 'undefined' ? (process as NodeProcess) : undefined;
}

/** Looks beside the running script, then in the working directory. */
export function nodeCanvasPackage(): NodeCanvasPackage {
  const process = nodeProcess();
  for (const from of process ? [process.argv[1], `${process.cwd()}/`] : []) {
    try {
      return process!.getBuiltinModule('module').createRequire(from!)('@napi-rs/canvas') as NodeCanvasPackage;
    } catch {
      continue;
    }
  }
  throw new Error('outside a browser, images need the @napi-rs/canvas package');
}

/** The result is fully decoded, so its first draw does not stall. */
export async function decodeImage(blob: Blob): Promise<ImageBitmap> {
  if (typeof createImageBitmap === 'undefined') {
    return nodeCanvasPackage().loadImage(new Uint8Array(await blob.arrayBuffer()));
  }
  return createImageBitmap(blob);
}

/** iOS allows a canvas the area of the first of these or of the second, by version, and leaves a larger one blank. */
const IOS_SIDES = [4096, 8192];
const passesSide: Record<number, boolean> = {};

/** The most pixels that a canvas may have here. It tries a large canvas, once, only if one is `wanted`. */
export function mostCanvasPixels(wanted: number): number {
  for (const side of IOS_SIDES) {
    if (wanted <= side ** 2 || !(nodeProcess() || (passesSide[side] ??= holdsPixels(side + 1, side))))
      return side ** 2;
  }
  return 16_384 ** 2;
}

function holdsPixels(width: number, height: number): boolean {
  const canvas = newCanvas(width, height);
  try {
    const context = canvas.getContext('2d', { willReadFrequently: true })!;
    context.fillRect(0, 0, 1, 1);
    return context.getImageData(0, 0, 1, 1).data[3] > 0;
  } catch {
    return false;
  } finally {
    // Frees its memory now. Safari counts it against the page until it is collected.
    canvas.width = 0;
  }
}

/** A canvas that is never shown. Throws if it would be blank, or in Node without `@napi-rs/canvas`. */
export function createCanvas(width: number, height: number): HTMLCanvasElement {
  if (width * height > mostCanvasPixels(width * height))
    fail('OUT_OF_MEMORY', `A ${width}x${height} canvas`, 'it is too large for this device.');
  return newCanvas(width, height);
}

function newCanvas(width: number, height: number): HTMLCanvasElement {
  if (typeof document !== 'undefined')
    return Object.assign(document.createElement('canvas'), { width, height });
  if (typeof OffscreenCanvas === 'undefined') return nodeCanvasPackage().createCanvas(width, height);
  return new OffscreenCanvas(width, height) as unknown as HTMLCanvasElement;
}
