// The hit area that follows a sprite's picture.
import { FLIPPED_X, FLIPPED_Y, HEIGHT, WIDTH } from '../../assembly/layout.js';
import { fail, positive, reject } from '../checks.js';
import { Picture } from '../draw/picture.js';
import type { Point } from '../geometry.js';
import { Sprite } from '../nodes/sprite.js';
import { createCanvas } from '../platform.js';
import { getNumber, hasFlag } from '../scene/fields.js';
import type { NodeHandle } from '../scene/handle.js';
import type { HitShape, OpaquePixels } from '../scene/hit-shape.js';
import { contentOf } from '../scene/content.js';

const UNTRIMMED = { x: 0, y: 0, width: 1, height: 1 };

/** One pixel. It is not the shared scratch context, which an image from another origin would spoil for good. */
let probe: CanvasRenderingContext2D | undefined;

/**
 * For a sprite's `hitArea`: it is hit only where its picture, whichever it shows at the time, is opaque.
 *
 * @param threshold - The least opacity that counts, from 1 to 255.
 */
export function opaquePixels(threshold: number = 128): OpaquePixels {
  if (positive('opaquePixels', 'the threshold', threshold) > 255)
    reject('opaquePixels', 'the threshold', '255 or less', threshold, 'INVALID_NUMBER');
  return { threshold, $shapeFor: (node) => shapeFor(node, threshold) };
}

function shapeFor(node: NodeHandle, threshold: number): HitShape {
  if (!(node instanceof Sprite))
    fail('INVALID_ARGUMENT', node, 'only a Sprite has opaque pixels to hit. Give it a rectangle or a Path.');
  // A picture that may not be read counts as opaque, so that it can still be clicked.
  return { bounds: null, contains: (x, y) => (spriteOpacityAt(node, x, y) ?? 255) >= threshold };
}

/** The opacity of a sprite's picture, from 0 to 255, at a point of the sprite's own space. Undefined if it may not be read. */
export function spriteOpacityAt(sprite: NodeHandle, x: number, y: number): number | undefined {
  const picture = contentOf(sprite);
  if (!(picture instanceof Picture)) return 0;
  const texel = spriteTexelAt(sprite, picture, x, y);
  return texel ? opacityAt(picture, texel) : 0;
}

/** The image's pixel at a point of the sprite's own space. */
export function spriteTexelAt(sprite: NodeHandle, picture: Picture, x: number, y: number): Point | null {
  const across = x / getNumber(sprite, WIDTH);
  const up = y / getNumber(sprite, HEIGHT);
  return texelAt(
    picture,
    hasFlag(sprite, FLIPPED_X) ? 1 - across : across,
    hasFlag(sprite, FLIPPED_Y) ? up : 1 - up,
  );
}

/** The image's pixel at these fractions of the content box, from its top left. Null where trimming left none. */
export function texelAt(picture: Picture, across: number, down: number): Point | null {
  const { width, height, turn } = picture;
  const trim = picture.trim ?? UNTRIMMED;
  const x = ((across - trim.x) / trim.width) * width;
  const y = ((down - trim.y) / trim.height) * height;
  if (!(x >= 0 && y >= 0 && x <= width && y <= height)) return null;
  const [packedX, packedY] = !turn ? [x, y] : turn > 0 ? [height - y, x] : [y, width - x];
  const [packedWidth, packedHeight] = turn ? [height, width] : [width, height];
  // The far edges belong to the last pixels, not to a neighbour in the atlas.
  return {
    x: Math.min(Math.floor(picture.x + packedX), Math.ceil(picture.x + packedWidth) - 1),
    y: Math.min(Math.floor(picture.y + packedY), Math.ceil(picture.y + packedHeight) - 1),
  };
}

function opacityAt({ texture }: Picture, { x, y }: Point): number | undefined {
  try {
    probe ??= createCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
    probe.clearRect(0, 0, 1, 1);
    probe.drawImage(texture.source as CanvasImageSource, -x, -y);
    return probe.getImageData(0, 0, 1, 1).data[3]!;
  } catch {
    probe = undefined;
    return undefined;
  }
}
