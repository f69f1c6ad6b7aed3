import { ANCHOR_X, FLIPPED_X, FLIPPED_Y } from '../../assembly/layout.js';
import { Picture } from '../assets/picture.js';
import { Texture } from '../assets/texture.js';
import { fail, finite, notNegative, object, reject, type Subject } from '../checks.js';
import type { Rect } from '../geometry.js';
import { hasFlag, setFlag, setPair } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import { paintOf, setPicture } from '../scene/paint.js';
import { resize } from '../scene/placement.js';

/** A node that shows a texture, or a rectangle of one, across its content box. Its anchor starts at its centre. */
export class Sprite extends Node {
  /** @param rect - In pixels from the image's top left. All of it by default. */
  constructor(texture?: Texture | null, rect?: Rect) {
    const picture = pictureOf('new Sprite', texture, rect);
    super();
    setPair(this, ANCHOR_X, 'the anchor point', 0.5, 0.5);
    show(this, picture);
  }

  /** The texture shown, if any. */
  getTexture(): Texture | null {
    return shownBy(this)?.texture ?? null;
  }

  /** Shows a texture, or a rectangle of it, and takes that size. Null shows nothing, and keeps the size. */
  setTexture(texture: Texture | null, rect?: Rect): void {
    show(this, pictureOf(this, texture, rect));
  }

  /** The part of the texture shown, in pixels from its top left. */
  getTextureRect(): Rect {
    const { x = 0, y = 0, width = 0, height = 0 } = shownBy(this) ?? {};
    return { x, y, width, height };
  }

  /** Shows another part of the texture, and takes its size. Throws if it is not inside the texture. */
  setTextureRect(rect: Rect): void {
    show(this, pictureOf(this, shownBy(this)?.texture, object(this, 'the rectangle', rect)));
  }

  /** Mirrors the picture within the content box, left to right. Children are not affected. */
  get flippedX(): boolean {
    return hasFlag(this, FLIPPED_X);
  }

  set flippedX(value: boolean) {
    setFlag(this, FLIPPED_X, value);
  }

  /** Same as reading {@link flippedX}. */
  isFlippedX(): boolean {
    return hasFlag(this, FLIPPED_X);
  }

  /** Same as setting {@link flippedX}. */
  setFlippedX(value: boolean): void {
    setFlag(this, FLIPPED_X, value);
  }

  /** Mirrors the picture within the content box, top to bottom. Children are not affected. */
  get flippedY(): boolean {
    return hasFlag(this, FLIPPED_Y);
  }

  set flippedY(value: boolean) {
    setFlag(this, FLIPPED_Y, value);
  }

  /** Same as reading {@link flippedY}. */
  isFlippedY(): boolean {
    return hasFlag(this, FLIPPED_Y);
  }

  /** Same as setting {@link flippedY}. */
  setFlippedY(value: boolean): void {
    setFlag(this, FLIPPED_Y, value);
  }
}

function shownBy(sprite: Sprite): Picture | undefined {
  return paintOf(sprite) as Picture | undefined;
}

function show(sprite: Sprite, picture: Picture | undefined): void {
  setPicture(sprite, picture);
  if (picture) resize(sprite, picture.width, picture.height);
}

function pictureOf(subject: Subject, texture: Texture | null | undefined, rect?: Rect): Picture | undefined {
  if (texture == null && rect === undefined) return undefined;
  if (!(texture instanceof Texture))
    reject(subject, 'the texture', 'from Texture.load or Texture.from', texture);
  if (rect === undefined) return texture.$picture;

  const { x, y, width, height } = object(subject, 'the rectangle', rect);
  const right =
    finite(subject, "the rectangle's x", x) + notNegative(subject, "the rectangle's width", width);
  const bottom =
    finite(subject, "the rectangle's y", y) + notNegative(subject, "the rectangle's height", height);
  if (x < 0 || y < 0 || right > texture.width || bottom > texture.height) {
    const problem = `the ${width}x${height} rectangle at (${x}, ${y}) is not inside the ${texture.width}x${texture.height} texture.`;
    fail('INVALID_ARGUMENT', subject, `${problem} Measure it from the image's top left.`);
  }
  return new Picture(texture, { x, y, width, height });
}
