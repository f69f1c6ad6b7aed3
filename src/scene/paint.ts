// What a node paints: a picture, a painter's callback, or a clip around its subtree.
import * as layout from '../../assembly/layout.js';
import type { Picture } from '../draw/picture.js';
import { readInt, writeInt } from '../core/instance.js';
import { paints } from '../core/tables.js';
import type { Rect } from '../geometry.js';
import { getInt, setExtras, setFlag, touch, writeFlag } from './fields.js';
import type { NodeHandle } from './handle.js';
import { ALWAYS_GROUP } from './life.js';

interface Outline {
  /** True if all its edges are horizontal or vertical, or text. Partial redraw can then cut through it exactly. */
  readonly boxy?: boolean;
}

export interface Painter extends Outline {
  /** Whether it may paint something else each frame. */
  readonly live: boolean;
  /**
   * Runs between save and restore, in the node's own space (y up), with opacity and blending set.
   * `color` is the displayed colour to multiply by, with red in the low byte.
   */
  paint(context: CanvasRenderingContext2D, color: number, tint: Tint, target: PaintTarget): void;
}

/** Multiplies a picture by a colour. Draw the result before the next call. */
export type Tint = (
  picture: Picture,
  rgb: number,
) => Pick<Picture, 'source' | 'x' | 'y' | 'width' | 'height'>;

/** Both members work in the node's own space. */
export interface Clip extends Outline {
  clip(context: CanvasRenderingContext2D): void;
  contains(x: number, y: number): boolean;
}

/** Paints the sprites in its node's subtree some other way. */
export interface Batcher {
  /** Gets each stretch of sprite records, as word indexes into the core's memory. */
  paintBatch(target: PaintTarget, record: number, end: number): void;
}

/** The frame being painted. */
export interface PaintTarget {
  readonly context: CanvasRenderingContext2D;
  readonly pixelWidth: number;
  readonly pixelHeight: number;
  readonly pixelArt: boolean;
  /** The word index of the record that a painter is being called for. */
  readonly record: number;
  /** Counters for the stage's stats. */
  batched: number;
  unbatched: number;
  /** Set it on showing something that changes by itself. */
  showsLive: boolean;
  /** Paints sprite records the ordinary way. */
  paintSprites(record: number, end: number): void;
  /** No transform, full opacity, and the blend mode of this number. */
  useDeviceSpace(blend: number): void;
}

export type Paint = Picture | Painter | Clip | Batcher;

/** For a painter that could paint anywhere. */
export const UNBOUNDED_INK: Rect = { x: -1e15, y: -1e15, width: 2e15, height: 2e15 };

let lastStamp = 0;

/** A number that no other paint in use has. */
export function nextStamp(): number {
  return (lastStamp = (lastStamp + 1) | 0);
}

export function paintOf(node: NodeHandle): Paint | undefined {
  return paints[getInt(node, layout.ID)];
}

export function setPicture(node: NodeHandle, picture: Picture | undefined): void {
  setPaint(node, picture, picture ? picture.stamp : 0, layout.PAINTS);
  if (picture?.overflows) setInk(node, UNBOUNDED_INK);
  else writeFlag(node.$at, layout.HAS_INK, false);
}

/** Call it again after every change in what the painter paints. */
export function setPainter(node: NodeHandle, painter: Painter | undefined): void {
  setPaint(node, painter, nextStamp(), layout.PAINTS | layout.PAINTS_CUSTOM | curvature(painter));
}

/** Call it again after every change in the clip's shape. A clipping node paints nothing itself. */
export function setClip(node: NodeHandle, clip: Clip | undefined): void {
  setPaint(node, clip, nextStamp(), layout.CLIPS | curvature(clip));
  writeFlag(node.$at, layout.SORTING_GROUP, clip !== undefined || (node.$life & ALWAYS_GROUP) !== 0);
}

/** The node's subtree then lies between a pair of clip records, with no clip. */
export function setBatcher(node: NodeHandle, batcher: Batcher): void {
  setPaint(node, batcher, nextStamp(), layout.CLIPS);
  makeAlwaysGroup(node);
}

/** Sets the box around all that the node paints, in its own space. Null means its content box. */
export function setInk(node: NodeHandle, ink: Rect | null): void {
  if (!ink) return setFlag(node, layout.HAS_INK, false);
  const { x, y, width, height } = ink;
  setExtras(node, layout.INK, layout.HAS_INK, 'the painted area', [x, y, x + width, y + height]);
}

export function makeAlwaysGroup(node: NodeHandle): void {
  setFlag(node, layout.SORTING_GROUP, true);
  node.$life |= ALWAYS_GROUP;
}

function curvature(outline: Outline | undefined): number {
  return outline?.boxy ? 0 : layout.CURVED;
}

function setPaint(node: NodeHandle, paint: Paint | undefined, stamp: number, kind: number): void {
  const at = touch(node, layout.PAINTS | layout.PAINTS_CUSTOM | layout.CLIPS | layout.CURVED);
  paints[readInt(at + layout.ID)] = paint;
  writeInt(at + layout.STAMP, stamp);
  writeFlag(at, kind, paint !== undefined);
}
