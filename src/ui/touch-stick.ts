import { notNegative, positive, reject } from '../checks.js';
import type { ColorValue } from '../draw/pigment.js';
import { FRACTION } from '../fraction.js';
import type { Point } from '../geometry.js';
import { screenButtons } from '../input/claims.js';
import type { Pointer } from '../input/pointer.js';
import { checkKeys } from '../option-keys.js';
import { rectContainsPoint } from '../rects.js';
import { isListening } from '../scene/belongings.js';
import { makeAlwaysGroup } from '../scene/content.js';
import { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { entryOf, isShown } from './entry.js';
import { Panel } from './panel.js';
import { plate, ROUND, type Plain } from './plain.js';
import { addFace, addFacePart, checkBoolean, checkOptions, WHITE, type Face } from './skin.js';
import { frameAround, framesHash, isInFrames, zoneOf } from './stick-zone.js';
import { isFlat } from './widget.js';

const SIDES = ['left', 'right', 'both'] as const;
const SETTINGS = ['side', 'radius', 'deadZone', 'mouse', 'color'];
const PLAIN_BASE = { r: 0, g: 0, b: 0, a: 70 };
const RESTING_OPACITY = 110;
/** In radii: how far its centre rests from the screen's edges. */
const RESTING_MARGIN = 1.5;

/** For a new {@link TouchStick}. */
export interface TouchStickOptions {
  /** Where a thumb takes hold: a half of the screen, or of the view or clip that it is in. `'both'` by default. */
  side?: 'left' | 'right' | 'both';
  /** How far the thumb goes for a full push. 56 by default. */
  radius?: number;
  /** The share of that which still reads 0. 0.15 by default. */
  deadZone?: number;
  /** Whether dragging a mouse or a pen works it too. True by default. */
  mouse?: boolean;
  /** The colour of the default faces. White by default. */
  color?: ColorValue;
  /** A ring by default. A picture is twice the radius across. */
  base?: Face;
  /** A disc by default. A picture is the radius across. */
  knob?: Face;
}

/**
 * A stick for touch screens, which comes to wherever a thumb lands. Add it to a scene or a HUD: it places itself, and
 * without a touch screen shows only while it is dragged. It leaves alone presses on other widgets.
 */
export class TouchStick extends Node {
  /** @internal */
  readonly $tilt = { x: FRACTION, y: FRACTION };
  /** @internal */
  private readonly $side: (typeof SIDES)[number];
  /** @internal */
  private readonly $radius: number;
  /** @internal */
  private readonly $deadZone: number;
  /** @internal */
  private readonly $takesMouse: boolean;
  /** @internal */
  private $showsAtRest = !!globalThis.matchMedia?.('(pointer: coarse)').matches;
  /** @internal */
  private readonly $base: Panel;
  /** @internal */
  private readonly $knob: Panel;
  /** @internal Where the stick stands, on the stage. */
  private readonly $centre = { x: FRACTION, y: FRACTION };
  /** @internal */
  private $thumb: Pointer | undefined;
  /** @internal Where it landed. Each press has its own. */
  private $landing: Point | undefined;
  /** @internal Where the thumb was when the screen changed shape, until it reports a place on the new one. */
  private $staleAt: Point | undefined;
  /** @internal The viewport's revision that it was last placed for. */
  private $seen = -1;
  /** @internal The same for the views and clips that it is in. */
  private $seenFrames = 0;
  /** @internal */
  private $leave: (() => void) | undefined;
  /** @internal */
  private $stopListening: (() => void) | undefined;

  constructor(options: TouchStickOptions = {}) {
    const subject = 'new TouchStick';
    checkKeys(subject, 'the options', options, [...SETTINGS, 'base', 'knob']);
    checkOptions(subject, options, SETTINGS, ['base', 'knob']);
    const { side = 'both', radius = 56, deadZone = 0.15, mouse = true, color = WHITE } = options;
    if (!SIDES.includes(side)) reject(subject, 'side', `one of ${SIDES.join(', ')}`, side);
    positive(subject, 'radius', radius);
    checkBoolean(subject, 'mouse', mouse);
    if (notNegative(subject, 'deadZone', deadZone) >= 1)
      reject(subject, 'deadZone', 'below 1', deadZone, 'INVALID_NUMBER');
    super();
    this.$side = side;
    this.$radius = radius;
    this.$deadZone = deadZone;
    this.$takesMouse = mouse;
    const addRound = (across: number, face: Face | Plain): Panel => {
      const holder = addFacePart(this, new Panel({ width: across, height: across }));
      holder.setAnchorPoint(0.5, 0.5);
      holder.visible = this.$showsAtRest;
      addFace(holder, face);
      return holder;
    };
    this.$base = addRound(2 * radius, options.base ?? plate(ROUND, PLAIN_BASE, color));
    this.$knob = addRound(radius, options.knob ?? plate(ROUND, color));
    makeAlwaysGroup(this);
    this.$tilt.x = this.$tilt.y = 0;
  }

  /** Where it is pushed in this frame, with y up: from length 0 to 1. It is always the same object. */
  get value(): Readonly<Point> {
    return this.$tilt;
  }

  /** @internal */
  override $entered(stage: Stage): void {
    const { beforeSteps } = stage.$context.phases;
    const canvas = stage.canvas as Partial<HTMLCanvasElement> | null;
    const read = (): void => this.$read(stage);
    // Left to itself, the browser would take the touch away to scroll the page.
    const keepTouch = (event: Event): void =>
      void (event.cancelable && isShown(this) && event.preventDefault());
    beforeSteps.add(read);
    canvas?.addEventListener?.('touchstart', keepTouch, { passive: false });
    this.$leave = () => {
      beforeSteps.delete(read);
      canvas?.removeEventListener?.('touchstart', keepTouch);
    };
    this.$awaitMouse(stage, isShown(this));
    this.$rest(stage);
  }

  /** @internal */
  override $exited(stage: Stage): void {
    this.$leave!();
    this.$leave = undefined;
    this.$awaitMouse(stage, false);
    this.$rest(stage);
  }

  /** @internal A stage follows a mouse's button only if some node hears it go down. The root is behind all others. */
  private $awaitMouse({ root }: Stage, isWanted: boolean): void {
    if (isWanted && this.$takesMouse) {
      this.$stopListening ??= root.on('pointerdown', () => {});
    } else {
      this.$stopListening?.();
      this.$stopListening = undefined;
    }
  }

  /** @internal It looks at the stage's fingers instead of listening, since a pause or a dialog would cut a press off. */
  private $read(stage: Stage): void {
    const { input, $viewport: viewport } = stage;
    const { $thumb: before } = this;
    const isLive = isListening(this) && isShown(this) && !input.$focus?.withholds();
    const isHeld =
      before && input.$pointers.get(before.pointerId) === before && landingOf(before) === this.$landing;
    this.$awaitMouse(stage, isShown(this));
    if (before && !(isLive && isHeld)) this.$rest(stage);
    if (viewport.revision !== this.$seen) {
      if (this.$thumb) this.$staleAt = { x: this.$thumb.x, y: this.$thumb.y };
      else this.$rest(stage);
      this.$seen = viewport.revision;
    }
    if (!this.$thumb && framesHash(this) !== this.$seenFrames) this.$rest(stage);
    if (isLive && !this.$thumb && input.$pointers.size) this.$findThumb(stage);
    if (this.$thumb) this.$follow(this.$thumb);
  }

  /** @internal */
  private $findThumb(stage: Stage): void {
    for (const pointer of stage.input.$pointers.values()) {
      const isTouch = pointer.pointerType === 'touch';
      const landing = landingOf(pointer);
      if (!landing || !(isTouch || this.$takesMouse) || pointer.presses.some(isOnWidget)) continue;
      const zone = zoneOf(this);
      if (!zone || !isInFrames(this, landing)) continue;
      if (this.$side !== 'both') zone.width /= 2;
      if (this.$side === 'right') zone.x += zone.width;
      if (!rectContainsPoint(zone, landing)) continue;
      this.$thumb = pointer;
      this.$landing = landing;
      this.$showsAtRest ||= isTouch;
      this.$centre.x = landing.x;
      this.$centre.y = landing.y;
      for (const part of [this.$base, this.$knob]) part.attr({ visible: true, opacity: 255 });
      return;
    }
  }

  /** @internal */
  private $follow(thumb: Pointer): void {
    const { $centre: centre, $radius: radius, $deadZone: deadZone, $staleAt: staleAt, $tilt: tilt } = this;
    if (staleAt) {
      tilt.x = tilt.y = 0;
      if (thumb.x === staleAt.x && thumb.y === staleAt.y) return;
      this.$staleAt = undefined;
      centre.x = thumb.x;
      centre.y = thumb.y;
    }
    const x = thumb.x - centre.x;
    const y = thumb.y - centre.y;
    const length = Math.sqrt(x * x + y * y);
    const push = Math.max(Math.min(length / radius, 1) - deadZone, 0) / (1 - deadZone);
    tilt.x = push && (x / length) * push;
    tilt.y = push && (y / length) * push;
    // It trails a thumb that goes too far, so that turning back takes no longer for it.
    if (length > radius) {
      centre.x = thumb.x - (x / length) * radius;
      centre.y = thumb.y - (y / length) * radius;
    }
    if (isFlat(this)) return;
    this.$base.setPosition(this.convertToNodeSpace(centre));
    this.$knob.setPosition(this.convertToNodeSpace(thumb));
  }

  /** @internal */
  private $rest({ $viewport: viewport }: Stage): void {
    const isFramed = this.$leave && frameAround(this) && !isFlat(this);
    const { x, y, width } = (isFramed && zoneOf(this)) || viewport.visibleRect();
    const margin = this.$radius * RESTING_MARGIN;
    const spot = { x: x + (this.$side === 'right' ? width - margin : margin), y: y + margin };
    this.$seenFrames = framesHash(this);
    this.$thumb = this.$landing = this.$staleAt = undefined;
    this.$tilt.x = this.$tilt.y = 0;
    this.$seen = viewport.revision;
    for (const part of [this.$base, this.$knob]) {
      part.setPosition(isFramed ? this.convertToNodeSpace(spot) : spot);
      part.attr({ visible: this.$showsAtRest, opacity: RESTING_OPACITY });
    }
  }
}

/** Where a finger landed, or where a mouse's main button went down, if it is down. */
function landingOf({ pointerType, origin, presses }: Pointer): Point | undefined {
  if (pointerType === 'touch') return origin;
  return presses[0]?.button === 0 ? presses[0] : undefined;
}

/** A dialog does not count: it takes every touch, and a thumb must steer once it has closed. */
function isOnWidget({ listener }: { listener: Node }): boolean {
  const entry = entryOf(listener);
  return (entry ? !entry.behavior.cancel : screenButtons.has(listener)) && isShown(listener);
}
