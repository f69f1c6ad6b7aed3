import type { SpriteFrame } from '../assets/sprite-frame.js';
import type { Texture } from '../assets/texture.js';
import { finite, notNegative, positive } from '../checks.js';
import { FRACTION } from '../fraction.js';
import type { Point } from '../geometry.js';
import { addressOf } from '../core/parking.js';
import type { Tiling } from '../draw/content.js';
import { TILING } from '../paint/tiling.js';
import { pieceOf } from './pieces/piece.js';
import { frameOf, PiecedSprite } from './pieces/pieced-sprite.js';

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
  private $tiling: Tiling | undefined;

  constructor(frame: SpriteFrame | Texture, width: number, height: number) {
    const subject = 'new TilingSprite';
    const shown = frameOf(subject, frame);
    notNegative(subject, 'the width', width);
    notNegative(subject, 'the height', height);
    super(shown, { width, height });
    this.$cut(shown);
    this.$repaint();
  }

  /** How far the tiles are moved right and up, in the node's own units. */
  getTileOffset(): Point {
    return { ...this.$offset };
  }

  /** See {@link getTileOffset}. Change it every step to scroll; it may grow without limit. */
  setTileOffset(x: number, y: number): void {
    finite(this, "the tile offset's x", x);
    finite(this, "the tile offset's y", y);
    addressOf(this);
    this.$offset.x = x;
    this.$offset.y = y;
    this.$repaint();
  }

  /** The size of a tile, as a multiple of the frame's. */
  getTileScale(): Point {
    return { ...this.$tileScale };
  }

  /** See {@link getTileScale}. Throws unless both are more than 0: use the flips to mirror. */
  setTileScale(x: number, y: number = x): void {
    positive(this, "the tile scale's x", x);
    positive(this, "the tile scale's y", y);
    addressOf(this);
    this.$tileScale.x = x;
    this.$tileScale.y = y;
    this.$repaint();
  }

  /** @internal */
  protected override $cut(frame: SpriteFrame): void {
    const { width, height } = frame.sourceSize;
    const picture = pieceOf(frame, { x: 0, y: 0, width: Math.ceil(width), height: Math.ceil(height) });
    const tile = { width: FRACTION, height: FRACTION };
    this.$tiling = picture && {
      kind: TILING,
      boxy: true,
      textures: [frame.texture],
      picture,
      tile,
      offset: this.$offset,
    };
  }

  /** @internal */
  protected override $content(): Tiling | undefined {
    const { $tiling: tiling, $tileScale: scale } = this;
    if (!tiling) return undefined;
    const frame = this.getSpriteFrame();
    tiling.tile.width = frame.width * (this.flippedX ? -scale.x : scale.x);
    tiling.tile.height = frame.height * (this.flippedY ? -scale.y : scale.y);
    return tiling.tile.width && tiling.tile.height ? tiling : undefined;
  }
}
