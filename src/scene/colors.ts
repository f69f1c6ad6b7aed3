// Colours as a node's slot holds them: a byte for each channel, with red in the low one.
import * as layout from '../../assembly/layout.js';
import { finite, reject, type Subject } from '../checks.js';
import { core, readInt, writeFloat, writeInt } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import { Pigment } from '../draw/pigment.js';
import { RGB } from '../draw/placement.js';
import type { Color } from '../geometry.js';
import { getInt, touchLook, writeFlag } from './fields.js';
import type { NodeHandle } from './handle.js';

const MOST_PARSED = 1024;

/** Parsing makes garbage, and games set the same few colours in every frame. */
const parsed = new Map<string, number>();

/** What was last written to each node's `color`. */
const assigned = /* @__PURE__ */ new WeakMap<NodeHandle, Color | string>();

export function unpack(color: number): Color {
  return { r: color & 255, g: (color >> 8) & 255, b: (color >> 16) & 255 };
}

export function packChannels(subject: Subject, r: unknown, g: unknown, b: unknown): number {
  return (
    checkedUpTo(subject, 'red', r, 255) |
    (checkedUpTo(subject, 'green', g, 255) << 8) |
    (checkedUpTo(subject, 'blue', b, 255) << 16)
  );
}

export function packColor(subject: Subject, color: Color | string): number {
  if (typeof color === 'object') return packChannels(subject, color?.r, color?.g, color?.b);
  if (typeof color !== 'string')
    reject(subject, 'the colour', 'a CSS colour, or r, g and b from 0 to 255', color, 'INVALID_NUMBER');
  return parsed.get(color) ?? parse(subject, color);
}

export function assignColor(node: NodeHandle, color: Color | string): void {
  writeColor(node, packColor(node, color));
  assigned.set(node, color);
}

/** Games compare colours, as in `a.color === b.color`, so one that still holds comes back as it was given. */
export function assignedColor(node: NodeHandle): Color | string {
  const rgb = getInt(node, layout.COLOR) & RGB;
  const given = assigned.get(node);
  return given && packColor(node, given) === rgb ? given : unpack(rgb);
}

export function writeColor(node: NodeHandle, rgb: number): void {
  const at = touchLook(node, layout.CASCADE_PENDING) + layout.COLOR;
  writeInt(at, (readInt(at) & ~RGB) | rgb);
}

export function writeOpacity(node: NodeHandle, value: number, keepsFraction: boolean): void {
  const opacity = checkedUpTo(node, 'opacity', value, 255);
  const at = touchLook(node, layout.CASCADE_PENDING);
  writeInt(at + layout.COLOR, (readInt(at + layout.COLOR) & RGB) | (opacity << 24));
  writeFloat(at + layout.OPACITY_FRACTION, keepsFraction ? opacity - (opacity | 0) : 0);
}

export function writeFlash(node: NodeHandle, rgb: number, value: number): void {
  const amount = checkedUpTo(node, 'the flash amount', value, 1);
  const byte = Math.round(amount * 255);
  writeFloat(core.ensureExtras(addressOf(node)) + layout.FLASH_AMOUNT, amount);
  const at = touchLook(node);
  writeInt(at + layout.FLASH, (rgb & RGB) | (byte << 24));
  writeFlag(at, layout.FLASHES, byte > 0);
}

function checkedUpTo(subject: Subject, what: string, value: unknown, most: number): number {
  return Math.min(Math.max(finite(subject, what, value), 0), most);
}

function parse(subject: Subject, css: string): number {
  const rgba =
    new Pigment(subject, 'the colour', css).rgba ??
    reject(subject, 'the colour', 'hex, rgb() or { r, g, b } where other CSS cannot be parsed', css);
  const rgb = packChannels(subject, rgba[0], rgba[1], rgba[2]);
  if (parsed.size === MOST_PARSED) parsed.clear();
  parsed.set(css, rgb);
  return rgb;
}
