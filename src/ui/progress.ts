// A bar and a dial that show how far along something is.
import { finite } from '../checks.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { clamp, type Size } from '../geometry.js';
import { ClippingNode } from '../nodes/clipping-node.js';
import { Path } from '../nodes/drawing/path.js';
import { Node } from '../scene/node.js';
import type { Entry } from './entry.js';
import {
  addFace,
  addPart,
  checkOptions,
  chooseSize,
  GREEN,
  GROOVE,
  painted,
  plate,
  type Face,
} from './skin.js';
import { makeEntry } from './stage-widgets.js';
import { shapeWidget, type WidgetOptions } from './widget.js';

/** A share of the dial's width. */
const DIAL_THICKNESS = 0.16;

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

/** Shows a share, from 0 to 1, of a fill. */
export type Gauge = (share: number) => void;

/** What {@link ProgressBar} and {@link ProgressDial} share. The anchor starts at the centre. */
export abstract class Progress extends Node {
  /** @internal */
  private readonly $gauge: Gauge;
  /** @internal */
  private readonly $entry: Entry;
  /** @internal */
  private $value = NaN;

  /** @internal */
  constructor(subject: string, options: ProgressOptions, plain: Size, addGauge: typeof addBar) {
    checkOptions(subject, options, ['value', 'color'], ['track', 'fill']);
    const value = finite(subject, 'value', options.value ?? 0);
    const size = chooseSize(subject, options, options.track ?? options.fill, plain);
    super();
    shapeWidget(this, size);
    this.$gauge = addGauge(this, options);
    this.$entry = makeEntry(this, { role: 'progressbar' }, options.accessibleName);
    this.value = value;
  }

  /** From 0 to 1. Other values are clamped. */
  get value(): number {
    return this.$value;
  }

  set value(value: number) {
    const share = clamp(finite(this, 'value', value), 0, 1);
    if (share === this.$value) return;
    this.$gauge(share);
    this.$value = share;
    this.$entry.set('aria-valuenow', String(Math.round(share * 100)));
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

/** Fills a node with a track, and a fill that grows from the left. */
export function addBar(parent: Node, { track, fill, color = GREEN }: ProgressOptions): Gauge {
  const size = parent.getContentSize();
  const { width, height } = size;
  addFace(parent, track ?? plate(size, height / 2, GROOVE));
  if (fill) {
    const clip = addClipped(parent, fill);
    return (share) => clip.setStencil({ x: 0, y: 0, width: width * share, height });
  }
  const bar = addPart(parent, plate(size, height / 2, color));
  return (share) => bar.setContentSize(width * share, height);
}

function addDial(parent: Node, { track, fill, color = GREEN }: ProgressOptions): Gauge {
  const size = parent.getContentSize();
  const [x, y] = [size.width / 2, size.height / 2];
  addFace(parent, track ?? ring(size, GROOVE));
  const clip = addClipped(parent, fill ?? ring(size, color));
  return (share) =>
    clip.setStencil(
      new Path()
        .moveTo(x, y)
        .arc(x, y, x + y, -90, share * 360 - 90)
        .closePath(),
    );
}

function addClipped(parent: Node, face: Face): ClippingNode {
  const clip = addPart(parent, new ClippingNode(new Path()));
  clip.setContentSize(parent.getContentSize());
  addFace(clip, face);
  return clip;
}

function ring(size: Size, color: ColorValue): Node {
  const pigment = new Pigment('A widget', 'color', color);
  const diameter = Math.min(size.width, size.height);
  return painted(size, (pen, at) => {
    pen.lineWidth = diameter * DIAL_THICKNESS;
    pen.strokeStyle = pigment.tinted(at.color);
    pen.beginPath();
    pen.arc(size.width / 2, size.height / 2, (diameter - pen.lineWidth) / 2, 0, 2 * Math.PI);
    pen.stroke();
  });
}
