import type { Action } from '../actions/action.js';
import { removeSelf } from '../actions/instant.js';
import { sequence } from '../actions/sequence.js';
import { fail } from '../checks.js';
import type { ColorValue } from '../draw/pigment.js';
import { checkNode } from '../scene/arguments.js';
import { setHitArea } from '../scene/hit-shape.js';
import { Node } from '../scene/node.js';
import { click } from './focus-keeper.js';
import { addFace, checkOptions, chooseSize, DARK, GROOVE, plate, type Face } from './skin.js';
import { makeEntry } from './stage-widgets.js';
import { keepPresses, shapeWidget, type WidgetOptions } from './widget.js';

const EVERYWHERE = { x: -1e7, y: -1e7, width: 2e7, height: 2e7 };
const MARGIN = 20;

/** For a new {@link Dialog}. */
export interface DialogOptions extends WidgetOptions {
  /** Centred in the dialog, which by default is then its size and a margin. */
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
    addFace(this, background ?? plate(size, 16, color, GROOVE)).localZOrder = -1;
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

  /** Lets go of the keys and takes no more clicks, at once. It is removed after the action, such as a fade, if there is one. */
  close(action?: Action): void {
    if (this.$refusesClicks) return;
    if (!action || !this.stage) return this.removeFromParent();
    this.runAction(sequence(action, removeSelf()));
    this.$refusesClicks = true;
  }

  /** @internal */
  override $exited(): void {
    this.$refusesClicks = false;
  }
}
