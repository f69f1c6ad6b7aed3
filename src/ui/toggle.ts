import { Pigment, type ColorValue } from '../draw/pigment.js';
import type { Node } from '../scene/node.js';
import { Label } from '../text/label.js';
import type { LabelStyle } from '../text/text-style.js';
import type { Entry } from './entry.js';
import { click } from './focus-keeper.js';
import { Panel } from './panel.js';
import { Plain, ROUND } from './plain.js';
import { addFace, addFacePart, checkOptions, chooseSize, GREEN, GROOVE, WHITE, type Face } from './skin.js';
import { makeEntry } from './stage-widgets.js';
import { Control, type ControlOptions } from './widget.js';

const PLAIN_SIZE = { width: 56, height: 32 };
const CAPTION_GAP = 12;

/** For a new {@link Toggle}. */
export interface ToggleOptions extends ControlOptions {
  /** A caption, to the right of the switch. It can be clicked too. */
  text?: string;
  /** Changes the caption from white and sized to the switch. */
  textStyle?: LabelStyle;
  /** False by default. */
  checked?: boolean;
  /** The colour of the default face when it is on. Green by default. */
  color?: ColorValue;
  /** Of the switch, without its caption. By default the off face's, or else 56. */
  width?: number;
  /** By default the off face's, or else 32. */
  height?: number;
  /** A switch with its knob to the left by default. */
  off?: Face;
  /** A coloured switch with its knob to the right by default. */
  on?: Face;
  /** See {@link Toggle.onChange}. */
  onChange?: (checked: boolean) => void;
}

/** A switch that is on or off. */
export class Toggle extends Control {
  /** Called when the player changes it, and not when the game does. */
  onChange: ((checked: boolean) => void) | null;
  /** The caption, if it was given a `text`. */
  readonly label: Label | null;
  /** @internal */
  private readonly $off: Node;
  /** @internal */
  private readonly $on: Node;
  /** @internal */
  private readonly $entry: Entry;
  /** @internal */
  private $checked = false;

  constructor(options: ToggleOptions = {}) {
    checkOptions(
      'new Toggle',
      options,
      ['text', 'textStyle', 'checked', 'color', 'enabled', 'onChange'],
      ['off', 'on'],
    );
    const { text, color = GREEN } = options;
    const size = chooseSize('new Toggle', options, options.off, PLAIN_SIZE);
    const label =
      text === undefined
        ? null
        : new Label(text, { fontSize: Math.ceil(size.height * 0.62), ...options.textStyle });
    const caption = label?.getContentSize();
    const width = size.width + (caption ? CAPTION_GAP + Math.ceil(caption.width) : 0);
    const height = Math.max(size.height, caption?.height ?? 0);
    super({ width, height }, options);
    this.onChange = options.onChange ?? null;
    this.label = label;

    const holder = addFacePart(this.$look, new Panel());
    this.$off = addFace(holder, options.off ?? plainSwitch(GROOVE, 0));
    this.$on = addFace(holder, options.on ?? plainSwitch(color, 1));
    if (label) addFacePart(this.$look, label).setAnchorPoint(0, 0.5);
    // The caption keeps its room, and the switch takes the rest.
    this.$arrange((now) => {
      const across = Math.max(size.width + now.width - width, 0);
      const up = (size.height * now.height) / height;
      holder.setContentSize(across, up);
      holder.y = (now.height - up) / 2;
      label?.setPosition(across + CAPTION_GAP, now.height / 2);
    });
    this.$entry = makeEntry(
      this,
      { role: 'switch', caption: () => label?.text ?? '', activate: (device) => click(this, device) },
      options.accessibleName,
    );
    this.checked = options.checked ?? false;
    this.on('click', () => {
      this.checked = !this.$checked;
      this.onChange?.(this.$checked);
    });
  }

  /** Whether it is on. */
  get checked(): boolean {
    return this.$checked;
  }

  set checked(value: boolean) {
    this.$off.visible = this.$on.visible = false;
    (value ? this.$on : this.$off).visible = true;
    this.$checked = Boolean(value);
    this.$entry.set('aria-checked', String(this.$checked));
  }
}

/** `side` is where the knob is: 0 for the left, and 1 for the right. */
function plainSwitch(color: ColorValue, side: number): Plain {
  const track = new Pigment('new Toggle', 'color', color);
  const knob = new Pigment('new Toggle', 'color', WHITE);
  return new Plain(`switch ${side} ${track.css}`, (pen, { width, height, color: tint }) => {
    const round = (pigment: Pigment, x: number, y: number, across: number, up: number): void => {
      pen.fillStyle = pigment.tinted(tint);
      pen.beginPath();
      pen.roundRect(x, y, across, up, ROUND);
      pen.fill();
    };
    round(track, 0, 0, width, height);
    round(knob, height / 8 + side * (width - height), height / 8, height * 0.75, height * 0.75);
  });
}
