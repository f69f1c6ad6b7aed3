// Parts of a frame, each copied to a canvas of its own. A canvas filters across the edge of a source rectangle, but
// never across the edge of an image, so a cutout can be stretched or repeated without its neighbours bleeding in.
import type { Picture } from '../../draw/picture.js';
import { createCanvas } from '../../platform.js';
import type { SpriteFrame } from '../../assets/sprite-frame.js';
import { Texture } from '../../assets/texture.js';
import type { Rect } from '../../geometry.js';

export class Cutout {
  /** Goes up each time that the pixels are copied. */
  revision = 0;
  private readonly frame: SpriteFrame;
  private readonly area: Rect;
  private copy: Texture | undefined;
  private copiedRevision = -1;

  constructor(frame: SpriteFrame, area: Rect) {
    this.frame = frame;
    this.area = area;
  }

  /** Copies on first use, so that a headless stage needs no canvas, and again if the texture has changed. */
  picture(): Picture {
    const { frame, area } = this;
    const copy = (this.copy ??= Texture.from(createCanvas(area.width, area.height)));
    if (frame.texture.live || this.copiedRevision !== frame.texture.$revision) {
      const { source, x, y, width, height } = frame.$picture;
      const left = frame.trimOffset.x - area.x;
      const top = frame.trimOffset.y - area.y;
      const context = (copy.source as HTMLCanvasElement).getContext('2d')!;
      context.imageSmoothingEnabled = false;
      context.clearRect(0, 0, area.width, area.height);
      context.drawImage(source, x, y, width, height, left, top, width, height);
      this.copiedRevision = frame.texture.$revision;
      // Not invalidate(), which would ask every stage for another frame.
      copy.$revision = ++this.revision;
    }
    return copy.$picture;
  }
}

const cutouts = /* @__PURE__ */ new WeakMap<SpriteFrame, Map<string, Cutout>>();

/** Nodes that cut a frame alike share the result. `area` is in whole pixels from the untrimmed top left. */
export function cutoutOf(frame: SpriteFrame, area: Rect): Cutout {
  let known = cutouts.get(frame);
  if (!known) cutouts.set(frame, (known = new Map()));
  const key = `${area.x} ${area.y} ${area.width} ${area.height}`;
  if (!known.has(key)) known.set(key, new Cutout(frame, area));
  return known.get(key)!;
}
