import { HEIGHT, WIDTH } from '../../assembly/layout.js';
import type { Action } from '../actions/action.js';
import { removeSelf } from '../actions/instant.js';
import { sequence } from '../actions/sequence.js';
import { fail } from '../checks.js';
import type { ColorValue } from '../draw/pigment.js';
import { checkNode } from '../scene/arguments.js';
import { getNumber } from '../scene/fields.js';
import { setHitArea } from '../scene/hit-shape.js';
import { Node } from '../scene/node.js';
import { paceOf } from '../scene/time-scale.js';
import type { Stage } from '../stage/stage.js';
import { click } from './focus-keeper.js';
import { addFace, checkOptions, chooseSize, DARK, GROOVE, plate, type Face } from './skin.js';
import { makeEntry, widgetsOf } from './stage-widgets.js';
import { keepPresses, shapeWidget, type WidgetOptions } from './widget.js';

const EVERYWHERE = { x: -1e7, y: -1e7, width: 2e7, height: 2e7 };
const MARGIN = 20;

type Look = Record<'opacity' | 'scaleX' | 'scaleY' | 'rotation' | 'x' | 'y', number>;

/** For a new {@link Dialog}. */
export interface DialogOptions extends WidgetOptions {
  /** Centred in the dialog, which by default then keeps to its size and a margin. */
  content?: Node;
  /** By default the background's, or else 400. */
  width?: number;
  /** By default the background's, or else 300. */
  height?: number;
  /** The colour of the default background. A very dark green by default. */
  color?: ColorValue;
  /** A rounded panel by default. */
  background?: Face;
  /** See {@link Dialog.onCancel}. */
  onCancel?: () => void;
}

/**
 * A panel that holds focus while it is on stage and shown. The game gets no keys or gamepad buttons meanwhile, and
 * what is behind it gets no pointer: a click anywhere else is the dialog's. Its anchor starts at its centre.
 */
export class Dialog extends Node {
  /** Called for Escape and for the B button. It closes nothing by itself. */
  onCancel: (() => void) | null;
  /** @internal True while it is closing. */
  $refusesClicks = false;
  /** @internal How it looked before its closing action began. */
  private $lookWhenOpen: Look | undefined;
  /** @internal Catches up with the size of its content. */
  private readonly $followContent: (() => void) | undefined;

  constructor(options: DialogOptions = {}) {
    checkOptions('new Dialog', options, ['content', 'color', 'onCancel'], ['background']);
    const { content, background, color = DARK } = options;
    if (content !== undefined) checkNode('new Dialog', 'content', content);
    if (content?.parent) fail('HAS_PARENT', 'new Dialog', 'the content has a parent. Remove it first.');
    const inner = content?.getContentSize();
    const plain = inner
      ? { width: inner.width + 2 * MARGIN, height: inner.height + 2 * MARGIN }
      : { width: 400, height: 300 };
    const size = chooseSize('new Dialog', options, background, plain);
    super();
    this.onCancel = options.onCancel ?? null;
    shapeWidget(this, size);
    const face = addFace(this, background ?? plate(size, 16, color, GROOVE));
    face.localZOrder = -1;
    const { width: fixedWidth, height: fixedHeight } = options;
    if (content && !background)
      this.$followContent = () => {
        if (!content.$context || !face.$context) return;
        const width = fixedWidth ?? getNumber(content, WIDTH) + 2 * MARGIN;
        const height = fixedHeight ?? getNumber(content, HEIGHT) + 2 * MARGIN;
        if (width === getNumber(face, WIDTH) && height === getNumber(face, HEIGHT)) return;
        for (const node of [this, face]) node.setContentSize(width, height);
      };
    content?.setAnchorPoint(0.5, 0.5);
    if (content) this.addChild(content).setNormalizedPosition(0.5, 0.5);
    setHitArea(this, { bounds: EVERYWHERE });
    keepPresses(this);
    this.on('wheel', (event) => event.stopPropagation());
    const cancel = (): boolean => {
      const { onCancel } = this;
      onCancel?.call(this);
      return !!onCancel;
    };
    const entry = makeEntry(
      this,
      { role: 'dialog', activate: (device) => click(this, device), cancel },
      options.accessibleName,
    );
    entry.set('aria-modal', 'true');
  }

  /**
   * Lets go of the keys and takes no more clicks, at once. It is removed after the action, such as a fade, or without
   * it if its time is stopped. Its opacity, scale, rotation and place are then as before, ready to open again.
   */
  close(action?: Action): void {
    if (this.$refusesClicks) return;
    if (!action || !this.stage) return this.removeFromParent();
    this.runAction(sequence(action, removeSelf()));
    this.$refusesClicks = true;
    const { opacity, scaleX, scaleY, rotation, x, y } = this;
    this.$lookWhenOpen = { opacity, scaleX, scaleY, rotation, x, y };
  }

  /** @internal */
  override $entered(stage: Stage): void {
    widgetsOf(stage.$context).tended.add(this);
  }

  /** @internal */
  override $exited(stage: Stage): void {
    widgetsOf(stage.$context).tended.delete(this);
    // Setting a position that has not changed would end a normalised one.
    for (const [key, value] of Object.entries(this.$lookWhenOpen ?? {}) as [keyof Look, number][])
      if (this[key] !== value) this[key] = value;
    this.$lookWhenOpen = undefined;
    this.$refusesClicks = false;
  }

  /** @internal */
  $fit(): void {
    this.$followContent?.();
    if (!this.$refusesClicks) return;
    const stage = this.stage!;
    const isStopped = stage.isPaused() || !stage.timeScale || this.isPaused() || paceOf(this)?.scale === 0;
    if (isStopped) this.removeFromParent();
  }
}
