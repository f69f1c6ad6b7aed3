// The GPU's copy of the tiles in and just around the view. It is written again when the view leaves it or a tile changes.
import { STATE_BLEND_SHIFT, TURNED } from '../../../assembly/layout.js';
import * as records from '../../core/records.js';
import { newBox } from '../../draw/boxes.js';
import type { QuadSource } from '../../draw/content.js';
import { Placement } from '../../draw/placement.js';
import { QUAD_PICTURE, QUAD_WORDS, QuadList } from '../../draw/quad-list.js';
import { FRACTION } from '../../fraction.js';
import { isDrawable } from '../pictures.js';
import { KeptQuads, type Keeper, type RecordSource } from './kept-quads.js';
import { copyMatrix } from './quad-stream.js';
import { KEPT_TILES, TRIMMED } from './shaders.js';

/** Fewer are not worth a draw call of their own. */
const FEWEST = 128;
/** Edges are kept in whole steps, at least this many to a pixel, so that two tiles have the very same one. */
const STEPS = 256;
/** In views: the margin on every side, and the most that is added on the side that the view is moving to. */
const MARGIN = 1 / 32;
const MOST_LEAD = 1 / 4;
/** That lead lasts so many frames. In the last few, layers take turns to be written, so that no frame writes them all. */
const LEAD_FRAMES = 18;
const EARLY_FRAMES = 5;
/** Past this, steps would be too coarse, and most tiles out of view. */
const MOST_ZOOM = 3;
/** Tiles that had to be written in this many frames running are drawn the ordinary way for a while. */
const MOST_IN_A_ROW = 4;
/** In device pixels: how far inside the content box an edge must lie to count as shared by two tiles. */
const INSIDE = 0.01;
const SENT_AT_ONCE = 2048;

const list = /* @__PURE__ */ new QuadList();
const words = /* @__PURE__ */ new Int32Array(SENT_AT_ONCE * records.RECORD_WORDS);
/** Quads of `list` as records, with the index of a picture for an id. */
const staged: RecordSource = {
  i32: words,
  u32: /* @__PURE__ */ new Uint32Array(words.buffer),
  f32: /* @__PURE__ */ new Float32Array(words.buffer),
  pictureOf(record) {
    const picture = list.pictures[words[record + records.ID]!]!;
    return isDrawable(picture.texture) ? picture : undefined;
  },
};

export class KeptTiles extends KeptQuads {
  /** How they were written: from the layer's space to steps, over the area that they cover. */
  private readonly inSteps = new Placement();
  private readonly window = newBox();
  private lastX = FRACTION;
  private lastY = FRACTION;
  private changedAt = 0;
  private count = 0;
  private writtenInARow = 0;

  constructor(keeper: Keeper) {
    super(keeper, KEPT_TILES);
    this.lastX = this.lastY = NaN;
  }

  /** For an upright layer. False if the tiles have to be drawn the ordinary way. */
  show(source: QuadSource, changedAt: number, at: Placement): boolean {
    const { keeper, window, inSteps } = this;
    const { x, y, width, height } = at.view;
    const ahead = keeper.tilesWrittenAt === keeper.frameNumber ? 0 : EARLY_FRAMES;
    const aheadX = within((x + width / 2 - this.lastX) * ahead, width * MARGIN);
    const aheadY = within((y + height / 2 - this.lastY) * ahead, height * MARGIN);
    const isCovered =
      x + Math.min(aheadX, 0) >= window.x &&
      y + Math.min(aheadY, 0) >= window.y &&
      x + Math.max(aheadX, 0) + width <= window.x + window.width &&
      y + Math.max(aheadY, 0) + height <= window.y + window.height &&
      width * MOST_ZOOM > window.width &&
      height * MOST_ZOOM > window.height;
    const isSame = changedAt === this.changedAt && at.color === inSteps.color && at.blend === inSteps.blend;
    this.place(at);
    if (isCovered && isSame && at.stamp === inSteps.stamp && this.refresh()) this.writtenInARow = 0;
    else this.writeAll(source, at);
    this.changedAt = changedAt;
    this.lastX = x + width / 2;
    this.lastY = y + height / 2;
    return this.add(0, this.count);
  }

  /** Sets the matrix from steps to device pixels, and where the content box ends among those. */
  private place(at: Placement): void {
    const { layer, inSteps } = this;
    layer[records.A] = at.a / inSteps.a;
    layer[records.D] = at.d / inSteps.d;
    layer[records.TX] = at.tx - (at.a / inSteps.a) * inSteps.tx;
    layer[records.TY] = at.ty - (at.d / inSteps.d) * inSteps.ty;
    layer[6] = at.tx + Math.max(at.a * at.width, 0) - INSIDE;
    layer[7] = at.ty + Math.max(at.d * at.height, 0) - INSIDE;
  }

  private writeAll(source: QuadSource, at: Placement): void {
    this.keeper.tilesWrittenAt = this.keeper.frameNumber;
    this.aim(at);
    this.place(at);
    try {
      this.count = list.fill(source, this.inSteps).count;
      if (this.count < FEWEST || ++this.writtenInARow > MOST_IN_A_ROW) {
        this.writtenInARow = 0;
        return this.refuse();
      }
      this.reset(this.count);
      this.refresh();
      for (let first = 0; first < this.count; first += SENT_AT_ONCE) {
        const count = Math.min(SENT_AT_ONCE, this.count - first);
        stage(first, count, at);
        this.write(first, count, staged, 0);
      }
    } finally {
      list.clear();
    }
  }

  /** Chooses the window, and the steps. */
  private aim(at: Placement): void {
    const { window, inSteps } = this;
    const { x, y, width, height } = at.view;
    const leadX = within((x + width / 2 - this.lastX) * LEAD_FRAMES, width * MOST_LEAD);
    const leadY = within((y + height / 2 - this.lastY) * LEAD_FRAMES, height * MOST_LEAD);
    window.x = x - width * MARGIN + Math.min(leadX, 0);
    window.y = y - height * MARGIN + Math.min(leadY, 0);
    window.width = width * (1 + 2 * MARGIN) + Math.abs(leadX);
    window.height = height * (1 + 2 * MARGIN) + Math.abs(leadY);

    const { area } = inSteps;
    inSteps.copy(at).area = area;
    inSteps.a = 2 ** Math.ceil(Math.log2(Math.abs(at.a) * STEPS));
    inSteps.d = -(2 ** Math.ceil(Math.log2(Math.abs(at.d) * STEPS)));
    inSteps.tx = -Math.floor(window.x * inSteps.a);
    inSteps.ty = -Math.floor((window.y + window.height) * inSteps.d);
    area.x = area.y = 0;
    area.width = window.width * inSteps.a;
    area.height = -window.height * inSteps.d;
  }
}

/** 0 for NaN. */
function within(value: number, limit: number): number {
  return Math.max(-limit, Math.min(value || 0, limit));
}

function stage(first: number, count: number, { color, blend }: Placement): void {
  const { i32, f32, pictures } = list;
  const state = TRIMMED | (blend << STATE_BLEND_SHIFT);
  for (let i = 0, quad = first * QUAD_WORDS; i < count; i++, quad += QUAD_WORDS) {
    const at = i * records.RECORD_WORDS;
    copyMatrix(words, at, i32, quad);
    words[at + records.STATE] = f32[quad + records.B] ? state | TURNED : state;
    words[at + records.ID] = i32[quad + QUAD_PICTURE]!;
    words[at + records.STAMP] = pictures[i32[quad + QUAD_PICTURE]!]!.stamp;
    words[at + records.COLOR] = color;
  }
}
