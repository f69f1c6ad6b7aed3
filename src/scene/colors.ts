// Colours as a node's slot holds them: a byte for each channel, with red in the low one.
import * as layout from '../../assembly/layout.js';
import { finite, reject, type Subject } from '../checks.js';
import { core, readInt, writeFloat, writeInt } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { RGB } from '../draw/placement.js';
import type { Color } from '../geometry.js';
import { noteLook } from './belongings.js';
import { touchLook, writeFlag } from './fields.js';
import type { NodeHandle } from './handle.js';

/** It has an alpha only if the colour states one. */
type Channels = Color & { a?: number };

const MOST_PARSED = 1024;
/** Four or eight hex digits, a slash, or a fourth argument. */
const STATES_ALPHA = /^#(.{4}){1,2}$|\/|(,.*){3}/;

/** Parsing makes garbage, and games set the same few colours in every frame. */
const parsed = new Map<string, Channels>();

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

/** The channels are not yet checked. */
export function channelsOf(subject: Subject, color: ColorValue): Channels {
  if (typeof color === 'string') return parsed.get(color) ?? parse(subject, color);
  if (typeof color === 'object' && color) return color;
  reject(subject, 'the colour', 'a CSS colour, or r, g and b from 0 to 255', color, 'INVALID_NUMBER');
}

export function packColor(subject: Subject, color: ColorValue): number {
  const { r, g, b } = channelsOf(subject, color);
  return packChannels(subject, r, g, b);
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
  noteLook(node);
}

function checkedUpTo(subject: Subject, what: string, value: unknown, most: number): number {
  return Math.min(Math.max(finite(subject, what, value), 0), most);
}

function parse(subject: Subject, css: string): Channels {
  const rgba =
    new Pigment(subject, 'the colour', css).rgba ??
    reject(subject, 'the colour', 'hex, rgb() or { r, g, b } where other CSS cannot be parsed', css);
  const color: Channels = { r: rgba[0]!, g: rgba[1]!, b: rgba[2]! };
  if (rgba[3]! < 255 || STATES_ALPHA.test(css)) color.a = rgba[3]!;
  if (parsed.size === MOST_PARSED) parsed.clear();
  parsed.set(css, color);
  return color;
}
