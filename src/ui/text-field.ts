import { reject, wholeNumber } from '../checks.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import type { SwitchFields } from '../input/switches.js';
import { ClippingNode } from '../nodes/clipping-node.js';
import { opacityOnScreen } from '../scene/fading.js';
import type { Node } from '../scene/node.js';
import { Label } from '../text/label.js';
import { graphemesOf } from '../text/segments.js';
import { resolveStyle, type LabelStyle } from '../text/text-style.js';
import type { Entry } from './entry.js';
import { runForPage } from './mirror.js';
import { plate } from './plain.js';
import {
  addFace,
  addFacePart,
  checkOptions,
  checkString,
  chooseSize,
  DARK,
  GREEN,
  GROOVE,
  nodeOf,
  WHITE,
  type Face,
} from './skin.js';
import { makeEntry, widgetsOf } from './stage-widgets.js';
import { Control, type ControlOptions } from './widget.js';

const PLAIN_SIZE = { width: 240, height: 44 };
const PADDING = 12;
const CARET_WIDTH = 2;
const PLACEHOLDER_OPACITY = 150;
/** More UTF-16 units than any font fits in the width of its size. */
const UNITS_PER_EM = 16;
const INPUT_MODES = ['text', 'numeric', 'decimal', 'email', 'url', 'tel', 'search'] as const;
/** These move focus or close a dialog. Every other key is the field's. */
const LEAVING_KEY = /^(Escape|ArrowUp|ArrowDown)$/;

/** For a new {@link TextField}. */
export interface TextFieldOptions extends ControlOptions {
  /** Empty by default. */
  text?: string;
  /** Shown faintly while it is empty. */
  placeholder?: string;
  /** The most that the player can type, in UTF-16 units. A character that does not fit is left out whole. No limit by default. */
  maxLength?: number;
  /** Shows dots in place of the text. */
  password?: boolean;
  /** Which keyboard a phone shows. `'text'` by default. */
  inputMode?: (typeof INPUT_MODES)[number];
  /** Changes the text from white and sized to the field. */
  textStyle?: LabelStyle;
  /** The colour of the default face's edge while it has focus. Green by default. */
  color?: ColorValue;
  /** By default the normal face's, or else 240. */
  width?: number;
  /** By default the normal face's, or else 44. */
  height?: number;
  /** A dark, rounded box by default. */
  normal?: Face;
  /** The normal face by default. */
  focused?: Face;
  /** See {@link TextField.onChange}. */
  onChange?: (text: string) => void;
  /** See {@link TextField.onSubmit}. */
  onSubmit?: (text: string) => void;
}

/**
 * One line of text to edit. On a page, a real input element lies over it while it has focus, so selection, paste,
 * input methods and phone keyboards work. Elsewhere it takes characters and Backspace from `input.sendKey`.
 */
export class TextField extends Control {
  /** Called whenever the player changes the text, and not when the game does. */
  onChange: ((text: string) => void) | null;
  /** Called when the player presses Enter, or the A button. */
  onSubmit: ((text: string) => void) | null;
  /** @internal */
  private readonly $options: TextFieldOptions;
  /** @internal */
  private readonly $style: LabelStyle;
  /** @internal */
  private readonly $faces: [normal: Node, focused: Node];
  /** @internal */
  private readonly $label: Label;
  /** @internal Drawn only where there is no input element. */
  private readonly $caret: Node;
  /** @internal */
  private readonly $entry: Entry;
  /** @internal */
  private $text = '';
  /** @internal */
  private $editing = false;
  /** @internal While an input method composes, which may go past `maxLength`: how long the text was before. */
  private $composedOver: number | undefined;

  constructor(options: TextFieldOptions = {}) {
    const subject = 'new TextField';
    const keys = ['text', 'placeholder', 'maxLength', 'password', 'inputMode', 'textStyle', 'color'];
    checkOptions(subject, options, [...keys, 'enabled', 'onChange', 'onSubmit'], ['normal', 'focused']);
    const { normal, focused, placeholder = '', inputMode = 'text', color = GREEN } = options;
    wholeNumber(subject, 'maxLength', options.maxLength ?? 0);
    if (!INPUT_MODES.includes(inputMode))
      reject(subject, 'inputMode', `one of ${INPUT_MODES.join(', ')}`, inputMode);
    const size = chooseSize(subject, options, normal, PLAIN_SIZE);
    super(size, options);
    this.$options = { ...options, placeholder, inputMode };
    this.$style = {
      fontSize: Math.ceil(size.height * 0.45),
      color: WHITE,
      ...options.textStyle,
      maxWidth: undefined,
    };
    this.onChange = options.onChange ?? null;
    this.onSubmit = options.onSubmit ?? null;
    this.cursor = 'text';

    const look = this.$look;
    const resting = addFace(look, normal ?? plate(8, DARK, GROOVE));
    this.$faces = [resting, addFace(look, focused ?? (normal ? resting : plate(8, DARK, color)))];
    const clip = addFacePart(look, new ClippingNode({ x: 0, y: 0, ...size }));
    clip.x = PADDING;
    this.$label = addFacePart(clip, new Label('', this.$style));
    this.$caret = addFacePart(clip, nodeOf(plate(0, this.$style.color ?? WHITE)));
    this.$entry = makeEntry(
      this,
      {
        role: 'textbox',
        caption: () => placeholder,
        activate: () => this.onSubmit?.(this.$text),
        key: (code, fields) => this.$useKey(code, fields),
        focusChanged: (editing) => {
          this.$editing = editing;
          this.$show();
        },
        createInput: (page) => this.$createInput(page),
        updateInput: (input) => this.$updateInput(input),
      },
      options.accessibleName,
    );
    this.text = options.text ?? '';
    this.$arrange(({ width, height }) => {
      clip.setStencil({ x: 0, y: 0, width: Math.max(width - 2 * PADDING, 0), height: Math.max(height, 0) });
      this.$caret.setContentSize(CARET_WIDTH, height * 0.55);
      for (const part of [this.$label, this.$caret]) {
        part.setAnchorPoint(0, 0.5);
        part.y = height / 2;
      }
      this.$show();
    });
    this.on('click', () => widgetsOf(this.$context!).keeper.take(this.$entry));
  }

  /** Line breaks are dropped from it. */
  get text(): string {
    return this.$text;
  }

  set text(value: string) {
    this.$text = checkString(this, 'text', value).replace(/[\r\n]/g, '');
    this.$show();
  }

  /** @internal */
  private $show(): void {
    const { $text: text, $editing: editing, $label: label, $caret: caret, $faces: faces } = this;
    const { password, placeholder } = this.$options;
    const hasElement = !!(this.stage?.canvas as HTMLCanvasElement | undefined)?.ownerDocument;
    faces[+!editing]!.visible = false;
    faces[+editing]!.visible = true;
    const room = this.$look.getContentSize().width - 2 * PADDING - CARET_WIDTH;
    const most = (Math.ceil(Math.max(room, 0) / (this.$style.fontSize ?? 1)) + 2) * UNITS_PER_EM;
    // Where the cut parts a character, that is far out of sight.
    const shown = editing ? text.slice(-most) : text.slice(0, most);
    label.text = (password ? '•'.repeat(graphemesOf(shown).length) : shown) || placeholder!;
    label.opacity = text ? 255 : PLACEHOLDER_OPACITY;
    label.visible = !(editing && hasElement && text);
    caret.visible = editing && !hasElement;
    const length = text ? label.getContentSize().width : 0;
    label.x = editing ? Math.min(room - length, 0) : 0;
    caret.x = label.x + length;
    this.$entry.registry?.noteChange();
  }

  /** @internal */
  private $change(text: string): void {
    if (text === this.$text || !this.enabled) return;
    this.text = text;
    this.onChange?.(this.$text);
  }

  /** @internal */
  private $useKey(code: string, { key = '', nativeEvent }: SwitchFields): boolean {
    // Enter, Escape and the arrows belong to an input method while it composes. Safari shows that only by the 229.
    if (nativeEvent?.isComposing || nativeEvent?.keyCode === 229) return true;
    if (LEAVING_KEY.test(code) || code.endsWith('Enter')) return false;
    if (nativeEvent) return true;
    const typed = key === 'Space' ? ' ' : key;
    const text = this.$text;
    if (code === 'Backspace')
      this.$change(text.slice(0, -(graphemesOf(text.slice(-64)).at(-1)?.length ?? 0)));
    else if (graphemesOf(typed).length === 1) this.$change(this.$fitted(text + typed, ''));
    return true;
  }

  /** @internal What may stay of the text before the caret. A text that the game made too long can still be edited. */
  private $fitted(before: string, after: string): string {
    const room =
      Math.max(this.$options.maxLength ?? Infinity, this.$composedOver ?? this.$text.length) - after.length;
    if (before.length <= room) return before;
    // Two more units tell whether the last character goes on.
    const characters = graphemesOf(before.slice(0, Math.max(room, 0) + 2));
    let length = 0;
    for (const character of characters) {
      if (length + character.length > room) break;
      length += character.length;
    }
    return before.slice(0, length);
  }

  /** @internal The browser's own `maxLength` would cut a character in two. */
  private $readInput(input: HTMLInputElement, isComposing: boolean): void {
    const { value } = input;
    const caret = input.selectionEnd ?? value.length;
    if (isComposing) this.$composedOver ??= this.$text.length;
    else {
      const { length } = this.$fitted(value.slice(0, caret), value.slice(caret));
      if (length < caret) input.setRangeText('', length, caret, 'end');
      this.$composedOver = undefined;
    }
    runForPage(this.stage!, () => this.$change(input.value));
  }

  /** @internal */
  private $createInput(page: Document): HTMLInputElement {
    const { password, inputMode } = this.$options;
    const input = page.createElement('input');
    Object.assign(input, {
      type: password ? 'password' : 'text',
      inputMode,
      autocomplete: 'off',
      spellcheck: false,
    });
    input.oninput = (event) => this.$readInput(input, (event as InputEvent).isComposing);
    input.addEventListener('compositionend', () => this.$readInput(input, false));
    // A phone's keyboard names no place for its Enter, so the stage never hears it.
    input.onkeydown = ({ key, code, isComposing }) => {
      if (key === 'Enter' && !code && !isComposing)
        runForPage(this.stage!, () => this.onSubmit?.(this.$text));
    };
    // The element lies over the canvas, and must not keep the wheel from a list that the field is in.
    input.onwheel = (event) => {
      const canvas = this.stage!.canvas as HTMLCanvasElement;
      if (!canvas.dispatchEvent(new WheelEvent('wheel', event))) event.preventDefault();
    };
    return input;
  }

  /** @internal */
  private $updateInput(input: HTMLInputElement): void {
    const { style } = input;
    const editing = this.$editing;
    if (input.value !== this.$text) {
      // A game may rewrite the text as it is typed, which must not send the caret to the end.
      const caret = Math.max(this.$text.length - input.value.length + input.selectionEnd!, 0);
      input.value = this.$text;
      if (editing) input.setSelectionRange(caret, caret);
    }
    const opacity = editing ? opacityOnScreen(this).toFixed(2) : '0';
    if (!style.opacity || +style.opacity !== +opacity) style.opacity = opacity;
    if (input.readOnly === this.enabled) input.readOnly = !this.enabled;
    if (editing === (style.pointerEvents === 'auto')) return;
    Object.assign(style, {
      pointerEvents: editing ? 'auto' : 'none',
      userSelect: 'text',
      cursor: 'text',
      padding: `0 ${PADDING}px`,
      font: resolveStyle(this, this.$style).font,
      color: new Pigment(this, 'color', this.$style.color ?? WHITE).css,
    });
  }
}
