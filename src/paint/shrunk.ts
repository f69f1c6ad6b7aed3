// Smaller copies of pictures, for drawing them shrunk. Filtering reads only the four nearest texels, so below about
// half size it skips some, and the picture sparkles as it moves. Each picture is halved by itself, so no neighbour in
// an atlas bleeds in, and along each axis by itself, so a squashed one stays sharp along the other.
import { Picture, type PixelSource } from '../draw/picture.js';
import { NO_STAMP } from '../draw/stamp.js';
import { halveByHand, halveOnCanvas } from './halving.js';
import * as cache from './pixel-cache.js';

/** A picture is halved for as long as more of its texels than this fall on one pixel. It is 2 to the power 0.75. */
export const MOST_TEXELS_A_PIXEL = 1.68;
const MOST_HALVINGS = 15;

/** It is its own picture's texture. */
class Half extends cache.Entry implements PixelSource {
  readonly width: number;
  readonly height: number;
  readonly live = false;
  readonly smoothing = true;
  /** That of the texture that it was made from. */
  $revision = NO_STAMP;
  $failedRevision = 0;
  $pixels: ImageData | undefined = undefined;
  picture!: Picture;
  private context: CanvasRenderingContext2D | undefined = undefined;
  /** Asking the context for it would cost more than the rest of a particle's drawing. */
  private canvas: object | undefined = undefined;

  constructor(width: number, height: number) {
    super();
    this.width = width;
    this.height = height;
  }

  /** With pixels to hand, only a canvas's own `drawImage` needs one. */
  get source(): object {
    if (!this.context) {
      this.context = cache.createContext(this.width, this.height, { willReadFrequently: true });
      if (this.$pixels) this.context.putImageData(this.$pixels, 0, 0);
    }
    return (this.canvas ??= this.context.canvas);
  }

  /** Throws if the picture cannot be drawn. */
  makeFrom(picture: Picture): void {
    this.$pixels = halveByHand(picture, this.width, this.height);
    if (this.$pixels) this.context?.putImageData(this.$pixels, 0, 0);
    else halveOnCanvas(picture, (this.source as HTMLCanvasElement).getContext('2d')!);
  }

  override release(): void {
    cache.clearShelf(cache.shelfOfPicture(this.picture));
  }
}

/**
 * How often to halve a smoothed picture that is drawn by the matrix at `f32[at]`: across, plus 16 times down.
 * @param trimmed - Whether the matrix is already narrowed to the picture's trim, as a quad's is and a record's is not.
 */
export function halvingsOf(picture: Picture, f32: Float32Array, at: number, trimmed: boolean): number {
  const trim = trimmed ? null : picture.trim;
  const across = picture.width / (trim ? trim.width : 1) / MOST_TEXELS_A_PIXEL;
  const down = picture.height / (trim ? trim.height : 1) / MOST_TEXELS_A_PIXEL;
  // Lengths stay squared, so each halving is a factor of 4.
  let wide = f32[at]! * f32[at]! + f32[at + 1]! * f32[at + 1]!;
  let high = f32[at + 2]! * f32[at + 2]! + f32[at + 3]! * f32[at + 3]!;
  let x = 0;
  let y = 0;
  for (; wide < across * across && x < MOST_HALVINGS && picture.width > 1 << x; wide *= 4) x++;
  for (; high < down * down && y < MOST_HALVINGS && picture.height > 1 << y; high *= 4) y++;
  return x + 16 * y;
}

/**
 * What to draw in a picture's place, with the same trim. It is valid for the rest of the frame. It is the picture
 * itself if that is live, cannot be copied or finds no room.
 */
export function shrunk(picture: Picture, halvings: number): Picture {
  const { texture, trim } = picture;
  if (!halvings || texture.live || texture.$hasLevels) return picture;
  const shelf = cache.shelfOfPicture(picture);
  let half = cache.find<Half>(shelf, cache.FIRST_HALF - halvings);
  if (half?.$revision !== texture.$revision) {
    const width = Math.ceil(picture.width / 2 ** (halvings & 15));
    const height = Math.ceil(picture.height / 2 ** (halvings >> 4));
    if (!half && !cache.makeRoom(width * height * 4)) return picture;
    if (!half) {
      half = cache.keep(shelf, cache.FIRST_HALF - halvings, new Half(width, height), width * height * 4);
      half.picture = new Picture(half, { x: 0, y: 0, width, height }, null, trim);
    }
    half.$revision = texture.$revision;
    try {
      half.makeFrom(picture);
    } catch {
      // A fault in the image shows again when it is drawn.
      half.$failedRevision = half.$revision;
    }
  }
  if (half.$failedRevision === half.$revision) return picture;
  // Frames that an atlas packed as one can differ in their trims.
  if (half.picture.trim !== trim) half.picture = new Picture(half, half.picture, null, trim);
  return half.picture;
}
