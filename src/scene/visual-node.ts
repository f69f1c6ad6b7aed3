import {
  BLEND_BITS,
  BLEND_SHIFT,
  FLAGS,
  CASCADES_COLOR,
  CASCADES_OPACITY,
  COLOR,
  HIDDEN,
  CASCADE_PENDING,
} from '../../assembly/layout.js';
import { finite, reject } from '../checks.js';
import { core, readInt, writeInt } from '../core/instance.js';
import type { Color } from '../geometry.js';
import { getInt, hasFlag, setFlag, touch } from './fields.js';
import type { NodeHandle } from './handle.js';
import { addressOf } from '../core/parking.js';
import { SpatialNode } from './spatial-node.js';

/** How paint mixes with what is behind it: `'add'` and `'screen'` lighten, and `'multiply'` darkens. */
export type BlendMode = 'normal' | 'add' | 'multiply' | 'screen';

const BLEND_MODES: readonly BlendMode[] = ['normal', 'add', 'multiply', 'screen'];
const RGB_BITS = 0x00ffffff;

/** The part of {@link Node} that says how it looks: visibility, colour and opacity. */
export abstract class VisualNode extends SpatialNode {
  /** A hidden node's subtree is neither drawn nor sorted, but it keeps running. */
  get visible(): boolean {
    return !hasFlag(this, HIDDEN);
  }

  set visible(value: boolean) {
    setFlag(this, HIDDEN, !value);
  }

  /** Same as reading {@link visible}. */
  isVisible(): boolean {
    return !hasFlag(this, HIDDEN);
  }

  /** Same as setting {@link visible}. */
  setVisible(value: boolean): void {
    setFlag(this, HIDDEN, !value);
  }

  /** From 0 to 255. Other values are clamped and truncated. */
  get opacity(): number {
    return getInt(this, COLOR) >>> 24;
  }

  set opacity(value: number) {
    writeOpacity(this, value);
  }

  /** Same as reading {@link opacity}. */
  getOpacity(): number {
    return getInt(this, COLOR) >>> 24;
  }

  /** Same as setting {@link opacity}. */
  setOpacity(value: number): void {
    writeOpacity(this, value);
  }

  /** The opacity that is drawn, after the cascade. */
  getDisplayedOpacity(): number {
    return core.displayedColor(addressOf(this)) >>> 24;
  }

  /** The colour that the node's picture is multiplied by. White, at first, leaves it unchanged. */
  getColor(): Color {
    return unpack(getInt(this, COLOR));
  }

  /** See {@link getColor}. Channels are clamped to 0 to 255 and truncated. */
  setColor(r: number, g: number, b: number): void;
  setColor(color: Color): void;
  setColor(r: number | Color, g?: number, b?: number): void {
    if (typeof r === 'object') writeColor(this, r?.r, r?.g, r?.b);
    else if (g === undefined)
      reject(this, 'the colour', 'r, g, b or { r, g, b }, from 0 to 255', r, 'INVALID_NUMBER');
    else writeColor(this, r, g, b);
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
    setFlag(this, CASCADES_OPACITY, value);
  }

  /** Whether the children's colour is multiplied by this node's displayed colour. Off at first. */
  isCascadeColorEnabled(): boolean {
    return hasFlag(this, CASCADES_COLOR);
  }

  /** See {@link isCascadeColorEnabled}. */
  setCascadeColorEnabled(value: boolean): void {
    setFlag(this, CASCADES_COLOR, value);
  }

  /** How what this node paints mixes with what is behind it. Children do not inherit it. */
  get blendMode(): BlendMode {
    return BLEND_MODES[(getInt(this, FLAGS) & BLEND_BITS) >> BLEND_SHIFT]!;
  }

  set blendMode(value: BlendMode) {
    const mode = BLEND_MODES.indexOf(value);
    if (mode < 0) reject(this, 'blendMode', `one of ${BLEND_MODES.join(', ')}`, value);
    const at = touch(this, BLEND_BITS);
    writeInt(at + FLAGS, readInt(at + FLAGS) | (mode << BLEND_SHIFT));
  }
}

function toByte(node: NodeHandle, what: string, value: unknown): number {
  return Math.min(Math.max(finite(node, what, value), 0), 255) | 0;
}

function unpack(color: number): Color {
  return { r: color & 255, g: (color >> 8) & 255, b: (color >> 16) & 255 };
}

function writeOpacity(node: NodeHandle, opacity: number): void {
  writeChannels(node, ~RGB_BITS, toByte(node, 'opacity', opacity) << 24);
}

function writeColor(node: NodeHandle, r: unknown, g: unknown, b: unknown): void {
  writeChannels(
    node,
    RGB_BITS,
    toByte(node, 'red', r) | (toByte(node, 'green', g) << 8) | (toByte(node, 'blue', b) << 16),
  );
}

function writeChannels(node: NodeHandle, mask: number, bits: number): void {
  const at = touch(node, CASCADE_PENDING);
  writeInt(at + COLOR, (readInt(at + COLOR) & ~mask) | bits);
}
