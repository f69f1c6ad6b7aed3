import { SpriteFrame } from '../assets/sprite-frame.js';
import { Texture } from '../assets/texture.js';
import { callable, fail, object, positive, reject } from '../checks.js';
import type { Size } from '../geometry.js';
import type { NodePointerEvent } from '../input/events.js';
import { Node } from '../scene/node.js';
import { makeAlwaysGroup } from '../scene/paint.js';
import type { Stage } from '../stage/stage.js';
import { plainFace, type ButtonState } from './button-face.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { Label } from '../text/label.js';
import { checkKeys } from '../option-keys.js';
import { Sprite } from '../nodes/sprite.js';
import { resolveStyle, type LabelStyle } from '../text/text-style.js';

const OPTION_KEYS: (keyof ButtonOptions)[] = [
  'text',
  'textStyle',
  'color',
  'width',
  'height',
  'normal',
  'hover',
  'pressed',
  'disabled',
  'onClick',
];
const STATES = ['normal', 'hover', 'pressed', 'disabled'] as const;
const POINTER_PHASES = ['over', 'out', 'down', 'move', 'up', 'cancel'] as const;
const PLAIN_HEIGHT = 48;
const PLAIN_WIDTH = 160;
const TEXT_MARGIN = 24;
/** How a state shows when only other states were given a face. */
const PRESSED_SCALE = 0.95;
const DISABLED_OPACITY = 128;

/** A face is a texture or a sprite frame, which is stretched over the button, or a node, which is centred on it. */
export interface ButtonOptions {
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
}

/**
 * A node to click or tap. Its anchor starts at its centre.
 * Its `pointerdown`, `pointerup` and `click` events do not bubble, so the game behind it does not act on them.
 */
export class Button extends Node {
  /** Called for each click while it is enabled, as `on('click')` handlers are. */
  onClick: ((event: NodePointerEvent) => void) | null;
  /** The caption, if it was given a `text`. */
  readonly label: Label | null;
  /** @internal */
  $refusesClicks = false;
  /** @internal Holds the faces and the caption, so that feedback leaves the button's own scale and opacity to the game. */
  private readonly $look: Node;
  /** @internal */
  private readonly $faces: Partial<Record<ButtonState, Node>> = {};
  /** @internal Pointer ids. */
  private readonly $over = new Set<number>();
  /** @internal */
  private readonly $pressing = new Set<number>();

  /** Throws if a face has a parent already, or if nothing gives the button a size. */
  constructor(options: ButtonOptions = {}) {
    checkOptions(options);
    super();
    const { text, normal, onClick = null } = options;
    const natural = normal && sizeOf(normal);
    const height = options.height ?? natural?.height ?? PLAIN_HEIGHT;
    const fontSize = Math.max(1, Math.round(height * 0.42));
    this.label =
      text === undefined
        ? null
        : new Label(text, {
            fontSize,
            fontWeight: 'bold',
            color: 'white',
            align: 'center',
            ...options.textStyle,
          });
    const textWidth = (): number => Math.ceil(this.label?.getContentSize().width ?? 0) + 2 * TEXT_MARGIN;
    const width = options.width ?? natural?.width ?? Math.max(PLAIN_WIDTH, textWidth());
    this.onClick = onClick;
    makeAlwaysGroup(this);
    this.setAnchorPoint(0.5, 0.5);
    this.setContentSize(width, height);
    this.$look = new Node();
    this.$look.setContentSize(width, height);
    addCentred(this, this.$look);

    for (const state of STATES) {
      const given = options[state] ?? (normal ? undefined : plainFace(state, width, height, options.color));
      if (!given) continue;
      const face = (this.$faces[state] = isPicture(given) ? new Sprite(given) : given);
      if (isPicture(given)) face.setContentSize(width, height);
      if (!face.parent) addCentred(this.$look, face);
    }
    if (this.label) addCentred(this.$look, this.label);
    this.$show();

    for (const phase of POINTER_PHASES) this.on(`pointer${phase}`, (event) => this.$track(event));
    this.on('click', (event) => {
      event.stopPropagation();
      this.onClick?.(event);
    });
  }

  /** A disabled button gets no clicks, and still keeps the pointer from what is behind it. */
  get enabled(): boolean {
    return !this.$refusesClicks;
  }

  set enabled(value: boolean) {
    this.setEnabled(value);
  }

  /** Same as reading {@link enabled}. */
  isEnabled(): boolean {
    return !this.$refusesClicks;
  }

  /** Same as setting {@link enabled}. */
  setEnabled(value: boolean): void {
    this.$refusesClicks = !value;
    this.$show();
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
  private $track(event: NodePointerEvent): void {
    const { type, pointerId, button } = event;
    if (type === 'pointerdown' || type === 'pointerup') event.stopPropagation();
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

/** The button's own box decides what is hit, so that a change of face never moves its edge. */
function addCentred(parent: Node, child: Node): void {
  child.pickable = false;
  child.setAnchorPoint(0.5, 0.5);
  child.setNormalizedPosition(0.5, 0.5);
  parent.setCascadeOpacityEnabled(true);
  parent.setCascadeColorEnabled(true);
  parent.addChild(child);
}

function isPicture(face: unknown): face is Texture | SpriteFrame {
  return face instanceof Texture || face instanceof SpriteFrame;
}

function sizeOf(face: Node | Texture | SpriteFrame): Size {
  return isPicture(face) ? face : face.getBoundingBox();
}

function checkOptions(options: ButtonOptions): void {
  const subject = 'new Button';
  const { text, textStyle, color, normal, onClick } = checkKeys(subject, 'the options', options, OPTION_KEYS);
  if (text !== undefined && typeof text !== 'string') reject(subject, 'text', 'a string', text);
  if (textStyle !== undefined) resolveStyle(subject, object(subject, 'textStyle', textStyle));
  if (color !== undefined) void new Pigment(subject, 'color', color);
  if (onClick !== undefined) callable(subject, 'onClick', onClick);
  for (const state of STATES) {
    const face = options[state];
    if (face === undefined || isPicture(face)) continue;
    if (!(face instanceof Node))
      reject(subject, `the ${state} face`, 'a Node, a Texture or a SpriteFrame', face);
    if (face.parent) fail('HAS_PARENT', subject, `the ${state} face has a parent. Give each button its own.`);
  }
  for (const side of ['width', 'height'] as const) {
    if (options[side] !== undefined) positive(subject, side, options[side]);
    else if (normal && !sizeOf(normal)[side]) {
      fail(
        'INVALID_ARGUMENT',
        subject,
        `the normal face has no ${side}. Give the button a width and a height.`,
      );
    }
  }
}
