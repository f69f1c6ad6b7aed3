// Triangles on canvas 2D, which has no call for them. The kernel draws each run to an image, which is composited as a
// sprite is. Where nothing else is composited, the images reach the canvas by themselves.
import { PART_FLAGS, PART_IMAGE, CORNER_PART } from '../../assembly/meshes/layout.js';
import { BLEND_BITS, IMAGE_FLAGS } from '../../assembly/raster/layout.js';
import { fail } from '../checks.js';
import type { Address } from '../core/exports.js';
import { raster, rasterHeap } from '../core/raster.js';
import { newBox } from '../draw/boxes.js';
import type { Picture } from '../draw/picture.js';
import { RGB, type Placement } from '../draw/placement.js';
import { TOO_LARGE, UNREADABLE } from '../draw/routes.js';
import { copyOf } from '../paint/copies.js';
import { shrunk } from '../paint/shrunk.js';
import type { CompositorBackend } from '../render/compositor/backend.js';
import * as images from '../render/compositor/images.js';
import { release } from '../render/compositor/memory.js';
import { isDrawable, reportFailure } from '../render/pictures.js';
import { block, kernel, loadList } from './kernel.js';
import type { Part, PartWriter, Triangles } from './part.js';
import { isBlank, PART_WORDS, pictureFor, TriangleList, CORNER_WORDS } from './triangle-list.js';

/** One halving along each axis. */
const HALVED = 17;
/** A larger area is drawn in squares of this side, as an image can be only so large. */
const SQUARE = 4096;
/** A sparse run is drawn so many rows at a time, each only as wide as it needs. */
const BAND = 32;

class CanvasWriter implements PartWriter {
  private readonly list = new TriangleList();
  private readonly box = newBox();
  /** The images that are made for this drawing alone, by their pictures. */
  private readonly passing = new Map<Picture, Address>();
  private at!: Placement;

  draw(content: Triangles, at: Placement, backend: CompositorBackend): void {
    const { list, passing } = this;
    this.at = at;
    try {
      content.write(this);
      if (list.indices.length) this.drawSquares(backend, loadList(list));
    } finally {
      list.clear();
      if (passing.size) {
        for (const [picture, image] of passing)
          release(image, images.imageSize(across(picture), down(picture)));
        passing.clear();
      }
    }
  }

  add(part: Part): void {
    const { texture } = part.picture;
    if (isBlank(part) || !isDrawable(texture)) return;
    try {
      let picture = pictureFor(part, this.at);
      let image = images.imageWordOf(picture, false) & ~IMAGE_FLAGS;
      if (!image) {
        picture = fitting(picture);
        image = images.imageWordOf(picture, false) & ~IMAGE_FLAGS || this.readOnce(picture);
      }
      const word = this.list.add(part, picture, this.at);
      this.list.parts.u32[word + PART_IMAGE / 4] = image;
    } catch (error) {
      reportFailure(texture, error);
    }
  }

  /** For a picture that the compositor does not keep, as it keeps changing or finds no room. */
  private readOnce(picture: Picture): Address {
    const { box, passing } = this;
    box.width = across(picture);
    box.height = down(picture);
    const image =
      passing.get(picture) ??
      (images.obstacleTo(picture) === UNREADABLE ? 0 : images.imageOfCanvas(copyOf(picture, RGB), 0, 0, box));
    if (!image) {
      const problem = 'its image cannot be read. If that is from another origin, serve it with CORS headers.';
      fail('UNREADABLE_IMAGE', 'A mesh', problem);
    }
    passing.set(picture, image);
    return image;
  }

  private drawSquares(backend: CompositorBackend, first: Address): void {
    const { area } = this.at;
    const right = (area.x + area.width) | 0;
    const bottom = (area.y + area.height) | 0;
    for (let top = area.y | 0; top < bottom; top += SQUARE)
      for (let left = area.x | 0; left < right; left += SQUARE)
        this.drawRuns(
          backend,
          first,
          left,
          top,
          Math.min(left + SQUARE, right),
          Math.min(top + SQUARE, bottom),
        );
  }

  private drawRuns(
    backend: CompositorBackend,
    first: Address,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    const { indices, corners, parts } = this.list;
    const end = first + indices.length * 4;
    for (let run = first, next; run < end; run = next) {
      next = kernel.measure(run, end, left, top, right, bottom);
      const part = corners.u32[indices.u32[(run - first) >> 2]! * CORNER_WORDS + CORNER_PART / 4]!;
      const blend = parts.u32[part * PART_WORDS + PART_FLAGS / 4]! & BLEND_BITS;
      if (!kernel.isSparse(run, next)) {
        this.drawBox(backend, run, next, blend);
        continue;
      }
      for (let row = side(1), last = side(3); row < last; row += BAND) {
        kernel.narrow(run, next, left, row, right, Math.min(row + BAND, last));
        this.drawBox(backend, run, next, blend);
      }
    }
  }

  /** Draws what a run has in the box that the kernel found last. */
  private drawBox(backend: CompositorBackend, run: Address, end: Address, blend: number): void {
    const { box } = this;
    const x = (box.x = side(0));
    const y = (box.y = side(1));
    const width = (box.width = side(2) - x);
    const height = (box.height = side(3) - y);
    if (width <= 0 || height <= 0) return;
    const image = images.newImage(width, height);
    try {
      kernel.drawTriangles(run, end, image, x, y);
      raster.finishImage(image, false, false);
      backend.image(image | blend, box);
    } finally {
      release(image, images.imageSize(width, height));
    }
  }
}

/** The left, top, right or bottom of the box that the kernel found last. */
function side(index: number): number {
  return rasterHeap.i32[(block >> 2) + index]!;
}

let writer: CanvasWriter | undefined;

export function drawOnCanvas(content: Triangles, at: Placement, backend: CompositorBackend): void {
  (writer ??= new CanvasWriter()).draw(content, at, backend);
}

/** A picture that is too large for the compositor is drawn at half its size, or less. */
function fitting(whole: Picture): Picture {
  let picture = whole;
  for (let times = 1; images.obstacleTo(picture) === TOO_LARGE; times++) {
    if (times > 4) fail('OUT_OF_MEMORY', 'A mesh', 'its picture is too large. Use a smaller one.');
    picture = shrunk(whole, HALVED * times);
  }
  return picture;
}

function across({ x, width }: Picture): number {
  return images.texelsIn(x, width);
}

function down({ y, height }: Picture): number {
  return images.texelsIn(y, height);
}
