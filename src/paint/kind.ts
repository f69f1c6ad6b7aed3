// The seam between nodes and back ends. Each kind of content has one descriptor, which lowers it to what every back
// end draws. A node brings the descriptor that it needs, so a game carries only the painters that it uses.
import type { Backend, Frame } from '../draw/backend.js';
import { Picture, type PixelSource } from '../draw/picture.js';
import type { Placement } from '../draw/placement.js';
import { isLater, nextStamp } from '../draw/stamp.js';
import type { Rect } from '../geometry.js';
import type { Layers } from './layers.js';

/** A picture is a sprite's, and goes to the back end in the core's own record. All else is drawn by its kind. */
export type Content = Picture | Described;

/** Content may be drawn once and kept, so after any change in it a node must set it again. */
export interface Described {
  readonly kind: Kind<Described>;
  /** True if all its edges lie along the node's axes, or are text's. Partial redraw can then cut through it. */
  readonly boxy: boolean;
  /** All that its pictures come from. */
  readonly textures?: readonly PixelSource[];
  /** Whether it may show something else in each frame. */
  readonly live?: boolean;
  /** For content that changes without being set again, as tiles do: what `noteChangeInPlace` last gave it. */
  readonly changedAt?: number;
  /** Gives boxes, in the node's space, around those changes since a stamp that lie in `at.view`. */
  findChanges?(at: Placement, since: number, damage: (box: Rect) => void): void;
}

export interface Kind<C extends Described> {
  /** Lowers the content to the back end's calls. It may change `at`. */
  draw(content: C, at: Placement, easel: Easel): void;
  /** Whether painting a part of it may cost as much as painting all. One patch of a frame then holds it whole. */
  isCostlyToCut?(content: C): boolean;
  /** True if only a canvas's own calls can draw it, so that it splits what is composited. */
  readonly needsCanvas?: boolean;
}

/** What a kind draws with. There is one for each stage, and for each snapshot. */
export interface Easel {
  readonly backend: Backend;
  readonly frame: Frame;
  readonly layers: Layers;
  /** Whether what is being drawn goes into a kept picture, such as a cached node's, and not straight to the screen. */
  readonly isKeeping: boolean;
  /** These run before each frame is built, even one that is then skipped. They may edit nodes. */
  readonly chores: (() => void)[];
  /** Draws records, which are word indexes into the core's memory. It holds their errors. */
  paintRecords(record: number, end: number): void;
  /** Another that draws to the same place, but keeps its own pictures of text and of cached nodes. */
  fork(): Easel;
  /** Whether a record would now paint other pixels than it did when a stamp was current. */
  isOutOfDate(record: number, since: number): boolean;
  /** For a record that is out of date: gives the boxes in its node's space that are, or else returns false. */
  findChanges(record: number, since: number, area: Rect, damage: (box: Rect) => void): boolean;
}

/** A stamp from when any content last changed in place. Until it moves, no stage need look for such changes. */
export let lastChangeInPlace = 0;

export function noteChangeInPlace(): number {
  return (lastChangeInPlace = nextStamp());
}

/** Whether it would paint other pixels now than when a stamp was current. */
export function hasChanged(content: Content, since: number): boolean {
  return hasNewPixels(content, since) || isLater((content as Described).changedAt ?? since, since);
}

/** Whether it is live, or has a texture whose pixels have changed. */
export function hasNewPixels(content: Content, since: number): boolean {
  if (content instanceof Picture) return textureChanged(content.texture, since);
  if (content.textures)
    for (const texture of content.textures) if (textureChanged(texture, since)) return true;
  return content.live === true;
}

function textureChanged({ live, $revision }: PixelSource, since: number): boolean {
  return live || isLater($revision, since);
}
