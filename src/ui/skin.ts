// Checking the faces and options that a game gives a widget, and making parts of them.
import { SpriteFrame } from '../assets/sprite-frame.js';
import { Texture } from '../assets/texture.js';
import { callable, fail, object, positive, reject } from '../checks.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import type { Size } from '../geometry.js';
import { NineSliceSprite } from '../nodes/nine-slice-sprite.js';
import { Sprite } from '../nodes/sprite.js';
import { checkKeys } from '../option-keys.js';
import { checkNode } from '../scene/arguments.js';
import { Node } from '../scene/node.js';
import { setContent } from '../scene/content.js';
import { addPart } from '../scene/parts.js';
import { resolveStyle, type LabelStyle } from '../text/text-style.js';
import type { Panel } from './panel.js';
import { Plain } from './plain.js';

/** A part of a widget's look. A texture or a sprite frame is stretched over the part, and a node is centred on it. */
export type Face = Node | Texture | SpriteFrame;

export const GREEN = { r: 56, g: 148, b: 94 };
export const GREY = { r: 143, g: 153, b: 146 };
export const DARK = { r: 24, g: 38, b: 31 };
export const WHITE = { r: 255, g: 255, b: 255 };
/** What a track looks like where it is not filled. */
export const GROOVE = { r: 104, g: 120, b: 110 };
export const DISABLED_OPACITY = 128;

/** The options that mean the same in every widget that takes them. */
interface SharedOptions {
  accessibleName?: string;
  text?: string;
  placeholder?: string;
  textStyle?: LabelStyle;
  color?: ColorValue;
  width?: number;
  height?: number;
}

/** `keys` and `faces` are the options that it takes besides a name and a size. Those named `on…` are functions. */
export function checkOptions(
  subject: string,
  options: SharedOptions,
  keys: string[],
  faces: readonly string[],
): void {
  checkKeys(subject, 'the options', options, [...keys, 'width', 'height', ...faces, 'accessibleName']);
  for (const [key, value] of Object.entries(options) as [string, unknown][]) {
    if (value === undefined) continue;
    if (faces.includes(key)) checkFace(subject, key, value);
    else if (key === 'width' || key === 'height') positive(subject, key, value);
    else if (/^(enabled|checked|password)$/.test(key)) checkBoolean(subject, key, value);
    else if (key === 'textStyle') resolveStyle(subject, object(subject, key, value));
    else if (key === 'color') void new Pigment(subject, key, value as ColorValue);
    else if (/^on[A-Z]/.test(key)) callable(subject, key, value);
    else if (/^(text|placeholder|accessibleName)$/.test(key)) checkString(subject, key, value);
  }
}

export function checkString(subject: string | Node, what: string, value: unknown): string {
  if (typeof value !== 'string') reject(subject, what, 'a string', value);
  return value;
}

export function checkBoolean(subject: string, what: string, value: unknown): void {
  if (typeof value !== 'boolean') reject(subject, what, 'true or false', value);
}

function checkFace(subject: string, name: string, face: unknown): void {
  if (isPicture(face)) return;
  if (!(face instanceof Node))
    reject(subject, `the ${name} face`, 'a Node, a Texture or a SpriteFrame', face);
  if (!isLoose(face)) fail('HAS_PARENT', subject, `the ${name} face has a parent. Give each widget its own.`);
}

export function checkContent(subject: string, content: Node, faces: (Face | undefined)[]): void {
  checkNode(subject, 'content', content);
  if (!isLoose(content)) fail('HAS_PARENT', subject, 'the content has a parent. Remove it first.');
  if (faces.includes(content)) fail('INVALID_ARGUMENT', subject, 'the content cannot also be a face.');
}

/** Whether it can be added to a widget. A stage's root has no parent, but cannot. */
export function isLoose(node: Node): boolean {
  return !node.parent && !node.stage;
}

/** The size that was asked for, or else the main face's, or else the plain one. */
export function chooseSize(subject: string, asked: Partial<Size>, face: Face | undefined, plain: Size): Size {
  const { width, height } = face ? sizeOf(face) : plain;
  const size = { width: asked.width ?? width, height: asked.height ?? height };
  if (size.width && size.height) return size;
  const side = size.width ? 'height' : 'width';
  fail('INVALID_ARGUMENT', subject, `its face has no ${side}. Give it a width and a height.`);
}

export function sizeOf(face: Face): Size {
  return isPicture(face) ? face : face.getBoundingBox();
}

function isPicture(face: unknown): face is Texture | SpriteFrame {
  return face instanceof Texture || face instanceof SpriteFrame;
}

/** Adds a face. A node is centred, and two states may share it. Any other face fills the panel. */
export function addFace(panel: Panel, face: Face | Plain, localZ?: number): Node {
  const node = face instanceof Node ? face : addFilling(panel, nodeOf(face));
  if (!node.parent) addCentred(panel, node);
  if (localZ) node.localZOrder = localZ;
  return node;
}

/** Adds a part that keeps the size of a panel, which is its parent unless another is given. */
export function addFilling<T extends Node>(parent: Node, part: T, panel: Panel = parent as Panel): T {
  part.setAnchorPoint(0, 0);
  panel.$arrange((size) => part.setContentSize(size));
  return addFacePart(parent, part);
}

export function nodeOf(face: Texture | SpriteFrame | Plain): Node {
  if (!(face instanceof Plain)) return spriteOf(face);
  const node = new Node();
  setContent(node, face);
  return node;
}

/** A frame with nine-slice borders keeps its corners, if they leave anything to stretch. */
export function spriteOf(picture: Texture | SpriteFrame): Node {
  if (!(picture instanceof SpriteFrame && picture.borders)) return new Sprite(picture);
  const { left, right, top, bottom } = picture.borders;
  const { width, height } = picture.sourceSize;
  const middle = Math.min(width - left - right, height - top - bottom);
  return middle >= 1 ? new NineSliceSprite(picture) : new Sprite(picture);
}

export function addCentred<T extends Node>(parent: Node, child: T): T {
  child.setAnchorPoint(0.5, 0.5);
  child.setNormalizedPosition(0.5, 0.5);
  return addFacePart(parent, child);
}

/** The widget's own box decides what is hit, so that a change of face never moves its edge. */
export function addFacePart<T extends Node>(parent: Node, part: T, localZ?: number): T {
  part.pickable = false;
  parent.setCascadeOpacityEnabled(true);
  parent.setCascadeColorEnabled(true);
  return addPart(parent, part, localZ);
}
