import type { Quads, Tiling } from '../../draw/content.js';
import { SpriteFrame } from '../../assets/sprite-frame.js';
import { Texture } from '../../assets/texture.js';
import { reject, type Subject } from '../../checks.js';
import type { Size } from '../../geometry.js';
import { addressOf } from '../../core/parking.js';
import { Node } from '../../scene/node.js';
import { setContent } from '../../scene/content.js';

/** What nine-slice and tiling sprites share: they fill their content box with pieces of one frame. */
export abstract class PiecedSprite extends Node {
  /** @internal */
  private $frame: SpriteFrame;
  /** @internal */
  private $flippedX = false;
  /** @internal */
  private $flippedY = false;

  /** @internal */
  constructor(frame: SpriteFrame, size: Size) {
    super();
    this.$frame = frame;
    this.setAnchorPoint(frame.pivot ?? { x: 0.5, y: 0.5 });
    this.setContentSize(size);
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
    addressOf(this);
    this.$flippedX = Boolean(value);
    this.$repaint();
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
    addressOf(this);
    this.$flippedY = Boolean(value);
    this.$repaint();
  }

  /** @internal Asks for a redraw. Throws if the node is destroyed. */
  protected $repaint(): void {
    setContent(this, this.$content());
  }

  /** @internal Takes its pieces from a frame, or throws and changes nothing. */
  protected abstract $cut(frame: SpriteFrame): void;

  /** @internal Up to date, or undefined if there is nothing to show. */
  protected abstract $content(): Quads | Tiling | undefined;
}

const wholeFrames = /* @__PURE__ */ new WeakMap<Texture, SpriteFrame>();

/** A texture always gives the same frame, so that its pieces are shared. */
export function frameOf(subject: Subject, art: SpriteFrame | Texture): SpriteFrame {
  if (art instanceof SpriteFrame) return art;
  if (!(art instanceof Texture)) reject(subject, 'the picture', 'a SpriteFrame or a Texture', art);
  if (!wholeFrames.has(art)) {
    wholeFrames.set(art, new SpriteFrame(art, { x: 0, y: 0, width: art.width, height: art.height }));
  }
  return wholeFrames.get(art)!;
}
