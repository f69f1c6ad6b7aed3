// A bar and a dial that show how far along something is.
import { finite } from '../checks.js';
import type { ColorValue } from '../draw/pigment.js';
import type { Size } from '../geometry.js';
import type { Entry } from './entry.js';
import { addBar, addDial, type Gauge } from './gauge.js';
import { Panel } from './panel.js';
import { checkOptions, chooseSize, type Face } from './skin.js';
import { makeEntry } from './stage-widgets.js';
import { shapeWidget, type WidgetOptions } from './widget.js';

/** For a new {@link ProgressBar} or {@link ProgressDial}. Screen readers are told only of one with a name. */
export interface ProgressOptions extends WidgetOptions {
  /** From 0, the default, to 1. */
  value?: number;
  /** The colour of the default fill. Green by default. */
  color?: ColorValue;
  /** By default the track's or the fill's, or else 200 for a bar and 64 for a dial. */
  width?: number;
  /** By default the track's or the fill's, or else 16 for a bar and 64 for a dial. */
  height?: number;
  /** What lies behind the fill. */
  track?: Face;
  /** How it looks when it is full. Only a part of it shows until then. */
  fill?: Face;
}

/** What {@link ProgressBar} and {@link ProgressDial} share. The anchor starts at the centre. */
export abstract class Progress extends Panel {
  /** @internal */
  private readonly $gauge: Gauge;
  /** @internal Only once it has a name, so that a crowd's health bars cost screen readers' mirror nothing. */
  private $entry: Entry | undefined;

  /** @internal */
  constructor(subject: string, options: ProgressOptions, plain: Size, addGauge: typeof addBar) {
    checkOptions(subject, options, ['value', 'color'], ['track', 'fill']);
    const value = finite(subject, 'value', options.value ?? 0);
    const size = chooseSize(subject, options, options.track ?? options.fill, plain);
    super(size);
    shapeWidget(this);
    this.$gauge = addGauge(this, options);
    this.$gauge.level.share = NaN;
    this.value = value;
    if (options.accessibleName) this.$makeEntry().given = options.accessibleName;
  }

  /** From 0 to 1. Other values are clamped. */
  get value(): number {
    return this.$gauge.level.share;
  }

  set value(value: number) {
    if (!Number.isFinite(value)) finite(this, 'value', value);
    const { level } = this.$gauge;
    const share = Math.min(Math.max(value, 0), 1);
    if (share === level.share) return;
    level.share = share;
    this.$gauge.show();
    if (this.$entry) this.$announce(this.$entry);
  }

  /** @internal */
  $makeEntry(): Entry {
    return (this.$entry = this.$announce(makeEntry(this, { role: 'progressbar' })));
  }

  /** @internal */
  private $announce(entry: Entry): Entry {
    entry.set('aria-valuenow', String(Math.round(this.value * 100)));
    return entry;
  }
}

/** A bar that fills from the left. */
export class ProgressBar extends Progress {
  constructor(options: ProgressOptions = {}) {
    super('new ProgressBar', options, { width: 200, height: 16 }, addBar);
  }
}

/** A ring that fills clockwise from the top. */
export class ProgressDial extends Progress {
  constructor(options: ProgressOptions = {}) {
    const side = options?.width ?? options?.height ?? 64;
    super('new ProgressDial', options, { width: side, height: side }, addDial);
  }
}
