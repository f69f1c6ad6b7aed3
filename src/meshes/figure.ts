// What every node of triangles shares: its kind, and keeping its bounds and hit shape up to date without garbage.
import * as layout from '../../assembly/layout.js';
import { isFrame, type SpriteFrame } from '../assets/sprite-frame.js';
import { Texture } from '../assets/texture.js';
import { reject, type Subject } from '../checks.js';
import { core, heap } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import { newBox } from '../draw/boxes.js';
import type { Picture, PixelSource } from '../draw/picture.js';
import { BATCHED } from '../draw/routes.js';
import type { Rect } from '../geometry.js';
import type { Kind } from '../paint/kind.js';
import type { CompositorBackend } from '../render/compositor/backend.js';
import type { WebglBackend } from '../render/webgl/backend.js';
import { setContent } from '../scene/content.js';
import { setFlag } from '../scene/fields.js';
import type { NodeHandle } from '../scene/handle.js';
import { hitShapeOf, setHitArea, type HitShape } from '../scene/hit-shape.js';
import { drawOnCanvas } from './on-canvas.js';
import { drawOnWebgl } from './on-webgl.js';
import { holds, Part, type PartWriter, type Triangles } from './part.js';

const DRAW_ON = { canvas: drawOnCanvas, webgl: drawOnWebgl };

const TRIANGLES: Kind<Triangles> = {
  draw(content, at, { backend, frame }) {
    frame.route = BATCHED;
    DRAW_ON[backend.name](content, at, backend as CompositorBackend & WebglBackend);
  },
};

/** A node's triangles: both what it shows and where it is hit. */
export abstract class Figure implements Triangles, HitShape {
  readonly kind = TRIANGLES;
  readonly boxy = false;
  textures: readonly PixelSource[] = [];
  /** Around the triangles, in the node's space. */
  readonly bounds = newBox();

  abstract write(out: PartWriter): void;

  contains(x: number, y: number): boolean {
    let isHit = false;
    this.write({ add: (part) => void (isHit ||= holds(part, x, y)) });
    return isHit;
  }

  /** Has hit tests ask it, until the game sets a hit area. */
  takeHits(node: NodeHandle): void {
    this.bounds.width = this.bounds.height = 0;
    setHitArea(node, this);
  }

  /** Call it after every change, with the bounds set. */
  showOn(node: NodeHandle): void {
    const { x, y, width, height } = this.bounds;
    const hasArea = width > 0 && height > 0;
    setContent(node, hasArea ? this : undefined);
    setFlag(node, layout.HAS_INK, hasArea);
    // Not by setInk and setHitArea, which would make garbage in every step.
    const extras = core.ensureExtras(addressOf(node));
    const { f64 } = heap;
    for (let boxes = hitShapeOf(node) === this ? 2 : 1; boxes > 0; boxes--) {
      const sides = (extras + (boxes === 2 ? layout.HIT_BOUNDS : layout.INK)) >> 3;
      f64[sides] = x;
      f64[sides + 1] = y;
      f64[sides + 2] = x + width;
      f64[sides + 3] = y + height;
    }
  }
}

/** A figure of one picture. */
export class Sheet extends Figure {
  readonly part = new Part();
  source!: SpriteFrame | Texture;

  write(out: PartWriter): void {
    out.add(this.part);
  }

  /** Throws, having changed nothing, if it is no picture. */
  use(subject: Subject, source: SpriteFrame | Texture): void {
    if (!(source instanceof Texture || isFrame(source)))
      reject(subject, 'the picture', 'a Texture or a SpriteFrame', source);
    const picture: Picture = source.$picture;
    this.source = source;
    this.part.picture = picture;
    this.textures = [picture.texture];
  }

  /** Sets the bounds from the vertices. */
  measure(): void {
    const { bounds } = this;
    const { positions, vertexCount, indexCount } = this.part;
    const end = indexCount && vertexCount * 2;
    let left = end && positions[0]!;
    let bottom = end && positions[1]!;
    let right = left;
    let top = bottom;
    for (let i = 2; i < end; i += 2) {
      const x = positions[i]!;
      const y = positions[i + 1]!;
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < bottom) bottom = y;
      if (y > top) top = y;
    }
    bounds.x = left;
    bounds.y = bottom;
    bounds.width = right - left;
    bounds.height = top - bottom;
  }

  drawnBounds(): Rect | null {
    return this.part.indexCount ? { ...this.bounds } : null;
  }
}
