import type { SpriteFrame } from '../assets/sprite-frame.js';
import type { Texture } from '../assets/texture.js';
import type { ColorValue } from '../draw/pigment.js';
import type { NodePointerEvent } from '../input/events.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { Label } from '../text/label.js';
import type { LabelStyle } from '../text/text-style.js';
import { plainFace, type ButtonState } from './button-face.js';
import { click } from './focus-keeper.js';
import { addCentred, addFace, checkOptions, chooseSize, DISABLED_OPACITY } from './skin.js';
import { makeEntry } from './stage-widgets.js';
import { Control, type ControlOptions } from './widget.js';

const STATES = ['normal', 'hover', 'pressed', 'disabled'] as const;
const POINTER_PHASES = ['over', 'out', 'down', 'move', 'up', 'cancel'] as const;
const PLAIN_SIZE = { width: 160, height: 48 };
const TEXT_MARGIN = 24;
/** How a state shows when only other states were given a face. */
const PRESSED_SCALE = 0.95;

/** A face is a texture or a sprite frame, which fills the button (by nine slices if it has borders), or a node, which is centred on it. */
export interface ButtonOptions extends ControlOptions {
  /** A caption, centred over the face. */
  text?: string;
  /** Changes the caption from bold, white and sized to the button. */
  textStyle?: LabelStyle;
  /** The colour of the default faces at their brightest, under the pointer. Green by default. */
  color?: ColorValue;
  /** By default the normal face's, or else 160 or what the caption needs. */
  width?: number;
  /** By default the normal face's, or else 48. */
  height?: number;
  /** A rounded key by default. */
  normal?: Node | Texture | SpriteFrame;
  /** The normal face by default. */
  hover?: Node | Texture | SpriteFrame;
  /** By default the normal face, a little smaller. */
  pressed?: Node | Texture | SpriteFrame;
  /** By default the normal face, half transparent. */
  disabled?: Node | Texture | SpriteFrame;
  /** See {@link Button.onClick}. */
  onClick?: (event: NodePointerEvent) => void;
  /** What a screen reader calls it. By default its caption, or else its `name`. */
  accessibleName?: string;
}

/**
 * A node to click or tap. Its anchor starts at its centre.
 * Its `pointerdown`, `pointerup` and `click` events do not bubble, so the game behind it does not act on them.
 */
export class Button extends Control {
  /** Called for each click while it is enabled, as `on('click')` handlers are. */
  onClick: ((event: NodePointerEvent) => void) | null;
  /** The caption, if it was given a `text`. */
  readonly label: Label | null;
  /** @internal */
  private readonly $faces: Partial<Record<ButtonState, Node>> = {};
  /** @internal Pointer ids. */
  private readonly $over = new Set<number>();
  /** @internal */
  private readonly $pressing = new Set<number>();

  /** Throws if a face has a parent already, or if nothing gives the button a size. */
  constructor(options: ButtonOptions = {}) {
    checkOptions('new Button', options, ['text', 'textStyle', 'color', 'enabled', 'onClick'], STATES);
    const { text, normal, onClick = null } = options;
    const size = chooseSize('new Button', options, normal, PLAIN_SIZE);
    const { height } = size;
    const fontSize = Math.max(1, Math.round(height * 0.42));
    const label =
      text === undefined
        ? null
        : new Label(text, {
            fontSize,
            fontWeight: 'bold',
            color: 'white',
            align: 'center',
            ...options.textStyle,
          });
    const textWidth = (): number => Math.ceil(label?.getContentSize().width ?? 0) + 2 * TEXT_MARGIN;
    const width = (options.width ?? normal) ? size.width : Math.max(size.width, textWidth());
    super({ width, height }, options);
    this.label = label;
    this.onClick = onClick;
    for (const state of STATES) {
      const face = options[state] ?? (normal ? undefined : plainFace(state, options.color));
      if (face) this.$faces[state] = addFace(this.$look, face);
    }
    if (this.label) addCentred(this.$look, this.label);
    this.$show();
    makeEntry(
      this,
      {
        role: 'button',
        caption: () => this.label?.text || this.$name,
        activate: (device) => click(this, device),
      },
      options.accessibleName,
    );

    for (const phase of POINTER_PHASES) this.on(`pointer${phase}`, (event) => this.$track(event));
    this.on('click', (event) => this.onClick?.(event));
  }

  /** Same as reading {@link enabled}. */
  isEnabled(): boolean {
    return !this.$refusesClicks;
  }

  /** Same as setting {@link enabled}. */
  setEnabled(value: boolean): void {
    this.enabled = value;
  }

  /** It is `'pressed'` only while the pointer that pressed it is still over it. */
  get state(): ButtonState {
    if (this.$refusesClicks) return 'disabled';
    if ([...this.$pressing].some((id) => this.$over.has(id))) return 'pressed';
    return this.$over.size ? 'hover' : 'normal';
  }

  /** @internal */
  override $exited(stage: Stage): void {
    super.$exited(stage);
    this.$over.clear();
    this.$pressing.clear();
    this.$show();
  }

  /** @internal */
  protected override $showEnabled(): void {
    this.$show();
  }

  /** @internal */
  private $track(event: NodePointerEvent): void {
    const { type, pointerId, button } = event;
    if (type === 'pointerdown' && button === 0) this.$pressing.add(pointerId);
    if (type === 'pointerup' || type === 'pointercancel') this.$pressing.delete(pointerId);
    // A button that comes back on stage under a resting pointer gets no second pointerover.
    // A hover can end after the button has left, when touching it would bring its whole scene back from parking.
    if (!this.$context) return;
    const arrives =
      type === 'pointerover' || type === 'pointerdown' || (type === 'pointermove' && button < 0);
    if (arrives) this.$over.add(pointerId);
    if (type === 'pointerout') this.$over.delete(pointerId);
    this.$show();
  }

  /** @internal */
  private $show(): void {
    const { state, $faces: faces, $look: look } = this;
    if (look.isDestroyed()) return;
    const own = faces[state];
    for (const face of Object.values(faces))
      if (!face.isDestroyed()) face.visible = face === (own ?? faces.normal);
    look.setScale(state === 'pressed' && !own ? PRESSED_SCALE : 1);
    look.opacity = state === 'disabled' && !own ? DISABLED_OPACITY : 255;
  }
}
