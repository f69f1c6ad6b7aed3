import {
  BLEND_BITS,
  BLEND_SHIFT,
  CACHES,
  CASCADES_COLOR,
  CASCADES_OPACITY,
  COLOR,
  FLAGS,
  FLASH,
  FLASH_AMOUNT,
  HIDDEN,
  ISOLATES,
  ONE_PICTURE,
  OPACITY_FRACTION,
} from '../../assembly/layout.js';
import { reject } from '../checks.js';
import { core, readInt, writeInt } from '../core/instance.js';
import { BLEND_MODES, type BlendMode } from '../draw/blend.js';
import type { Color } from '../geometry.js';
import {
  assignColor,
  assignedColor,
  packChannels,
  packColor,
  unpack,
  writeColor,
  writeFlash,
  writeOpacity,
} from './colors.js';
import {
  getExtra,
  getInt,
  getNumber,
  hasFlag,
  setFlag,
  setLookFlag,
  touchLook,
  updateFlag,
} from './fields.js';
import { addressOf } from '../core/parking.js';
import { SpatialNode } from './spatial-node.js';

/** The part of {@link Node} that says how it looks: visibility, colour and opacity. */
export abstract class VisualNode extends SpatialNode {
  /** A hidden node's subtree is neither drawn nor sorted, but it keeps running. */
  get visible(): boolean {
    return !hasFlag(this, HIDDEN);
  }

  set visible(value: boolean) {
    updateFlag(this, HIDDEN, !value);
  }

  /** Same as reading {@link visible}. */
  isVisible(): boolean {
    return !hasFlag(this, HIDDEN);
  }

  /** Same as setting {@link visible}. */
  setVisible(value: boolean): void {
    updateFlag(this, HIDDEN, !value);
  }

  /** From 0 to 255. Other values are clamped. It keeps a fraction, so small steps add up, but draws without it. */
  get opacity(): number {
    return (getInt(this, COLOR) >>> 24) + getNumber(this, OPACITY_FRACTION);
  }

  set opacity(value: number) {
    writeOpacity(this, value, true);
  }

  /** {@link opacity} as a whole number. */
  getOpacity(): number {
    return getInt(this, COLOR) >>> 24;
  }

  /** Sets {@link opacity}, dropping any fraction. */
  setOpacity(value: number): void {
    writeOpacity(this, value, false);
  }

  /** The opacity that is drawn, after the cascade. */
  getDisplayedOpacity(): number {
    return core.displayedColor(addressOf(this)) >>> 24;
  }

  /** The colour that the node's picture is multiplied by. White, at first, leaves it unchanged. */
  getColor(): Color {
    return unpack(getInt(this, COLOR));
  }

  /** See {@link getColor}. Channels are clamped to 0 to 255 and truncated. A CSS colour's alpha is ignored. */
  setColor(r: number, g: number, b: number): void;
  setColor(color: Color): void;
  setColor(color: Color | string): void;
  setColor(r: number | Color | string, g?: number, b?: number): void {
    const isWhole = typeof r === 'object' || g === undefined;
    writeColor(this, isWhole ? packColor(this, r as Color) : packChannels(this, r, g, b));
  }

  /** The colour that is drawn, after the cascade. */
  getDisplayedColor(): Color {
    return unpack(core.displayedColor(addressOf(this)));
  }

  /** Whether the children's opacity is multiplied by this node's displayed opacity. Off at first. */
  isCascadeOpacityEnabled(): boolean {
    return hasFlag(this, CASCADES_OPACITY);
  }

  /** See {@link isCascadeOpacityEnabled}. */
  setCascadeOpacityEnabled(value: boolean): void {
    setLookFlag(this, CASCADES_OPACITY, value);
  }

  /** Whether the children's colour is multiplied by this node's displayed colour. Off at first. */
  isCascadeColorEnabled(): boolean {
    return hasFlag(this, CASCADES_COLOR);
  }

  /** See {@link isCascadeColorEnabled}. */
  setCascadeColorEnabled(value: boolean): void {
    setLookFlag(this, CASCADES_COLOR, value);
  }

  /** How what this node paints mixes with what is behind it. Children do not inherit it. */
  get blendMode(): BlendMode {
    return BLEND_MODES[(getInt(this, FLAGS) & BLEND_BITS) >> BLEND_SHIFT]!;
  }

  set blendMode(value: BlendMode) {
    const mode = BLEND_MODES.indexOf(value);
    if (mode < 0) reject(this, 'blendMode', `one of ${BLEND_MODES.join(', ')}`, value);
    const at = touchLook(this, BLEND_BITS);
    writeInt(at + FLAGS, readInt(at + FLAGS) | (mode << BLEND_SHIFT));
  }

  /** Sets the colour of the flash, which is white at first, and `flashAmount`. */
  setFlash(color: Color | string, amount: number = 1): void {
    writeFlash(this, packColor(this, color), amount);
  }

  /** See {@link setFlash}. */
  getFlashColor(): Color {
    return unpack(getInt(this, FLASH));
  }

  // The rest are described in properties.ts.

  /** @internal */
  override get color(): Color | string {
    return assignedColor(this);
  }

  /** @internal */
  override set color(value: Color | string) {
    assignColor(this, value);
  }

  /** @internal */
  override get flashAmount(): number {
    return getExtra(this, FLASH_AMOUNT);
  }

  /** @internal */
  override set flashAmount(value: number) {
    writeFlash(this, getInt(this, FLASH), value);
  }

  /** @internal */
  override get isolated(): boolean {
    return hasFlag(this, ONE_PICTURE);
  }

  /** @internal */
  override set isolated(value: boolean) {
    setFlag(this, ISOLATES, value);
  }

  /** @internal */
  override get cached(): boolean {
    return hasFlag(this, CACHES);
  }

  /** @internal */
  override set cached(value: boolean) {
    if (hasFlag(this, CACHES) === !!value) return;
    core.ensureExtras(this.$at);
    core.forgetPicture(this.$at);
    setFlag(this, CACHES, value);
  }
}
