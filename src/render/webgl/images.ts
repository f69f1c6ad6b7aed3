// The GPU's copies of textures. A copy goes when its texture is collected, or sooner if the budget needs its room.
// It never refers to its texture, and is made again whenever it is needed.
import { holdError } from '../../callbacks.js';
import { RGB } from '../../draw/placement.js';
import { ZelkovaError } from '../../errors.js';
import type { Picture, PixelSource } from '../../draw/picture.js';
import { nextStamp, NO_STAMP } from '../../draw/stamp.js';
import { createCanvas, mostCanvasPixels } from '../../platform.js';
import { copyOf } from '../../paint/copies.js';
import * as cache from '../../paint/pixel-cache.js';
import { isSmall, Pages, type Cell } from './pages.js';
import { Surface, type Device } from './surface.js';

export class Image {
  /** Null while it has no pixels. */
  surface: Surface | null = null;
  /** Null if it has the surface to itself. */
  cell: Cell | null = null;
  /** Changes whenever it is given another place. */
  placing = 0;
  /** Where it lies on the surface. */
  x = 0;
  y = 0;
  /** The size of the original. */
  width = 0;
  height = 0;
  /** Below 1 if the original is larger than the GPU allows. */
  scaleX = 1;
  scaleY = 1;
  revision = NO_STAMP;
  /** The revision that could not be read, if the last try failed. A canvas may still be able to draw it. */
  failedRevision = NO_STAMP;
  /** The frame that last drew it. */
  lastUse = -1;
  /** Only for a copy of derived pixels. */
  tie: Tie | null = null;
}

/** Derived pixels that this many frames have not drawn make way, so that what is in use stays on few pages. */
const STALE_FRAMES = 30;
/** So many are filled before that, as texts come back: a game's damage numbers alone can overflow one. */
const FEW_PAGES = 2;

/** Ties the copy of derived pixels, such as a label's, to the pixel cache, which knows when they are done with. */
class Tie extends cache.Entry {
  readonly image = new Image();
  private readonly images: Images;

  constructor(images: Images) {
    super();
    this.images = images;
    this.image.tie = this;
  }

  override release(): void {
    this.images.evict(this.image);
  }
}

export class Images {
  /** How many images have been sent since the frame started. */
  uploads = 0;
  private readonly device: Device;
  private readonly drawPending: () => void;
  private readonly pages: Pages;
  private readonly byOwner = new WeakMap<object, Image>();
  private readonly tileOwners = new WeakMap<Picture, object>();
  private readonly tilesOfTextures = new WeakMap<PixelSource, Map<string, object>>();
  private readonly forgotten = new FinalizationRegistry<Image>((image) => {
    this.evict(image);
    this.pages.releaseEmpty();
  });
  private readonly resident = new Set<Image>();
  /** Copies of derived pixels that the pixel cache had no room for. They last one frame. */
  private readonly passing: Image[] = [];
  /** Its key in the pixel cache, which no other stage or back end uses. */
  private readonly key = cache.FIRST_ON_GPU - (nextStamp() >>> 0);
  private frame = 0;
  private lastClearing = 0;
  private readonly idle: Image[] = [];
  private readonly noteIfIdle = (image: Image): void => {
    if (image.lastUse < this.frame - 1) this.idle.push(image);
  };

  /** @param drawPending - Called before pixels are replaced that this frame may not have drawn yet. */
  constructor(device: Device, drawPending: () => void) {
    this.device = device;
    this.drawPending = drawPending;
    this.pages = new Pages(device);
  }

  /** The image of a picture's texture. Null if it cannot be read, which is reported once if it `reports`. */
  of(picture: Picture, reports: boolean): Image | null {
    const { texture } = picture;
    const image = texture instanceof cache.Entry ? this.tiedTo(picture, texture) : this.ownedBy(texture);
    return this.isCurrent(image, texture) || this.load(image, texture, null, reports) ? image : null;
  }

  /** Sends a texture before any frame needs it. A failure is reported each time. */
  upload(texture: PixelSource): void {
    const image = this.ownedBy(texture);
    image.failedRevision = NO_STAMP;
    if (!this.isCurrent(image, texture)) this.load(image, texture, null, true);
    // A live one will have changed by the time that it is drawn.
    if (texture.live) image.revision = NO_STAMP;
  }

  /** One tile, upright and with its trimmed margins put back, alone on a surface so that it can repeat. */
  ofTile(picture: Picture): Image | null {
    const image = this.ownedBy(this.tileOwners.get(picture) ?? this.findTileOwner(picture));
    const { texture } = picture;
    return this.isCurrent(image, texture) || this.load(image, texture, picture, true) ? image : null;
  }

  startFrame(): void {
    this.uploads = 0;
  }

  /** Call it when all of a frame has been drawn. What that frame used stays, even past the budget. */
  endFrame(budget: number): void {
    this.frame++;
    while (this.passing.length) this.evict(this.passing.pop()!);
    this.pages.releaseEmpty(this.device.bytes > budget ? 0 : 4 * STALE_FRAMES);
    if (this.device.bytes > budget) this.shrinkTo(budget);
  }

  dispose(): void {
    for (const image of this.resident) this.drop(image);
    this.pages.releaseEmpty();
  }

  evict(image: Image): void {
    if (image.lastUse === this.frame) this.drawPending();
    if (image.cell) this.pages.free(image.cell);
    else image.surface?.release();
    image.surface = image.cell = null;
    image.revision = NO_STAMP;
    this.resident.delete(image);
  }

  /** Evicts it, and takes its tie out of the pixel cache. */
  private drop(image: Image): void {
    if (image.tie?.shelf) cache.evict(image.tie);
    else this.evict(image);
  }

  private tiedTo(picture: Picture, texture: cache.Entry): Image {
    const shelf = cache.shelfOfPicture(picture);
    const kept = cache.find<Tie>(shelf, this.key);
    if (kept) return kept.image;
    const tie = new Tie(this);
    if (cache.makeRoom(0) && texture.shelf) cache.keep(shelf, this.key, tie, 0);
    else this.passing.push(tie.image);
    return tie.image;
  }

  private ownedBy(owner: object): Image {
    let image = this.byOwner.get(owner);
    if (!image) {
      this.byOwner.set(owner, (image = new Image()));
      this.forgotten.register(owner, image);
    }
    return image;
  }

  /** Tilings of one frame share an image, though each has a picture of its own. */
  private findTileOwner(picture: Picture): object {
    const { texture, x, y, width, height, turn, trim } = picture;
    const name = JSON.stringify([x, y, width, height, turn, trim]);
    const owners = this.tilesOfTextures.get(texture) ?? new Map<string, object>();
    const owner = owners.get(name) ?? picture;
    this.tilesOfTextures.set(texture, owners.set(name, owner));
    this.tileOwners.set(picture, owner);
    return owner;
  }

  private isCurrent(image: Image, texture: PixelSource): boolean {
    if (image.revision !== texture.$revision || (texture.live && image.lastUse !== this.frame)) return false;
    image.lastUse = this.frame;
    return true;
  }

  private load(image: Image, texture: PixelSource, tile: Picture | null, reports: boolean): boolean {
    if (image.failedRevision === texture.$revision && !texture.live) return false;
    if (image.lastUse === this.frame) this.drawPending();
    try {
      if (tile) {
        const canvas = drawTile(tile);
        this.write(image, canvas, canvas.width, canvas.height, false);
        empty(canvas);
      } else {
        const { width, height, live } = texture;
        this.write(
          image,
          texture.$pixels ?? (texture.source as CanvasImageSource),
          width,
          height,
          !live && isSmall(width, height),
        );
      }
    } catch (error) {
      this.evict(image);
      if (reports && image.failedRevision === NO_STAMP) holdError(explain(texture, error));
      image.failedRevision = texture.$revision;
      return false;
    }
    image.revision = texture.$revision;
    image.failedRevision = NO_STAMP;
    image.lastUse = this.frame;
    return true;
  }

  private write(
    image: Image,
    source: CanvasImageSource | ImageData,
    width: number,
    height: number,
    shares: boolean,
  ): void {
    if (image.width !== width || image.height !== height) this.evict(image);
    if (!image.surface) this.place(image, width, height, shares);
    const across = Math.round(width * image.scaleX);
    const down = Math.round(height * image.scaleY);
    const pixels = uploadable(source, image, across, down);
    image.surface!.write(pixels, image.x, image.y, across, down);
    if (pixels !== source) empty(pixels as HTMLCanvasElement);
    this.uploads++;
  }

  private place(image: Image, width: number, height: number, shares: boolean): void {
    if (!shares) this.dropStale();
    const cell = (image.cell = shares ? this.findCell(width, height) : null);
    // It may have to pass through a canvas, and some devices allow only small ones.
    const fit = Math.min(Math.sqrt(mostCanvasPixels(width * height) / (width * height)), 1);
    const surface = (image.surface =
      cell?.row.page.surface ?? new Surface(this.device, Math.floor(width * fit), Math.floor(height * fit)));
    image.placing = nextStamp();
    image.x = cell?.x ?? 0;
    image.y = cell?.row.y ?? 0;
    image.width = width;
    image.height = height;
    image.scaleX = Math.min(surface.width / width, 1);
    image.scaleY = Math.min(surface.height / height, 1);
    this.resident.add(image);
  }

  private findCell(width: number, height: number): Cell {
    const { pages } = this;
    const cell = pages.allocate(width, height);
    if (cell) return cell;
    if (pages.count >= FEW_PAGES) this.dropStale();
    return pages.allocate(width, height) ?? pages.allocateOnNewPage(width, height);
  }

  /** Called before another texture is made. It looks only now and then, as that takes a pass over all the images. */
  private dropStale(): void {
    const { frame } = this;
    if (frame - this.lastClearing < STALE_FRAMES) return;
    this.lastClearing = frame;
    for (const image of this.resident)
      if (image.tie && frame - image.lastUse > STALE_FRAMES) this.drop(image);
  }

  private shrinkTo(budget: number): void {
    const { idle } = this;
    this.resident.forEach(this.noteIfIdle);
    if (!idle.length) return;
    idle.sort((a, b) => b.lastUse - a.lastUse);
    while (idle.length && this.device.bytes > budget) {
      this.drop(idle.pop()!);
      this.pages.releaseEmpty();
    }
    idle.length = 0;
  }
}

/**
 * Pixels, canvases and playing videos go to the GPU as they are. Anything else is drawn on a canvas first, since WebGL takes a
 * bitmap's pixels without premultiplying them, and has rules of its own for an image's size.
 */
function uploadable(
  source: CanvasImageSource | ImageData,
  image: Image,
  width: number,
  height: number,
): TexImageSource {
  if ('data' in source) return source;
  const fits =
    'videoWidth' in source
      ? source.videoWidth === width && source.videoHeight === height && source.readyState > 1
      : 'getContext' in source && source.width === width && source.height === height;
  if (fits) return source as TexImageSource;
  const context = createCanvas(width, height).getContext('2d')!;
  context.scale(image.scaleX, image.scaleY);
  context.drawImage(source, 0, 0, image.width, image.height);
  return context.canvas;
}

/** Safari counts a canvas's memory until it is collected. */
function empty(canvas: HTMLCanvasElement): void {
  canvas.width = 0;
}

function drawTile(picture: Picture): HTMLCanvasElement {
  const { trim } = picture;
  const width = Math.round(picture.width / (trim?.width ?? 1)) || 1;
  const height = Math.round(picture.height / (trim?.height ?? 1)) || 1;
  const context = createCanvas(width, height).getContext('2d')!;
  const [x, y] = [Math.round((trim?.x ?? 0) * width), Math.round((trim?.y ?? 0) * height)];
  context.drawImage(copyOf(picture, RGB), x, y);
  return context.canvas;
}

/** Other errors are those that a canvas would have thrown. */
function explain({ source, width, height }: PixelSource, cause: unknown): unknown {
  if ((cause as Error | null)?.name !== 'SecurityError') return cause;
  const address = (source as Partial<HTMLImageElement>).currentSrc;
  const name = address ? `"${address.slice(0, 300)}"` : `of ${width}x${height} pixels`;
  return new ZelkovaError(
    'UNREADABLE_IMAGE',
    `WebGL may not read the image ${name}, since it has pixels from another origin. Serve them with CORS headers, ` +
      "and load them with Texture.load or set the element's crossOrigin.",
    { cause },
  );
}
