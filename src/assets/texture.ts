import { fail, finite, notNegative, type Subject, object, reject, THIS_COPY } from '../checks.js';
import { noteNewTexture } from '../core/parking.js';
import type { Rect, Size } from '../geometry.js';
import { nextStamp } from '../draw/stamp.js';
import { Picture, type PixelSource } from '../draw/picture.js';
import { decodeImage } from '../platform.js';
import { checkAddress } from './addresses.js';
import { download } from './download.js';
import { checkPng } from './formats/png.js';
import { decodeSvg } from './formats/svg.js';
import { naming } from './load-errors.js';

/** Anything that the canvas's `drawImage` takes: an image, a bitmap, a canvas, a video, or their Node versions. */
export type TextureSource =
  Readonly<Size> | { readonly displayWidth: number; readonly displayHeight: number };

/** For {@link Texture.from}. */
export interface TextureOptions {
  /** See {@link Texture.live}. True by default for a video. */
  live?: boolean;
  /** See {@link Texture.smoothing}. */
  smoothing?: boolean | null;
}

/** Goes up whenever any texture's source is said to have changed. */
export let sourceRevision = 0;

/** An image that sprites can share. It needs no freeing. */
export class Texture {
  /** What is drawn. */
  readonly source: TextureSource;
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** @internal All of it. */
  readonly $picture: Picture;

  /** @internal Changes when the source is said to have. No two textures share one. */
  $revision = nextStamp();

  /** @internal */
  $failedRevision = 0;

  /** @internal For an SVG. */
  readonly $denser: PixelSource | undefined;

  private isLive: boolean;
  /** @internal */
  private $isSmooth: boolean | null;

  private constructor(source: TextureSource, options: TextureOptions = {}, denser?: Size) {
    const { width, height } = measure(source);
    this.isLive = object('Texture.from', 'the options', options).live ?? 'videoWidth' in source;
    this.$isSmooth = checkSmoothing(options.smoothing ?? null);
    noteNewTexture(width * height);
    this.source = source;
    this.width = width;
    this.height = height;
    // It inherits the rest, and so follows this texture's smoothing and revision.
    this.$denser =
      denser && Object.assign(Object.create(this) as PixelSource, { source: denser }, measure(denser));
    this.$picture = new Picture(this, { x: 0, y: 0, width, height });
  }

  /** Wraps an image that has loaded. It is assumed not to change; see {@link invalidate}. Throws if it has no size. */
  static from(source: TextureSource, options?: TextureOptions): Texture {
    return new Texture(source, options);
  }

  /**
   * Fetches and decodes an image, or rejects with LOAD_FAILED or INVALID_FILE. A `Loader` adds caching and aborting.
   * In Node it also reads paths, and needs `@napi-rs/canvas` installed.
   */
  static async load(url: string | URL): Promise<Texture> {
    const address = checkAddress('Texture.load', 'the URL', url);
    return naming(address, async () => Texture.$decode(await download(address)));
  }

  /** @internal */
  static async $decode(file: Blob): Promise<Texture> {
    const isSvg =
      file.type.includes('svg') || /^\s*<(\?xml|!--|(!doctype )?svg)/i.test(await file.slice(0, 99).text());
    if (!isSvg)
      return new Texture(
        await decodeImage(new Blob(checkPng(new Uint8Array(await file.arrayBuffer())), file)),
      );
    // Not imported on demand: a bundler's helper for that is as large as the decoder.
    const [image, denser] = await decodeSvg(file);
    return new Texture(image, {}, denser);
  }

  /** @internal */
  get $copy(): object {
    return THIS_COPY;
  }

  /** Whether the source changes by itself, as a video does. Sprites that show it are then redrawn every frame. */
  get live(): boolean {
    return this.isLive;
  }

  set live(value: boolean) {
    if (value !== this.isLive) this.invalidate();
    this.isLive = value;
  }

  /**
   * False draws it as pixel art, with hard pixels and snapped edges, and true smooths it. Null, at first, follows
   * `stage.pixelArt`.
   */
  get smoothing(): boolean | null {
    return this.$isSmooth;
  }

  set smoothing(value: boolean | null) {
    if (checkSmoothing(value) !== this.$isSmooth) this.invalidate();
    this.$isSmooth = value;
  }

  /** Says that the source's pixels have changed, so that the next frame redraws. Its size must stay the same. */
  invalidate(): void {
    this.$revision = nextStamp();
    sourceRevision++;
  }
}

export function checkTexture(subject: Subject, texture: unknown): Texture {
  if (!(texture instanceof Texture))
    reject(subject, 'the texture', 'from Texture.load, Texture.from or atlas.getFrame', texture);
  return texture;
}

export function checkInside(subject: Subject, texture: Texture, { x, y, width, height }: Rect): void {
  const right =
    finite(subject, "the rectangle's x", x) + notNegative(subject, "the rectangle's width", width);
  const bottom =
    finite(subject, "the rectangle's y", y) + notNegative(subject, "the rectangle's height", height);
  if (x >= 0 && y >= 0 && right <= texture.width && bottom <= texture.height) return;
  const problem = `the ${width}x${height} rectangle at (${x}, ${y}) is not inside the ${texture.width}x${texture.height} texture.`;
  fail('INVALID_ARGUMENT', subject, `${problem} Measure it from the image's top left.`);
}

function checkSmoothing(value: boolean | null): boolean | null {
  if (value !== null && typeof value !== 'boolean')
    reject('Texture', 'smoothing', 'true, false or null', value);
  return value;
}

function measure(source: TextureSource): Size {
  const sizes = (source ?? {}) as Partial<Record<string, number>>;
  const width = sizes.naturalWidth ?? sizes.videoWidth ?? sizes.displayWidth ?? sizes.width;
  const height = sizes.naturalHeight ?? sizes.videoHeight ?? sizes.displayHeight ?? sizes.height;
  if (!Number.isFinite(width) || !Number.isFinite(height) || source instanceof Texture) {
    reject('Texture.from', 'the source', 'an image, a bitmap, a canvas or a video', source);
  }
  if (!(width! > 0 && height! > 0)) {
    fail(
      'INVALID_ARGUMENT',
      'Texture.from',
      `the source is ${width}x${height}. Wait for it to load, or use Texture.load.`,
    );
  }
  return { width: width!, height: height! };
}
