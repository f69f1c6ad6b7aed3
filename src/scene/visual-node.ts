import {
  ASKS_TO_CACHE,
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
import { finite, reject } from '../checks.js';
import { core, readInt, writeInt } from '../core/instance.js';
import { BLEND_MODES, type BlendMode } from '../draw/blend.js';
import type { ColorValue } from '../draw/pigment.js';
import type { Color } from '../geometry.js';
import {
  channelsOf,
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
  hasRareFlag,
  setFlag,
  setLookFlag,
  setRareFlag,
  touchLook,
  updateFlag,
} from './fields.js';
import { addressOf } from '../core/parking.js';
import { noteLook } from './belongings.js';
import type { Filter } from './effect.js';
import { SpatialNode } from './spatial-node.js';

const NO_FILTERS: readonly Filter[] = /* @__PURE__ */ Object.freeze([]);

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

  /** See {@link getColor}. Channels are clamped to 0 to 255 and truncated. An alpha sets the opacity. */
  setColor(r: number, g: number, b: number): void;
  setColor(color: ColorValue): void;
  setColor(r: number | ColorValue, g?: number, b?: number): void {
    if (typeof r !== 'object' && g !== undefined) return writeColor(this, packChannels(this, r, g, b));
    const color = channelsOf(this, r as ColorValue);
    const rgb = packColor(this, color);
    if (color.a !== undefined) writeOpacity(this, color.a, true);
    writeColor(this, rgb);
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
    noteLook(this);
  }

  /** Sets the colour of the flash, which is white at first, and `flashAmount`, which any alpha multiplies. */
  setFlash(color: ColorValue, amount: number = 1): void {
    const { a = 255 } = channelsOf(this, color);
    writeFlash(this, packColor(this, color), finite(this, 'the flash amount', amount) * (a / 255));
  }

  /** See {@link setFlash}. */
  getFlashColor(): Color {
    return unpack(getInt(this, FLASH));
  }

  /**
   * The colour that the node's picture is multiplied by. It takes a CSS colour too, and always reads as channels.
   * A colour that states an alpha, as `'#f008'` does, also sets {@link opacity}.
   */
  get color(): Color {
    return unpack(getInt(this, COLOR));
  }

  set color(value: ColorValue) {
    this.setColor(value);
  }

  /**
   * How far what the node paints is mixed towards the colour of {@link setFlash}, from 0 to 1. It applies after the
   * tint and keeps alpha. Children flash with it only if it is {@link isolated}.
   */
  get flashAmount(): number {
    return getExtra(this, FLASH_AMOUNT);
  }

  set flashAmount(value: number) {
    writeFlash(this, getInt(this, FLASH), value);
  }

  /**
   * When true, the subtree is drawn as one picture, which then takes this node's opacity, blend mode and flash.
   * It is then a {@link sortingGroup} too.
   */
  get isolated(): boolean {
    return hasFlag(this, ONE_PICTURE);
  }

  set isolated(value: boolean) {
    setFlag(this, ISOLATES, value);
    noteLook(this);
  }

  /**
   * When true, the node is {@link isolated} and its picture is kept until anything in it changes.
   * Moving, fading or flashing the node itself keeps the picture.
   */
  get cached(): boolean {
    return hasRareFlag(this, ASKS_TO_CACHE);
  }

  set cached(value: boolean) {
    if (hasRareFlag(this, ASKS_TO_CACHE) === !!value) return;
    setRareFlag(this, ASKS_TO_CACHE, value);
    if (this.$belongings?.effect) return;
    core.forgetPicture(this.$at);
    setFlag(this, CACHES, value);
    noteLook(this);
  }

  /**
   * Applied in order to the node and its subtree as one picture, which is then {@link isolated}. The list is frozen, so
   * set a new one to add or remove a filter. A filter's own values can be changed at any time.
   */
  get filters(): readonly Filter[] {
    return this.$belongings?.effect?.filters ?? NO_FILTERS;
  }

  set filters(filters: readonly Filter[]) {
    if (!Array.isArray(filters) || (filters.length && !filters[0]?.$assign))
      reject(this, 'filters', 'an array of filters, such as [blur(4)]', filters);
    ((filters[0] ?? this.filters[0]) as Filter | undefined)?.$assign(this, filters);
  }
}
