// Sprite records and quads, as drawImage calls.
import * as layout from '../../../assembly/layout.js';
import { heap } from '../../core/instance.js';
import {
  A,
  colorOf,
  D,
  flashOf,
  OPS,
  RECORD_WORDS,
  STAMP,
  STATE,
  stateOf,
  TX,
  TY,
} from '../../core/records.js';
import type { Frame } from '../../draw/backend.js';
import { newBox } from '../../draw/boxes.js';
import { isSmoothed, type Picture, type PixelSource } from '../../draw/picture.js';
import { RGB } from '../../draw/placement.js';
import * as quad from '../../draw/quad-list.js';
import { NUDGE, snapEnd, snapStart } from '../../draw/snap.js';
import type { Rect } from '../../geometry.js';
import { halvingsOf, shrunk } from '../../paint/shrunk.js';
import { isDrawable, pictureOf, reportFailure } from '../pictures.js';
import { copyOf } from '../../paint/copies.js';
import { drawTurnedRun, drawUprightRun, setTransform } from './runs.js';
import { stateFor, type Target } from './target.js';

const UNTRIMMED: Rect = { x: 0, y: 0, width: 1, height: 1 };
const MIRRORED = layout.MIRRORED_X | layout.MIRRORED_Y;

/** Images that only the stage's own canvas can draw, such as those of another Node package. */
const uncopyable = /* @__PURE__ */ new WeakSet<PixelSource>();
/** Where the next picture goes, in the context's present space. */
const box = /* @__PURE__ */ newBox();

export function drawSprites(target: Target, frame: Frame, record: number, end: number): number {
  while (record < end && !(stateOf(record) & OPS)) {
    const picture = pictureOf(record, frame);
    let next = record + RECORD_WORDS;
    try {
      if (picture) next = drawRun(target, picture, isSmoothed(picture.texture, frame.pixelArt), record, end);
    } catch (error) {
      reportFailure(picture!.texture, error);
    }
    record = next;
  }
  return record;
}

export function drawQuads(target: Target, list: quad.QuadList, blend: number, pixelArt: boolean): void {
  const { i32, f32, pictures, colorLevels } = list;
  let lastWhole: Picture | undefined;
  let lastHalvings = 0;
  let picture!: Picture;
  for (let at = 0; at < list.count * quad.QUAD_WORDS; at += quad.QUAD_WORDS) {
    const whole = pictures[i32[at + quad.QUAD_PICTURE]!]!;
    if (!isDrawable(whole.texture)) continue;
    const color = i32[at + quad.QUAD_COLOR]!;
    const smoothed = isSmoothed(whole.texture, pixelArt);
    const halvings = smoothed ? halvingsOf(whole, f32, at, true) : 0;
    if (whole !== lastWhole || halvings !== lastHalvings) picture = shrunk(whole, halvings);
    lastWhole = whole;
    lastHalvings = halvings;
    const plain =
      !f32[at + quad.QUAD_B] &&
      !f32[at + quad.QUAD_C] &&
      f32[at + quad.QUAD_A]! >= 0 &&
      f32[at + quad.QUAD_D]! >= 0;
    target.use(stateFor(color, blend) | (plain ? 0 : layout.TURNED));
    target.smooth(smoothed);
    if (!plain) setTransform(target, f32, at);
    box.x = plain ? f32[at + quad.QUAD_TX]! : 0;
    box.y = plain ? f32[at + quad.QUAD_TY]! : 0;
    box.width = plain ? f32[at + quad.QUAD_A]! : 1;
    box.height = plain ? f32[at + quad.QUAD_D]! : 1;
    if (smoothed && plain) nudge(picture, 0);
    try {
      const rgb = colorLevels === quad.EXACT_COLORS ? color & RGB : roundColor(color, colorLevels);
      drawInBox(target, picture, imageFor(picture, rgb, 0, smoothed || !plain));
    } catch (error) {
      reportFailure(picture.texture, error);
    }
  }
}

/** Draws the records from `record` on that share its picture and state. Returns the first that does not. */
function drawRun(target: Target, whole: Picture, smoothed: boolean, record: number, end: number): number {
  const halvings = smoothed ? halvingsOf(whole, heap.f32, record, false) : 0;
  const picture = shrunk(whole, halvings);
  const state = stateOf(record);
  const turned = (state & layout.TURNED) !== 0;
  const image = imageFor(picture, colorOf(record) & RGB, flashOf(record), smoothed || turned);
  target.use(state);
  target.smooth(smoothed);
  if (picture.trim || state & MIRRORED || !smoothed || !fills(picture, image)) {
    fit(target, record, picture.trim ?? UNTRIMMED, smoothed);
    if (smoothed && !turned) nudge(picture, state);
    drawInBox(target, picture, image);
    return record + RECORD_WORDS;
  }
  // The next record may have the same state and another tint, flash or size.
  if (state & (layout.TINTED | layout.FLASHED) || (halvings && turned)) end = record;
  else if (halvings) end = endOfSameSize(heap.i32, record, end);
  return turned
    ? drawTurnedRun(target, image, picture, record, end)
    : drawUprightRun(target, image, picture, record, end);
}

/** For upright records, of one picture and state. */
function endOfSameSize(i32: Int32Array, first: number, end: number): number {
  let next = first + RECORD_WORDS;
  while (
    next < end &&
    i32[next + STAMP] === i32[first + STAMP] &&
    i32[next + STATE] === i32[first + STATE] &&
    i32[next + A] === i32[first + A] &&
    i32[next + D] === i32[first + D]
  )
    next += RECORD_WORDS;
  return next;
}

/** The texture's own image where that will do, and otherwise a copy. `bleeds` if neighbours would show at its edges. */
function imageFor(picture: Picture, rgb: number, flash: number, bleeds: boolean): CanvasImageSource {
  const source = picture.texture.source as CanvasImageSource;
  if (rgb !== RGB || flash || picture.turn) return copyOf(picture, rgb, flash);
  if (picture.whole || !bleeds || uncopyable.has(picture.texture)) return source;
  try {
    return copyOf(picture, rgb);
  } catch {
    // A fault in the image itself shows again when it is drawn.
    uncopyable.add(picture.texture);
    return source;
  }
}

/** Whether the picture is all of the image, which a shorter form of drawImage can draw. */
function fills(picture: Picture, image: CanvasImageSource): boolean {
  return image === picture.texture.source ? picture.whole : picture.onTexels;
}

/** Sets the box, and any transform, for a record that is trimmed or mirrored, or has to be snapped to pixels. */
function fit(target: Target, record: number, trim: Rect, smoothed: boolean): void {
  const { f32 } = heap;
  let { x, y, width, height } = trim;
  if (stateOf(record) & layout.TURNED) {
    setTransform(target, f32, record);
  } else {
    const a = f32[record + A]!;
    const d = f32[record + D]!;
    x = f32[record + TX]! + a * (a < 0 ? x + width : x);
    y = f32[record + TY]! + d * (d < 0 ? y + height : y);
    width *= Math.abs(a);
    height *= Math.abs(d);
    if (!smoothed) {
      width = snapEnd(x + width) - (x = snapStart(x));
      height = snapEnd(y + height) - (y = snapStart(y));
    }
    if (a < 0) x = -x - width;
    if (d < 0) y = -y - height;
  }
  box.x = x;
  box.y = y;
  box.width = width;
  box.height = height;
}

/** It goes right and down on the canvas, so that an edge through the centres of pixels rounds as it would without. */
function nudge({ width, height }: Picture, state: number): void {
  if (box.width !== width) box.x += state & layout.MIRRORED_X ? -NUDGE : NUDGE;
  if (box.height !== height) box.y += state & layout.MIRRORED_Y ? -NUDGE : NUDGE;
}

function drawInBox({ context }: Target, picture: Picture, image: CanvasImageSource): void {
  const own = image === picture.texture.source;
  const x = own ? picture.x : picture.x % 1;
  const y = own ? picture.y : picture.y % 1;
  context.drawImage(image, x, y, picture.width, picture.height, box.x, box.y, box.width, box.height);
}

function roundColor(color: number, levels: number): number {
  let rgb = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const level = Math.round((((color >> shift) & 255) * (levels - 1)) / 255);
    rgb |= Math.round((level * 255) / (levels - 1)) << shift;
  }
  return rgb;
}
