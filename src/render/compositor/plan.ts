// Decides what is composited. It goes by the draw list and the kind of canvas, never by a clock.
// One pass prices the records up to the first that splits them, which is usually all of a frame's, and that stretch is
// then composited whole or not at all. A scene that has little to gain stays on the ordinary path. Once it has gained
// enough the stage is engaged, and stays so until a whole frame gains less than half of that, so a scene near the
// threshold does not switch back and forth.
import * as layout from '../../../assembly/layout.js';
import { heap } from '../../core/instance.js';
import { blendIn, idOf, OPS, readBox, RECORD_WORDS, STAMP, STATE } from '../../core/records.js';
import type { Frame } from '../../draw/backend.js';
import { cutBox, mapBox, newBox } from '../../draw/boxes.js';
import type { Tiling } from '../../draw/content.js';
import { isSmoothed, type Picture } from '../../draw/picture.js';
import { RGB, type Placement } from '../../draw/placement.js';
import { QUAD_COLOR, QUAD_PICTURE, QUAD_WORDS, type QuadList } from '../../draw/quad-list.js';
import { NO_GAIN, OFF, UNREADABLE } from '../../draw/routes.js';
import type { Rect } from '../../geometry.js';
import type { Described } from '../../paint/kind.js';
import { paints } from '../../scene/occupants.js';
import { pictureOf } from '../pictures.js';
import { traitsOf, type CanvasTraits } from './canvas-traits.js';
import * as costs from './costs.js';
import { obstacleTo } from './images.js';
import type { Level } from './level.js';

/** In microseconds a frame. */
const WORTH_ENGAGING = 1000;
/** A longer list of quads is priced by this many of them. */
const QUADS_PRICED = 64;
const REFUSAL_FRAMES = 15;
const FEW_COLORS = 8;
/** Past any record. */
export const EVERYTHING = 2 ** 29;

const box = /* @__PURE__ */ newBox();

export class Planner {
  /** Whether reading the canvas back has failed. Blend modes then split what is composited over it. */
  isTainted = false;
  private readonly context: CanvasRenderingContext2D;
  private readonly frame: Frame;
  private readonly estimate = new costs.Estimate();
  /** A record does not say how many quads it stands for, so a frame is priced with those of the last whole one. */
  private readonly lowered = new costs.Estimate();
  private knownTraits: CanvasTraits | undefined;
  private engaged = false;
  private patched = false;
  /** What this frame has saved so far, or could have. It stops counting soon after it is enough. */
  private saved = 0;
  /** For how many more frames the last refusal stands, unless they have more words of records than this. */
  private refusals = 0;
  private refusedWords = 0;

  constructor(context: CanvasRenderingContext2D, frame: Frame) {
    this.context = context;
    this.frame = frame;
  }

  /** The first call reads pixels back, so a stage with nothing to composite never makes it. */
  get traits(): CanvasTraits {
    return (this.knownTraits ??= traitsOf(this.context));
  }

  /** The route of what a plan leaves out. */
  routeIn({ batches }: Level): number {
    if (this.knownTraits?.readable === false) return UNREADABLE;
    return this.frame.compositor === 'never' && !batches ? OFF : NO_GAIN;
  }

  /** Plans a whole frame. Its patches are planned by `planAnew`. */
  begin(level: Level, record: number, end: number, patched: boolean): void {
    this.patched = patched;
    this.saved = 0;
    if (patched) return;
    this.planAnew(level);
    // On a GPU's canvas the answer is seldom yes, and asking costs a fair share of a light frame.
    if (this.refusals && end - record <= this.refusedWords) {
      this.refusals--;
      level.plannedTo = EVERYTHING;
    }
    if (!level.plannedTo) {
      this.plan(level, record, end, this.lowered);
      const stands = this.knownTraits?.accelerated && !level.composites && level.plannedTo === EVERYTHING;
      this.refusals = stands ? REFUSAL_FRAMES : 0;
      this.refusedWords = end - record + ((end - record) >> 2);
    }
    this.lowered.start(level.area);
  }

  /** Only a whole frame can engage or disengage, so a patch is painted the same way as the picture around it. */
  end(): void {
    if (!this.patched) this.engaged = this.saved > WORTH_ENGAGING / (this.engaged ? 2 : 1);
  }

  /** Forgets the level's plan. The next sprite asks for another, unless the answer does not depend on the records. */
  planAnew(level: Level): void {
    const { compositor } = this.frame;
    const isOff = compositor === 'never' && !level.batches;
    const takesAll =
      compositor === 'always' ? this.traits.readable : this.patched && this.engaged && this.isEager;
    level.composites = takesAll;
    level.plannedTo = isOff || takesAll ? EVERYTHING : 0;
  }

  /** Plans the stretch that starts at a record. If that splits it, the stretch is empty. */
  plan(level: Level, record: number, end: number, lowered?: costs.Estimate): void {
    const { frame } = this;
    const { i32, f32 } = heap;
    const estimate = this.estimate.start(level.area);
    const first = record;
    const keepsMode = this.isTainted && !level.isBlank;
    let picture: Picture | undefined;
    let depth = 0;
    let hasItems = false;
    for (let count = 1; record < end; record += RECORD_WORDS, count++) {
      const state = i32[record + STATE]!;
      if (keepsMode && blendIn(state ^ i32[first + STATE]!)) break;
      if (state & layout.OP_POP_CLIP) {
        if (--depth < 0 && (level.layer || level.batches)) break;
      } else if (state & layout.OP_PUSH_CLIP) {
        depth++;
        estimate.sums[costs.GROUPS]!++;
      } else if (state & OPS) {
        if (!(state & layout.OP_CACHED) && splits(paints[idOf(record)] as Described | undefined)) break;
        if (cutBox(readBox(record, box), level.area)) estimate.addBox(box, costs.COPIED);
        hasItems = true;
      } else {
        if (i32[record + STAMP] !== picture?.stamp) {
          picture = pictureOf(record, frame);
          if (picture && obstacleTo(picture)) break;
        }
        const isTinted = (state & layout.TINTED) !== 0;
        if (picture)
          estimate.add(f32, record, picture, isSmoothed(picture.texture, frame.pixelArt), isTinted, 1);
      }
      if (count % 64 === 0 && !keepsMode && this.isCertain) record = EVERYTHING;
    }
    if (lowered && hasItems) estimate.addSums(lowered);
    level.composites = record > first && this.takes(level, level.batches > 0);
    level.plannedTo = record < end ? record : EVERYTHING;
  }

  /** Whether to composite a list of quads, which may pay for an upload of its own where the plan does not. */
  takesQuads(level: Level, { i32, f32, count, pictures, particles }: QuadList): boolean {
    const { frame } = this;
    const asked = particles || level.batches > 0;
    if (level.composites && (this.patched || level.layer)) return true;
    if (frame.compositor === 'never' && !level.batches) return false;
    const estimate = this.estimate.start(level.area);
    const step = Math.ceil(count / QUADS_PRICED);
    let colors = 0;
    for (let at = 0; at < count * QUAD_WORDS; at += step * QUAD_WORDS) {
      const picture = pictures[i32[at + QUAD_PICTURE]!]!;
      const isTinted = (~i32[at + QUAD_COLOR]! & RGB) !== 0;
      estimate.add(f32, at, picture, isSmoothed(picture.texture, frame.pixelArt), isTinted, step);
      if ((i32[at + QUAD_COLOR]! ^ i32[QUAD_COLOR]!) & RGB) colors++;
    }
    if (!this.patched && !level.layer) this.lowered.addSums(estimate);
    // A canvas would need a new tinted copy for nearly every particle.
    if (particles && colors > FEW_COLORS && this.traits.readable) return true;
    return level.composites || (count > 1 && this.takes(level, asked));
  }

  /** A view's records are planned like a list of quads: they join what is composited, or pay for themselves. */
  noteRecords(level: Level, record: number, end: number): void {
    const { composites } = level;
    if (this.frame.compositor === 'never' && !level.batches) return;
    this.plan(level, record, end);
    level.composites ||= composites;
    if (!this.patched && !level.layer) this.lowered.addSums(this.estimate);
  }

  /** A canvas fills with a pattern about as slowly as it filters. */
  noteTiling(level: Level, { picture }: Tiling, at: Placement): void {
    if (this.patched || level.layer || !cutBox(mapBox(box, at, at.ink), level.area)) return;
    this.lowered.addBox(box, isSmoothed(picture.texture, at.pixelArt) ? costs.FILTERED : costs.SHARP);
  }

  /** Unless all around it is composited, an image that only the compositor has takes an upload of its own. */
  noteImage(level: Level, covered: Rect): void {
    if (this.patched || level.layer) return;
    this.lowered.addBox(covered, costs.FILTERED);
    if (!level.list.words || level.composites) this.lowered.sums[costs.GROUPS]!++;
  }

  /**
   * Whether to take the pictures in the estimate.
   * @param asked - They are in a batch, or are particles.
   */
  private takes(level: Level, asked: boolean): boolean {
    const { estimate } = this;
    const { route } = level;
    let saving = estimate.saving(costs.SOFTWARE, route);
    if (saving < 0) return false;
    if (asked || this.engaged || this.saved + saving > WORTH_ENGAGING) {
      if (!this.traits.readable) return false;
      if (!this.isEager) saving = estimate.saving(asked ? costs.ASKED : costs.ACCELERATED, route);
      if (saving < 0) return false;
    }
    this.saved += saving;
    return asked || this.engaged || this.saved > WORTH_ENGAGING;
  }

  /** Whether the estimate is already so good that more pictures could not change the answer. */
  private get isCertain(): boolean {
    const { width, height } = this.frame;
    const mostLost = (width * height * costs.SOFTWARE.uploadedPixel[costs.CROWDED]!) / 1000;
    return this.isEager && this.estimate.saving(costs.SOFTWARE, costs.JOINED) > WORTH_ENGAGING + mostLost;
  }

  /** On a software canvas hardly any picture is dearer to composite than to draw. */
  get isEager(): boolean {
    const traits = this.knownTraits;
    return this.frame.compositor !== 'never' && !!traits?.readable && !traits.accelerated;
  }
}

function splits(content: Described | undefined): boolean {
  return content?.kind?.needsCanvas === true;
}
