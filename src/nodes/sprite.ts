import { ANCHOR_X, ANCHOR_Y, FLIPPED_X, FLIPPED_Y, HEIGHT, WIDTH } from '../../assembly/layout.js';
import { Picture } from '../draw/picture.js';
import { isFrame, type SpriteFrame } from '../assets/sprite-frame.js';
import { checkInside, checkTexture, type Texture } from '../assets/texture.js';
import { object, reject, type Subject } from '../checks.js';
import { heap } from '../core/instance.js';
import type { Rect } from '../geometry.js';
import { hasFlag, setLookFlag, setPair, touch } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import { contentOf, setPicture } from '../scene/content.js';
import { noteResize } from '../scene/placement.js';

/** A node that shows a texture, a rectangle of one or an atlas frame across its content box. Its anchor starts at its centre. */
export class Sprite extends Node {
  /** @param rect - In pixels from the image's top left. All of it by default. */
  constructor(texture?: Texture | null, rect?: Rect);
  /** Shows a frame of an atlas, or all of a texture, and takes its size. */
  constructor(source?: SpriteFrame | Texture | null);
  constructor(source?: SpriteFrame | Texture | null, rect?: Rect) {
    const picture =
      isFrame(source) && !rect ? source.$picture : pictureOf('new Sprite', source as Texture, rect);
    super();
    setPair(this, ANCHOR_X, 'the anchor point', 0.5, 0.5);
    showPicture(this, picture);
  }

  /** The texture shown, if any. */
  getTexture(): Texture | null {
    return textureOf(this) ?? null;
  }

  /** Shows a texture, or a rectangle of it, and takes that size. Null shows nothing, and keeps the size. */
  setTexture(texture: Texture | null, rect?: Rect): void {
    showPicture(this, pictureOf(this, texture, rect));
  }

  /** The frame shown, if the sprite was given one. */
  getSpriteFrame(): SpriteFrame | null {
    return (shownBy(this)?.frame as SpriteFrame | undefined) ?? null;
  }

  /** Shows a frame, and takes its untrimmed size, and its pivot if it has one. */
  setSpriteFrame(frame: SpriteFrame): void {
    if (!isFrame(frame)) reject(this, 'the frame', 'a SpriteFrame, as from atlas.getFrame', frame);
    showPicture(this, frame.$picture);
  }

  /** The part of the texture shown, in pixels from its top left. */
  getTextureRect(): Rect {
    const { x = 0, y = 0, width = 0, height = 0, density = 1 } = shownBy(this) ?? {};
    return { x: x / density, y: y / density, width: width / density, height: height / density };
  }

  /** Shows another part of the texture, and takes its size. Throws if it is not inside the texture. */
  setTextureRect(rect: Rect): void {
    showPicture(this, pictureOf(this, textureOf(this), object(this, 'the rectangle', rect)));
  }

  /** @internal */
  override $describe(): string {
    const frameName = !this.$name && this.$at && shownBy(this)?.frame?.name;
    return super.$describe() + (frameName ? ` of ${JSON.stringify(frameName)}` : '');
  }

  /** Mirrors the picture within the content box, left to right. Children are not affected. */
  get flippedX(): boolean {
    return hasFlag(this, FLIPPED_X);
  }

  set flippedX(value: boolean) {
    setLookFlag(this, FLIPPED_X, value);
  }

  /** Same as reading {@link flippedX}. */
  isFlippedX(): boolean {
    return hasFlag(this, FLIPPED_X);
  }

  /** Same as setting {@link flippedX}. */
  setFlippedX(value: boolean): void {
    setLookFlag(this, FLIPPED_X, value);
  }

  /** Mirrors the picture within the content box, top to bottom. Children are not affected. */
  get flippedY(): boolean {
    return hasFlag(this, FLIPPED_Y);
  }

  set flippedY(value: boolean) {
    setLookFlag(this, FLIPPED_Y, value);
  }

  /** Same as reading {@link flippedY}. */
  isFlippedY(): boolean {
    return hasFlag(this, FLIPPED_Y);
  }

  /** Same as setting {@link flippedY}. */
  setFlippedY(value: boolean): void {
    setLookFlag(this, FLIPPED_Y, value);
  }
}

function shownBy(sprite: Sprite): Picture | undefined {
  return contentOf(sprite) as Picture | undefined;
}

function textureOf(sprite: Sprite): Texture | undefined {
  return shownBy(sprite)?.original as Texture | undefined;
}

/** It writes the numbers itself, because animations call it and passing fractions on would box them. */
function showPicture(sprite: Node, picture: Picture | undefined): void {
  // Keep both calls. A minifier would move a function with only one caller in here, as a closure made on every call.
  if (!picture) return setPicture(sprite, undefined);
  setPicture(sprite, picture);
  const { f64 } = heap;
  const { frame } = picture;
  const at = sprite.$at;
  const width = frame ? frame.sourceSize.width / frame.scale : picture.width / picture.density;
  const height = frame ? frame.sourceSize.height / frame.scale : picture.height / picture.density;
  const pivot = frame?.pivot;
  // A sprite out of view sleeps through an animation whose frames all have one box.
  const keepsSize = f64[(at + WIDTH) >> 3] === width && f64[(at + HEIGHT) >> 3] === height;
  if (
    keepsSize &&
    (!pivot || (f64[(at + ANCHOR_X) >> 3] === pivot.x && f64[(at + ANCHOR_Y) >> 3] === pivot.y))
  )
    return;
  touch(sprite);
  f64[(at + WIDTH) >> 3] = width;
  f64[(at + HEIGHT) >> 3] = height;
  if (pivot) {
    f64[(at + ANCHOR_X) >> 3] = pivot.x;
    f64[(at + ANCHOR_Y) >> 3] = pivot.y;
  }
  noteResize(sprite);
}

function pictureOf(subject: Subject, source: Texture | null | undefined, rect?: Rect): Picture | undefined {
  if (source == null && rect === undefined) return undefined;
  const texture = checkTexture(subject, source);
  if (rect === undefined) return texture.$picture;
  checkInside(subject, texture, object(subject, 'the rectangle', rect));
  return new Picture(texture, rect);
}
