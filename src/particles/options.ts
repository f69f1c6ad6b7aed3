// Checks an emitter's options, and writes them into its block.
import * as block from '../../assembly/raster/particle-layout.js';
import { LIMIT, MAX_LIFETIME, type ParticleOptions } from '../assets/particle-options.js';
import type { Picture } from '../draw/picture.js';
import { isInt32, object, reject, type Subject } from '../checks.js';
import type { Color } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { packColor, unpack } from '../scene/colors.js';

const WHITE: Color = { r: 255, g: 255, b: 255 };
const SUBJECT = 'new ParticleSystem';
const OPTION_KEYS: (keyof ParticleOptions)[] = [
  'seed',
  'rate',
  'duration',
  'maxParticles',
  'lifetime',
  'speed',
  'angle',
  'gravity',
  'radialAcceleration',
  'tangentialAcceleration',
  'orbitRadius',
  'orbitSpeed',
  'spawnArea',
  'size',
  'rotation',
  'rotatesWithAngle',
  'spin',
  'color',
  'opacity',
  'removeWhenDone',
];

/** Checked options. */
export interface Settings {
  /** The start of the emitter's block, up to its ring. */
  readonly header: Int32Array;
  readonly rate: number;
  readonly duration: number;
  readonly maxParticles: number;
  readonly longestLife: number;
  readonly removeWhenDone: boolean;
  /** Whether a particle looks different from one moment to the next. */
  readonly animated: boolean;
  /** Whether particles have one colour (0), or colours along a line (1) or over a surface (2). */
  readonly colorDimensions: number;
}

export function within(subject: Subject, what: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  reject(subject, what, `a number from ${min} to ${max}`, value, 'INVALID_NUMBER');
}

export function settingsOf(picture: Picture, options: ParticleOptions): Settings {
  const {
    seed = (Math.random() * 2 ** 32) | 0,
    rate = 0,
    duration = Infinity,
    maxParticles = LIMIT,
    gravity = { x: 0, y: 0 },
    spawnArea = { width: 0, height: 0 },
    color = WHITE,
  } = checkKeys(SUBJECT, 'the options', options, OPTION_KEYS);
  if (!isInt32(seed) && !(typeof seed === 'number' && seed >>> 0 === seed))
    reject(SUBJECT, 'seed', 'a 32-bit integer', seed, 'INVALID_NUMBER');
  if (!isInt32(maxParticles) || maxParticles < 1 || maxParticles > LIMIT)
    reject(SUBJECT, 'maxParticles', `a whole number from 1 to ${LIMIT}`, maxParticles, 'INVALID_NUMBER');
  object(SUBJECT, 'gravity', gravity);
  object(SUBJECT, 'spawnArea', spawnArea);

  const lifetime = rangeOf('lifetime', options.lifetime ?? 1, between(0, MAX_LIFETIME));
  const speed = rangeOf('speed', options.speed ?? (options.orbitRadius === undefined ? 100 : 0), signed);
  const spin = rangeOf('spin', options.spin ?? 0, turns);
  const pull = [signed('gravity.x', gravity.x), signed('gravity.y', gravity.y)];
  const radial = rangeOf('radialAcceleration', options.radialAcceleration ?? 0, signed);
  const tangential = rangeOf('tangentialAcceleration', options.tangentialAcceleration ?? 0, signed);
  const orbitRadius = courseOf('orbitRadius', options.orbitRadius ?? 0, signed);
  const orbitSpeed = rangeOf('orbitSpeed', options.orbitSpeed ?? 0, turns);
  const size = courseOf(
    'size',
    options.size ?? picture.frame?.width ?? picture.width / picture.density,
    length,
  );
  const opacity = courseOf('opacity', options.opacity ?? 255, byte);
  const channels = (['r', 'g', 'b'] as const).map((key) => courseOf('color', color, channel(key)));

  const floats = new Float32Array(block.RING / 4);
  floats.set(lifetime, block.LIFETIME / 4);
  floats.set(speed, block.SPEED / 4);
  floats.set(rangeOf('angle', options.angle ?? [0, 360], turns), block.ANGLE / 4);
  floats.set(centred(length('spawnArea.width', spawnArea.width)), block.SPAWN_X / 4);
  floats.set(centred(length('spawnArea.height', spawnArea.height)), block.SPAWN_Y / 4);
  floats.set(rangeOf('rotation', options.rotation ?? 0, turns), block.ROTATION / 4);
  floats.set(spin, block.SPIN / 4);
  floats.set(radial, block.RADIAL / 4);
  floats.set(tangential, block.TANGENTIAL / 4);
  floats.set(orbitRadius, block.ORBIT_RADIUS / 4);
  floats.set(orbitSpeed, block.ORBIT_SPEED / 4);
  floats[block.FACING / 4] = options.rotatesWithAngle ? 1 : 0;
  floats.set(size, block.SIZE / 4);
  floats.set(channels.flat(), block.CHANNELS / 4);
  floats.set(opacity, block.OPACITY / 4);
  floats.set(pull, block.GRAVITY_X / 4);
  floats.set(quadOf(picture), block.QUAD_LEFT / 4);
  const header = new Int32Array(floats.buffer);
  header[block.SEED / 4] = seed;

  return {
    header,
    rate: within(SUBJECT, 'rate', rate, 0, LIMIT),
    duration: duration === Infinity ? duration : length('duration', duration),
    maxParticles,
    longestLife: Math.max(...lifetime),
    removeWhenDone: Boolean(options.removeWhenDone),
    animated:
      [...speed, ...spin, ...pull, ...radial, ...tangential, ...orbitSpeed].some(Boolean) ||
      [size, opacity, orbitRadius, ...channels].some(changesWithAge),
    colorDimensions: Number(channels.some(changesWithAge)) + Number(channels.some(differsByParticle)),
  };
}

type Reader = (what: string, value: unknown) => number;

function between(min: number, max: number): Reader {
  return (what, value) => within(SUBJECT, what, value, min, max);
}

const signed = /* @__PURE__ */ between(-1e6, LIMIT);
const length = /* @__PURE__ */ between(0, LIMIT);
const byte = /* @__PURE__ */ between(0, 255);
const turns: Reader = (what, degrees) => signed(what, degrees) / 360;

function channel(key: keyof Color): Reader {
  return (what, color) => {
    if (typeof color === 'string') return unpack(packColor(SUBJECT, color))[key];
    if (typeof color !== 'object' || color === null)
      reject(SUBJECT, what, 'a CSS colour or { r, g, b }', color);
    return byte(`${what}.${key}`, (color as Color)[key]);
  };
}

function rangeOf(what: string, value: unknown, read: Reader): number[] {
  if (!Array.isArray(value)) return [read(what, value), read(what, value)];
  if (value.length !== 2) reject(SUBJECT, `the length of ${what}`, '2, as in [min, max]', value.length);
  return [read(`${what}[0]`, value[0]), read(`${what}[1]`, value[1])];
}

function courseOf(what: string, value: unknown, read: Reader): number[] {
  const { start, end } = (value ?? {}) as { start?: unknown; end?: unknown };
  return start === undefined && end === undefined
    ? [...rangeOf(what, value, read), ...rangeOf(what, value, read)]
    : [...rangeOf(`${what}.start`, start, read), ...rangeOf(`${what}.end`, end, read)];
}

function changesWithAge(course: number[]): boolean {
  return course[0] !== course[2] || course[1] !== course[3];
}

function differsByParticle(course: number[]): boolean {
  return course[0] !== course[1] || course[2] !== course[3];
}

function centred(extent: number): number[] {
  return [-extent / 2, extent / 2];
}

function quadOf(picture: Picture): number[] {
  const { width, height } = picture.frame ?? picture;
  const aspect = width ? height / width : 0;
  const pivot = picture.frame?.pivot ?? { x: 0.5, y: 0.5 };
  const trim = picture.trim ?? { x: 0, y: 0, width: 1, height: 1 };
  return [trim.x - pivot.x, (1 - trim.y - pivot.y) * aspect, trim.width, trim.height * aspect];
}
