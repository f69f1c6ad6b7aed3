import type { Picture } from '../../draw/picture.js';
import { SpriteFrame } from '../../assets/sprite-frame.js';
import { Texture } from '../../assets/texture.js';
import { reject, type Subject } from '../../checks.js';
import type { AffineTransform, Rect, Size } from '../../geometry.js';
import { Node } from '../../scene/node.js';
import { setPainter, type Painter } from '../../scene/paint.js';
import { visiblePart } from './device-space.js';

const WHITE = 0xffffff;

/** What one painting needs. Its space is the content box, flipped already, from the top left with y down. */
export interface Brush {
  readonly context: CanvasRenderingContext2D;
  readonly size: Size;
  readonly toDevice: AffineTransform;
  readonly visible: Rect;
  readonly rgb: number;
  /** A cutout's picture in the node's colour. Draw it before the next call. */
  tinted(picture: Picture): CanvasImageSource;
}

/** What nine-slice and tiling sprites share: they fill their content box with pieces of one frame. */
export abstract class PiecedSprite extends Node {
  /** @internal */
  private $frame: SpriteFrame;
  /** @internal */
  private $flippedX = false;
  /** @internal */
  private $flippedY = false;
  /** @internal */
  private readonly $painter: Painter;

  /** @internal */
  constructor(frame: SpriteFrame, size: Size) {
    super();
    this.$frame = frame;
    this.$painter = painterOf(this);
    this.setAnchorPoint(frame.pivot ?? { x: 0.5, y: 0.5 });
    this.setContentSize(size);
    this.$repaint();
  }

  /** The frame shown. For a texture, it is a frame of all of it. */
  getSpriteFrame(): SpriteFrame {
    return this.$frame;
  }

  /** Shows another frame or texture, and keeps the content size. A frame's pivot becomes the anchor. */
  setSpriteFrame(frame: SpriteFrame | Texture): void {
    const next = frameOf(this, frame);
    this.$cut(next);
    this.$frame = next;
    if (next.pivot) this.setAnchorPoint(next.pivot);
    this.$repaint();
  }

  /** Mirrors the picture within the content box, left to right. Children are not affected. */
  get flippedX(): boolean {
    return this.$flippedX;
  }

  set flippedX(value: boolean) {
    this.setFlippedX(value);
  }

  /** Same as reading {@link flippedX}. */
  isFlippedX(): boolean {
    return this.$flippedX;
  }

  /** Same as setting {@link flippedX}. */
  setFlippedX(value: boolean): void {
    this.$repaint();
    this.$flippedX = Boolean(value);
  }

  /** Mirrors the picture within the content box, top to bottom. Children are not affected. */
  get flippedY(): boolean {
    return this.$flippedY;
  }

  set flippedY(value: boolean) {
    this.setFlippedY(value);
  }

  /** Same as reading {@link flippedY}. */
  isFlippedY(): boolean {
    return this.$flippedY;
  }

  /** Same as setting {@link flippedY}. */
  setFlippedY(value: boolean): void {
    this.$repaint();
    this.$flippedY = Boolean(value);
  }

  /** @internal Asks for a redraw. Throws if the node is destroyed. */
  protected $repaint(): void {
    setPainter(this, this.$painter);
  }

  /** @internal Takes its pieces from a frame, or throws and changes nothing. */
  protected abstract $cut(frame: SpriteFrame): void;

  /** @internal */
  abstract $paint(brush: Brush): void;
}

function painterOf(sprite: PiecedSprite): Painter {
  return {
    boxy: true,
    get live() {
      return sprite.getSpriteFrame().texture.live;
    },
    paint(context, color, tint) {
      const { flippedX, flippedY } = sprite;
      const size = sprite.getContentSize();
      context.translate(flippedX ? size.width : 0, flippedY ? 0 : size.height);
      context.scale(flippedX ? -1 : 1, flippedY ? 1 : -1);
      const { a, b, c, d, e: tx, f: ty } = context.getTransform();
      const toDevice = { a, b, c, d, tx, ty };
      const visible = visiblePart(size, toDevice, context.canvas);
      const rgb = color & WHITE;
      const tinted = (picture: Picture): CanvasImageSource =>
        (rgb === WHITE ? picture : tint(picture, rgb)).source;
      if (visible) sprite.$paint({ context, size, toDevice, visible, rgb, tinted });
    },
  };
}

const wholeFrames = /* @__PURE__ */ new WeakMap<Texture, SpriteFrame>();

/** A texture always gives the same frame, so that its cutouts are shared. */
export function frameOf(subject: Subject, art: SpriteFrame | Texture): SpriteFrame {
  if (art instanceof SpriteFrame) return art;
  if (!(art instanceof Texture)) reject(subject, 'the picture', 'a SpriteFrame or a Texture', art);
  if (!wholeFrames.has(art)) {
    wholeFrames.set(art, new SpriteFrame(art, { x: 0, y: 0, width: art.width, height: art.height }));
  }
  return wholeFrames.get(art)!;
}
