import type { ColorValue } from '../draw/pigment.js';
import { setHitArea } from '../scene/hit-shape.js';
import { Node } from '../scene/node.js';
import { click } from './focus-keeper.js';
import { addFace, checkOptions, chooseSize, DARK, GROOVE, plate, type Face } from './skin.js';
import { makeEntry } from './stage-widgets.js';
import { keepPresses, shapeWidget, type WidgetOptions } from './widget.js';

const EVERYWHERE = { x: -1e7, y: -1e7, width: 2e7, height: 2e7 };

/** For a new {@link Dialog}. */
export interface DialogOptions extends WidgetOptions {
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

  constructor(options: DialogOptions = {}) {
    checkOptions('new Dialog', options, ['color', 'onCancel'], ['background']);
    const { background, color = DARK } = options;
    const size = chooseSize('new Dialog', options, background, { width: 400, height: 300 });
    super();
    this.onCancel = options.onCancel ?? null;
    shapeWidget(this, size);
    addFace(this, background ?? plate(size, 16, color, GROOVE)).localZOrder = -1;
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
}
