// What differs between a page, a Worker and Node when reading files, decoding images and making canvases.
// Node's modules are reached through `process`, so that bundlers for the web never see them.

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

/** A canvas that is never shown. Throws in Node without `@napi-rs/canvas`. */
export function createCanvas(width: number, height: number): HTMLCanvasElement {
  if (typeof document !== 'undefined')
    return Object.assign(document.createElement('canvas'), { width, height });
  if (typeof OffscreenCanvas === 'undefined') return nodeCanvasPackage().createCanvas(width, height);
  return new OffscreenCanvas(width, height) as unknown as HTMLCanvasElement;
}
