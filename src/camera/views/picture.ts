// What a view gives its node to show. The source is walked once for a frame, just before it. If that finds the same
// records as last time, the view has not changed. Otherwise those records are drawn in the view's place, inside a clip.
import { ONE_PICTURE, SLEEPS_LEFT } from '../../../assembly/layout.js';
import { sourceRevision } from '../../assets/texture.js';
import { core, readInt } from '../../core/instance.js';
import { addressOf } from '../../core/parking.js';
import { OPS, RECORD_WORDS, stateOf } from '../../core/records.js';
import type { Frame } from '../../draw/backend.js';
import { NORMAL } from '../../draw/blend.js';
import { copyBox, cutBox, mapBox, newBox, roundOut } from '../../draw/boxes.js';
import type { Group } from '../../draw/content.js';
import { CLOSE, LINE, MOVE } from '../../draw/contours.js';
import type { Placement } from '../../draw/placement.js';
import { currentStamp } from '../../draw/stamp.js';
import type { Size } from '../../geometry.js';
import { Outline } from '../../nodes/stencils/outline.js';
import { lastChangeInPlace, type Described, type Easel, type Kind } from '../../paint/kind.js';
import { setContent } from '../../scene/content.js';
import { hasFlag } from '../../scene/fields.js';
import { nodeAt } from '../../scene/occupants.js';
import { arrangeFor } from './arrangement.js';
import { refuseCycle } from './cycles.js';
import { DrawList } from './draw-list.js';
import type { View } from './view.js';

const VIEW: Kind<ViewPicture> = {
  draw: (picture, at, easel) => picture.draw(at, easel),
  isCostlyToCut: () => true,
};

export class ViewPicture implements Described {
  readonly kind = VIEW;
  boxy = false;
  private readonly view: View;
  /** All of the view, where it was last drawn. */
  private readonly shown = new DrawList();
  /** For a small part of it, and for a snapshot. */
  private readonly passing = new DrawList();
  /**
   * An easel of its own for each that it is drawn on. Text and cached nodes are kept at the size that they have on
   * screen, which differs from view to view.
   */
  private easels: { outer: WeakRef<Easel>; own: Easel }[] = [];
  /** Its stage's, once that has prepared it. */
  private frame: Frame | null = null;
  private clip: Group & Size = { width: 0, height: 0 };
  /** Whether `shown` is up to date. A view that is not being drawn stops looking. */
  private isCurrent = false;
  private awaitsDrawing = false;
  private isDrawing = false;
  // What `shown` was made from.
  private zoom = NaN;
  private middleX = NaN;
  private middleY = NaN;
  private wasIsolated = false;
  /** A large level falls asleep over several frames. */
  private isStillCulling = false;
  private showsLive = false;
  private checkedStamp = 0;
  private checkedSources = 0;
  private checkedInPlace = 0;
  private isDamaged = false;
  private readonly area = newBox();
  private readonly outerArea = newBox();

  constructor(view: View) {
    this.view = view;
  }

  /** Off stage, as inside a source that is, nothing watches it. */
  get live(): boolean {
    return !this.view.$context;
  }

  startFrame(frame: Frame): void {
    this.frame = frame;
    for (let i = this.easels.length; i--;) {
      const { outer, own } = this.easels[i]!;
      if (!outer.deref()) this.easels.splice(i, 1);
      for (let chore = 0; chore < own.chores.length; chore++) own.chores[chore]!();
    }
  }

  /** Has the view repainted if it would look different. Says whether it walked the source. */
  check(culls: boolean): boolean {
    const { view, shown } = this;
    const { $source: source, $context: context } = view;
    if (!this.isCurrent) return false;
    if (this.awaitsDrawing || source.isDestroyed()) {
      this.stopLooking();
      return false;
    }
    // Being shown counts as being used, so it is not parked.
    if (!source.$context) nodeAt(core.renewTree(addressOf(source)));
    const walks = source.$context !== context || context!.edited || this.isStillCulling || this.hasMoved();
    let hasChanged = this.wasIsolated !== hasFlag(source, ONE_PICTURE);
    if (walks) {
      const outer = arrangeFor(view);
      try {
        hasChanged = this.refill(culls) || hasChanged;
      } finally {
        arrangeFor(outer);
      }
    }
    if (hasChanged || this.hasNewPixels()) {
      this.boxy = shown.isBoxy;
      this.awaitsDrawing = true;
      this.showsLive = false;
      setContent(view, this);
    }
    this.noteChecked();
    return walks;
  }

  /** For a change in what it is to show. */
  restart(): void {
    this.stopLooking();
    this.easels = [];
  }

  /** For when the view leaves its stage. */
  forget(): void {
    this.frame = null;
    this.restart();
  }

  draw(at: Placement, easel: Easel): void {
    const { view, area } = this;
    const { backend, layers } = easel;
    const source = view.$source;
    if (this.isDrawing) refuseCycle(view);
    if (source.isDestroyed()) return;
    roundOut(mapBox(area, at, at.ink), 0);
    const pixels = area.width * area.height;
    if (!cutBox(area, layers.area)) return;

    const isOnePicture = at.color >>> 24 < 255 || at.blend !== NORMAL || hasFlag(source, ONE_PICTURE);
    // Outside its own stage's frame, the camera may have been changed since it last moved.
    if (easel.frame !== this.frame) view.$camera.$toView();
    if (isOnePicture) layers.isolate(area, at, 0);
    const outer = arrangeFor(view);
    this.isDrawing = true;
    backend.push(this.clipFor(at), at);
    // Tiles and the like draw all that is in this area.
    copyBox(this.outerArea, layers.area);
    copyBox(layers.area, area);
    let keepsBlendsIn = false;
    try {
      const list = this.listFor(at, easel.frame, area.width * area.height * 2 >= pixels);
      keepsBlendsIn = list.blends && !isOnePicture && layers.isolate(area, at, 0);
      this.paint(list, easel);
    } finally {
      if (keepsBlendsIn) layers.finishIsolating();
      copyBox(layers.area, this.outerArea);
      backend.pop();
      this.isDrawing = false;
      arrangeFor(outer);
      if (isOnePicture) layers.finishIsolating();
      this.passing.free();
      if (!this.isCurrent) this.shown.free();
    }
  }

  private paint({ first, end }: DrawList, easel: Easel): void {
    const { frame, backend } = easel;
    const { showsLive } = frame;
    frame.showsLive = false;
    backend.noteRecords?.(first, end);
    this.easelOn(easel).paintRecords(first, end);
    this.showsLive ||= frame.showsLive;
    frame.showsLive = showsLive;
  }

  /** @param isMostly - Whether most of the view is being painted. */
  private listFor(at: Placement, frame: Frame, isMostly: boolean): DrawList {
    const { view, shown, passing } = this;
    if (frame === this.frame) {
      this.awaitsDrawing = false;
      if (!this.isCurrent || (isMostly && !shown.isFor(at))) {
        shown.at.copy(at);
        this.refill(false);
        if (!this.isCurrent) this.noteChecked();
        this.isCurrent = true;
      }
      if (isMostly) return shown;
    }
    passing.at.copy(at);
    copyBox(passing.box, this.area);
    passing.fill(view.$source, view.$camera.$framing.toView, false);
    return passing;
  }

  private refill(culls: boolean): boolean {
    const { view, shown } = this;
    const { toView, zoom } = view.$camera.$framing;
    const { ink } = shown.at;
    ink.x = Math.min(view.width, 0);
    ink.y = Math.min(view.height, 0);
    ink.width = Math.abs(view.width);
    ink.height = Math.abs(view.height);
    roundOut(mapBox(shown.box, shown.at, ink), 0);
    this.zoom = zoom;
    this.middleX = toView.tx;
    this.middleY = toView.ty;
    this.wasIsolated = hasFlag(view.$source, ONE_PICTURE);
    const differs = shown.fill(view.$source, toView, culls);
    this.isStillCulling = culls && readInt(SLEEPS_LEFT) === 0;
    return differs;
  }

  /** A camera's zoom and shaking are not edits to any node. */
  private hasMoved(): boolean {
    const { toView, zoom } = this.view.$camera.$framing;
    return this.zoom !== zoom || this.middleX !== toView.tx || this.middleY !== toView.ty;
  }

  /** Whether a texture, a live node or a tile in view would paint other pixels from the same record. */
  private hasNewPixels(): boolean {
    const { shown, easels, checkedStamp } = this;
    const mayBeAny = this.showsLive || this.checkedSources !== sourceRevision;
    if (!mayBeAny && this.checkedInPlace === lastChangeInPlace) return false;
    this.isDamaged = false;
    for (let record = shown.first; record < shown.end && !this.isDamaged; record += RECORD_WORDS) {
      if (!mayBeAny && !(stateOf(record) & OPS)) continue;
      for (let i = 0; i < easels.length; i++) {
        const { own } = easels[i]!;
        if (!own.isOutOfDate(record, checkedStamp)) continue;
        if (!own.findChanges(record, checkedStamp, shown.box, this.noteDamage)) return true;
      }
    }
    return this.isDamaged;
  }

  private readonly noteDamage = (): void => {
    this.isDamaged = true;
  };

  private noteChecked(): void {
    this.checkedStamp = currentStamp();
    this.checkedSources = sourceRevision;
    this.checkedInPlace = lastChangeInPlace;
  }

  /** Whatever shows the view is then out of date, so it will start again when it is next drawn. */
  private stopLooking(): void {
    this.boxy = this.isCurrent = false;
    if (!this.view.isDestroyed()) setContent(this.view, this);
    // A CanvasNode in the view can remove it, while the list is still being read.
    if (!this.isDrawing) this.shown.free();
  }

  private easelOn(outer: Easel): Easel {
    const { easels } = this;
    for (let i = 0; i < easels.length; i++) if (easels[i]!.outer.deref() === outer) return easels[i]!.own;
    const own = outer.fork();
    if (outer.frame === this.frame) easels.push({ outer: new WeakRef(outer), own });
    return own;
  }

  private clipFor({ width, height }: Size): Group {
    if (this.clip.width !== width || this.clip.height !== height) {
      const corners = [MOVE, 0, 0, LINE, width, 0, LINE, width, height, LINE, 0, height, CLOSE];
      this.clip = { width, height, clip: new Outline(corners, false, true) };
    }
    return this.clip;
  }
}
