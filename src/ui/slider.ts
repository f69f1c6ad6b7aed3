import { finite, notNegative, reject } from '../checks.js';
import type { ColorValue } from '../draw/pigment.js';
import { clamp, type Point } from '../geometry.js';
import type { NodePointerEvent } from '../input/events.js';
import { DRAG_DISTANCE } from '../input/pointer.js';
import type { Entry } from './entry.js';
import { addBar, type Gauge } from './gauge.js';
import { runForPage } from './mirror.js';
import { Panel } from './panel.js';
import { plate, ROUND } from './plain.js';
import {
  addCentred,
  addFace,
  addFacePart,
  checkOptions,
  chooseSize,
  GREEN,
  sizeOf,
  WHITE,
  type Face,
} from './skin.js';
import { makeEntry } from './stage-widgets.js';
import { Control, isFlat, type ControlOptions } from './widget.js';

const PLAIN_SIZE = { width: 200, height: 32 };
/** How many presses of an arrow cross a slider that has no step. */
const PLAIN_STEPS = 20;

/** For a new {@link Slider}. */
export interface SliderOptions extends ControlOptions {
  /** The value at the left. 0 by default. */
  min?: number;
  /** The value at the right. 1 by default. */
  max?: number;
  /** Values are `min` plus a whole number of these. 0, the default, allows any. */
  step?: number;
  /** `min` by default. */
  value?: number;
  /** The colour of the default fill. Green by default. */
  color?: ColorValue;
  /** By default the track's, or else 200. */
  width?: number;
  /** Of the area that is hit. By default the thumb's, or else 32. */
  height?: number;
  /** What the thumb runs along. It keeps its own height. */
  track?: Face;
  /** The track as it looks to the left of the thumb. */
  fill?: Face;
  /** It keeps its own size. A white disc by default. */
  thumb?: Face;
  /** See {@link Slider.onChange}. */
  onChange?: (value: number) => void;
}

/** A thumb to drag along a track, from left to right. */
export class Slider extends Control {
  /** Called whenever the player changes the value, and not when the game does. */
  onChange: ((value: number) => void) | null;
  /** The value at the left. */
  readonly min: number;
  /** The value at the right. */
  readonly max: number;
  /** The gap between values, or 0 for none. */
  readonly step: number;
  /** @internal */
  private $value = 0;
  /** @internal */
  private readonly $gauge: Gauge;
  /** @internal */
  private readonly $thumb: Panel;
  /** @internal */
  private readonly $entry: Entry;
  /** @internal Where a press began, and whether it moves the thumb yet. */
  private $press: (Point & { pointerId: number; slides: boolean }) | undefined;

  constructor(options: SliderOptions = {}) {
    const subject = 'new Slider';
    checkOptions(
      subject,
      options,
      ['min', 'max', 'step', 'value', 'color', 'enabled', 'onChange'],
      ['track', 'fill', 'thumb'],
    );
    const { min = 0, max = 1, step = 0, value = min, track, fill, thumb } = options;
    if (finite(subject, 'max', max) <= finite(subject, 'min', min))
      reject(subject, 'max', `more than min, which is ${min}`, max, 'INVALID_NUMBER');
    notNegative(subject, 'step', step);
    finite(subject, 'value', value);
    const rail = track ?? fill;
    const { width } = chooseSize(subject, { ...options, height: 1 }, rail, PLAIN_SIZE);
    const { height } = chooseSize(subject, { ...options, width }, thumb, PLAIN_SIZE);
    super({ width, height }, options);
    this.min = min;
    this.max = max;
    this.step = step;
    this.onChange = options.onChange ?? null;

    const bar = addCentred(this.$look, new Panel());
    this.$gauge = addBar(bar, options);
    this.$thumb = addFacePart(this.$look, new Panel());
    addFace(this.$thumb, thumb ?? plate(ROUND, WHITE, options.color ?? GREEN));
    this.$entry = makeEntry(
      this,
      {
        role: 'slider',
        nudge: ({ x }) => !!x && this.$change(this.$nextValue(x)),
        key: (code, { nativeEvent }) => {
          if (code !== 'Home' && code !== 'End') return false;
          nativeEvent?.preventDefault();
          return this.$change(code === 'Home' ? min : max);
        },
        createInput: (page) => this.$createInput(page),
        updateInput: (input) => {
          if (input.valueAsNumber !== this.$value) input.valueAsNumber = this.$value;
        },
      },
      options.accessibleName,
    );
    this.value = value;
    this.$arrange((size) => {
      const side = size.height * 0.8;
      bar.setContentSize(size.width, rail ? sizeOf(rail).height : size.height / 4);
      this.$thumb.setContentSize(thumb ? sizeOf(thumb) : { width: side, height: side });
      this.$thumb.y = (size.height - this.$thumb.height) / 2;
      this.$show();
    });
    for (const phase of ['down', 'move', 'up', 'cancel'] as const)
      this.on(`pointer${phase}`, (event) => this.$track(event));
  }

  /** It is kept between `min` and `max`, and on a step. */
  get value(): number {
    return this.$value;
  }

  set value(value: number) {
    const { min, max, step } = this;
    finite(this, 'value', value);
    const stepped = step && value < max ? min + Math.round((value - min) / step) * step : value;
    // Three steps of 0.1 should make 0.3, and from -0.3 should make 0. Errors go by the size of the ends, not the value.
    const decimals = clamp(13 - Math.floor(Math.log10(Math.max(-min, max))), 0, 100);
    this.$value = clamp(Number(stepped.toFixed(decimals)) + 0, min, max);
    this.$show();
  }

  /** @internal One step to the right, or to the left if `way` is -1. From a `max` between steps, that is the last step. */
  private $nextValue(way: number): number {
    const { min, max, step, $value: value } = this;
    if (!step) return value + (way * (max - min)) / PLAIN_STEPS;
    return min + (Math.ceil((value - min) / step - 1e-6) + way) * step;
  }

  /** @internal */
  private $show(): void {
    const { min, max, $thumb: thumb } = this;
    const { width } = this.$look.getContentSize();
    const thumbWidth = thumb.getContentSize().width;
    thumb.x = ((this.$value - min) / (max - min)) * (width - thumbWidth);
    this.$gauge.level.share = clamp((thumb.x + thumbWidth / 2) / (width || 1), 0, 1);
    this.$gauge.show();
    this.$entry.registry?.noteChange();
  }

  /** @internal Returns true, since the input is used even at the end of the track. */
  private $change(value: number): true {
    const before = this.$value;
    if (this.enabled) this.value = value;
    if (this.$value !== before) this.onChange?.(this.$value);
    return true;
  }

  /** @internal A finger may mean to scroll a list instead, so it moves the thumb only by a tap or a sideways drag. */
  private $track(event: NodePointerEvent): void {
    const { type, x, y, pointerId } = event;
    if (event.button !== 0 || !this.enabled) return;
    if (type === 'pointerdown') this.$press = { x, y, pointerId, slides: event.pointerType !== 'touch' };
    const press = this.$press;
    if (press?.pointerId !== pointerId) return;
    if (type === 'pointerup' || type === 'pointercancel') this.$press = undefined;
    if (type === 'pointercancel' || isFlat(this)) return;
    const here = this.$look.convertToNodeSpace(event);
    const start = this.$look.convertToNodeSpace(press);
    const sideways = Math.abs(here.x - start.x) > Math.abs(here.y - start.y);
    press.slides ||=
      type === 'pointerup' || (sideways && Math.hypot(x - press.x, y - press.y) > DRAG_DISTANCE);
    if (!press.slides) return;
    event.stopPropagation();
    const thumbWidth = this.$thumb.getContentSize().width;
    const share = (here.x - thumbWidth / 2) / (this.$look.getContentSize().width - thumbWidth || 1);
    this.$change(this.min + share * (this.max - this.min));
  }

  /** @internal Screen readers on phones can adjust only a real range input. */
  private $createInput(page: Document): HTMLInputElement {
    const { min, max } = this;
    const input = Object.assign(page.createElement('input'), {
      type: 'range',
      min,
      max,
      step: this.step || 'any',
    });
    input.oninput = () => runForPage(this.stage!, () => this.$change(input.valueAsNumber));
    return input;
  }
}
