import type { ColorValue } from '../draw/pigment.js';
import type { Size } from '../geometry.js';
import type { Node } from '../scene/node.js';
import { Label } from '../text/label.js';
import type { LabelStyle } from '../text/text-style.js';
import type { Entry } from './entry.js';
import { click } from './focus-keeper.js';
import {
  addFace,
  addPart,
  checkOptions,
  chooseSize,
  GREEN,
  GROOVE,
  plate,
  sized,
  WHITE,
  type Face,
} from './skin.js';
import { makeEntry } from './stage-widgets.js';
import { Control, type WidgetOptions } from './widget.js';

const PLAIN_SIZE = { width: 56, height: 32 };
const CAPTION_GAP = 12;

/** For a new {@link Toggle}. */
export interface ToggleOptions extends WidgetOptions {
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
    checkOptions('new Toggle', options, ['text', 'textStyle', 'checked', 'color', 'onChange'], ['off', 'on']);
    const { text, color = GREEN } = options;
    const size = chooseSize('new Toggle', options, options.off, PLAIN_SIZE);
    const label =
      text === undefined
        ? null
        : new Label(text, { fontSize: Math.ceil(size.height * 0.62), ...options.textStyle });
    const caption = label?.getContentSize();
    const width = size.width + (caption ? CAPTION_GAP + Math.ceil(caption.width) : 0);
    const height = Math.max(size.height, caption?.height ?? 0);
    super({ width, height });
    this.onChange = options.onChange ?? null;
    this.label = label;

    const holder = addPart(this.$look, sized(size));
    holder.y = (height - size.height) / 2;
    this.$off = addFace(holder, options.off ?? plainSwitch(size, GROOVE, 0));
    this.$on = addFace(holder, options.on ?? plainSwitch(size, color, 1));
    if (label) {
      addPart(this.$look, label).setAnchorPoint(0, 0.5);
      label.setPosition(size.width + CAPTION_GAP, height / 2);
    }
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
function plainSwitch(size: Size, color: ColorValue, side: number): Node {
  const { width, height } = size;
  const track = plate(size, height / 2, color);
  const knob = addPart(track, plate({ width: height * 0.75, height: height * 0.75 }, height, WHITE));
  knob.setPosition(height / 8 + side * (width - height), height / 8);
  return track;
}
