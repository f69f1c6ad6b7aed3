import type { SpriteFrame } from '../assets/sprite-frame.js';
import type { Texture } from '../assets/texture.js';
import { finite, notNegative, positive } from '../checks.js';
import type { Point } from '../geometry.js';
import { cutoutOf, type Cutout } from './pieces/cutout.js';
import { isUpright, snap } from './pieces/device-space.js';
import { frameOf, PiecedSprite, type Brush } from './pieces/pieced-sprite.js';

/**
 * Repeats a frame across its content box, starting at the bottom left. Its anchor starts at its centre.
 * It costs one fill of the part in view, however many tiles there are.
 */
export class TilingSprite extends PiecedSprite {
  /** @internal */
  private readonly $offset = { x: 0, y: 0 };
  /** @internal */
  private readonly $tileScale = { x: 1, y: 1 };
  /** @internal */
  private $tile: Cutout;
  /** @internal */
  private $pattern: { tile: Cutout; revision: number; rgb: number; fill: CanvasPattern } | undefined;

  constructor(frame: SpriteFrame | Texture, width: number, height: number) {
    const subject = 'new TilingSprite';
    const shown = frameOf(subject, frame);
    notNegative(subject, 'the width', width);
    notNegative(subject, 'the height', height);
    super(shown, { width, height });
    this.$tile = tileOf(shown);
  }

  /** How far the tiles are moved right and up, in the node's own units. */
  getTileOffset(): Point {
    return { ...this.$offset };
  }

  /** See {@link getTileOffset}. Change it every step to scroll; it may grow without limit. */
  setTileOffset(x: number, y: number): void {
    finite(this, "the tile offset's x", x);
    finite(this, "the tile offset's y", y);
    this.$repaint();
    this.$offset.x = x;
    this.$offset.y = y;
  }

  /** The size of a tile, as a multiple of the frame's. */
  getTileScale(): Point {
    return { ...this.$tileScale };
  }

  /** See {@link getTileScale}. Throws unless both are more than 0: use the flips to mirror. */
  setTileScale(x: number, y: number = x): void {
    positive(this, "the tile scale's x", x);
    positive(this, "the tile scale's y", y);
    this.$repaint();
    this.$tileScale.x = x;
    this.$tileScale.y = y;
  }

  /** @internal */
  protected override $cut(frame: SpriteFrame): void {
    this.$tile = tileOf(frame);
  }

  /** @internal */
  override $paint(brush: Brush): void {
    const { context, size, visible } = brush;
    const frame = this.getSpriteFrame();
    const picture = this.$tile.picture();
    const across = frame.width * this.$tileScale.x;
    const down = frame.height * this.$tileScale.y;
    if (!(across > 0 && down > 0)) return;

    const { $tile: tile, $pattern: kept } = this;
    if (kept?.tile !== tile || kept.revision !== tile.revision || kept.rgb !== brush.rgb) {
      const fill = context.createPattern(brush.tinted(picture), 'repeat')!;
      this.$pattern = { tile, revision: tile.revision, rgb: brush.rgb, fill };
    }
    outline(brush);
    // The pattern starts from a tile in view, because a canvas loses precision far from its origin.
    context.translate(
      visible.x + ((this.$offset.x - visible.x) % across),
      visible.y + ((size.height - this.$offset.y - visible.y) % down),
    );
    context.scale(across / picture.width, down / picture.height);
    context.fillStyle = this.$pattern!.fill;
    context.fill();
    // The path is not part of the state that is restored.
    context.beginPath();
  }
}

function tileOf(frame: SpriteFrame): Cutout {
  const { width, height } = frame.sourceSize;
  return cutoutOf(frame, { x: 0, y: 0, width: Math.ceil(width) || 1, height: Math.ceil(height) || 1 });
}

/** Makes the part in view the current path. In pixel art its edges snap, as a sprite's do. */
function outline({ context, toDevice, visible: { x, y, width, height } }: Brush): void {
  context.beginPath();
  if (context.imageSmoothingEnabled || !isUpright(toDevice)) return context.rect(x, y, width, height);
  const { a, d, tx, ty } = toDevice;
  const left = snap(x, a, tx);
  const top = snap(y, d, ty);
  context.rect(left, top, snap(x + width, a, tx) - left, snap(y + height, d, ty) - top);
}
