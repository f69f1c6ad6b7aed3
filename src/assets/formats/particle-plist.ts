// cocos2d's particle effects, as Particle Designer and its like write them. Each value has a variance, by which a
// particle may differ from it either way.
import { show } from '../../checks.js';
import { clamp, type Color } from '../../geometry.js';
import type { BlendMode } from '../../draw/blend.js';
import { LIMIT, MAX_LIFETIME, type ParticleOptions } from '../particle-options.js';
import { Texture } from '../texture.js';
import { decodeBase64, inflate } from './inflate.js';
import { checkLimit, invalidFile } from './limits.js';
import { refuseBinaryPlist, topOf, valueOf } from './plist.js';
import { readFields, readFlag, readName, readNumber, unexpected, type Fields } from './sheet.js';
import { decodeText } from './text.js';
import { parseXml } from './xml.js';

interface ParticleData {
  options: ParticleOptions;
  blendMode: BlendMode;
  /** The image's name, and a copy of the image, compressed and in base64. Either may be empty. */
  image: string;
  embedded: string;
}

type Pair = [number, number];

const MAX_EMBEDDED_BYTES = 16_777_216;
/** cocos2d emits for at least one frame. */
const FRAME = 1 / 60;
/** A duration that is endless, or an end size or radius that is the same as at the start. */
const UNSET = -1;
/** By OpenGL's source and destination factors. On an opaque screen, DST_ALPHA (772) is ONE (1). */
const BLEND_MODES: [RegExp, BlendMode][] = [
  [/^(1|770|772) (1|772)$/, 'add'],
  // These add too, by a share that depends on the particle's own pixels. No blend mode comes nearer.
  [/^(768|769|771) (1|772)$/, 'add'],
  [/^(1|770|772) 771$/, 'normal'],
  [/^774 (0|771)$/, 'multiply'],
  [/^(1 769|775 1)$/, 'screen'],
];

/** Rejects with INVALID_FILE. */
export async function parseParticles(bytes: Uint8Array): Promise<ParticleData> {
  refuseBinaryPlist(bytes);
  const text = decodeText(bytes).trimStart();
  if (!text) invalidFile('it is empty.');
  if (!text.startsWith('<')) invalidFile(`it is not a plist: it starts with ${show(text.slice(0, 20))}.`);
  const file = readFields('the file', valueOf(topOf(await parseXml(text), 'a plist')));
  if (file.maxParticles === undefined)
    invalidFile('it is a plist, but not a particle effect: it has no "maxParticles".');
  const readMotion = [readGravityMode, readRadiusMode][numberIn(file, 'emitterType')];
  if (!readMotion)
    unexpected('"emitterType"', '0, for gravity mode, or 1, for radius mode', file.emitterType);
  return {
    options: { ...readLives(file), ...readMotion(file), ...readLooks(file) },
    blendMode: readBlendMode(file),
    image: readName('"textureFileName"', file.textureFileName ?? '').trim(),
    embedded: readName('"textureImageData"', file.textureImageData ?? '').trim(),
  };
}

/** The image that `embedded` holds. */
export async function unpackImage(embedded: string): Promise<Texture> {
  const out = new Uint8Array(MAX_EMBEDDED_BYTES + 1);
  let size: number;
  try {
    const packed = decodeBase64(embedded);
    size = await inflate(packed, packed[0] === 0x1f ? 'gzip' : 'deflate', out);
  } catch (cause) {
    invalidFile('its "textureImageData" is truncated or damaged.', cause);
  }
  checkLimit('bytes of embedded image', size, MAX_EMBEDDED_BYTES);
  const file = out.subarray(0, size);
  if (!['II', 'MM'].includes(String.fromCharCode(file[0], file[1]))) return Texture.$decode(new Blob([file]));
  const { decodeTiff } = await import('./tiff.js');
  return Texture.from(decodeTiff(file));
}

function readLives(file: Fields): ParticleOptions {
  const count = numberIn(file, 'maxParticles', 1, LIMIT);
  const life = numberIn(file, 'particleLifespan', 0, MAX_LIFETIME);
  const [least, longest] = rangeIn(file, 'particleLifespan');
  if (longest <= 0 || longest > MAX_LIFETIME)
    unexpected('"particleLifespan" with its variance', `above 0 and at most ${MAX_LIFETIME}`, longest);
  const shortest = Math.max(least, 0);
  const mean = (shortest + longest) / 2;
  // Particles that draw a negative life are never seen.
  const seen = least < 0 ? longest / (longest - least) : 1;
  const given = numberIn(file, 'duration', UNSET);
  const duration = given < 0 ? Infinity : Math.max(given, FRAME);
  // cocos2d emits `count` in each lifespan, but only while fewer than that are alive.
  const rate = Math.min((seen * count) / Math.max(life, Math.min(duration, mean * seen)), LIMIT);

  const [start, startVariance] = [numberIn(file, 'rotationStart'), numberIn(file, 'rotationStartVariance')];
  const rotatesWithAngle =
    readFlag('"rotationIsDir"', file.rotationIsDir) && numberIn(file, 'emitterType') === 0;
  const turn = numberIn(file, 'rotationEnd') - start;
  const turnVariance = Math.hypot(startVariance, numberIn(file, 'rotationEndVariance'));
  return {
    rate,
    duration,
    maxParticles: Math.min(Math.ceil(rate * longest) + 1, LIMIT),
    lifetime: [shortest, longest],
    rotation: rotatesWithAngle ? 0 : rangeIn(file, 'rotationStart'),
    rotatesWithAngle,
    spin: clampPair([(turn - turnVariance) / mean, (turn + turnVariance) / mean], -LIMIT, LIMIT),
  };
}

/** cocos2d puts a particle on the side opposite its angle, and gives it no other motion. */
function readRadiusMode(file: Fields): ParticleOptions {
  const sign = numberIn(file, 'yCoordFlipped') < 0 ? -1 : 1;
  const mirrored = (key: string, turn: number): Pair =>
    clampPair(rangeIn(file, key).map((degrees) => degrees * sign + turn) as Pair, -LIMIT, LIMIT);
  const start = rangeIn(file, 'maxRadius');
  return {
    angle: mirrored('angle', 180),
    orbitRadius: { start, end: numberIn(file, 'minRadius') === UNSET ? start : rangeIn(file, 'minRadius') },
    orbitSpeed: mirrored('rotatePerSecond', 0),
  };
}

function readGravityMode(file: Fields): ParticleOptions {
  // cocos2d-x multiplies both coordinates of each step by this.
  const sign = numberIn(file, 'yCoordFlipped') < 0 ? -1 : 1;
  // Adding 0 turns -0 into 0.
  const flipped = (key: string, varianceKey?: string): Pair =>
    rangeIn(file, key, varianceKey).map((value) => value * sign + 0) as Pair;
  const extent = (axis: string): number =>
    Math.min(2 * Math.abs(numberIn(file, `sourcePositionVariance${axis}`)), LIMIT);
  return {
    speed: flipped('speed'),
    radialAcceleration: flipped('radialAcceleration', 'radialAccelVariance'),
    tangentialAcceleration: flipped('tangentialAcceleration', 'tangentialAccelVariance'),
    angle: rangeIn(file, 'angle'),
    gravity: { x: numberIn(file, 'gravityx') * sign, y: numberIn(file, 'gravityy') * sign },
    spawnArea: { width: extent('x'), height: extent('y') },
  };
}

function readLooks(file: Fields): ParticleOptions {
  const size = (when: string): Pair => clampPair(rangeIn(file, `${when}ParticleSize`), 0, LIMIT);
  const channel = (when: string, name: string): Pair => {
    const [least, most] = clampPair(
      rangeIn(file, `${when}Color${name}`, `${when}ColorVariance${name}`),
      0,
      1,
    );
    return [least * 255, most * 255];
  };
  const color = (when: string): [Color, Color] => {
    const [r, g, b] = ['Red', 'Green', 'Blue'].map((name) => channel(when, name));
    return [
      { r: r[0], g: g[0], b: b[0] },
      { r: r[1], g: g[1], b: b[1] },
    ];
  };
  const keepsSize = numberIn(file, 'finishParticleSize') === UNSET;
  return {
    size: { start: size('start'), end: size(keepsSize ? 'start' : 'finish') },
    color: { start: color('start'), end: color('finish') },
    opacity: { start: channel('start', 'Alpha'), end: channel('finish', 'Alpha') },
  };
}

function readBlendMode(file: Fields): BlendMode {
  const factors = `${numberIn(file, 'blendFuncSource')} ${numberIn(file, 'blendFuncDestination')}`;
  return (
    BLEND_MODES.find(([pattern]) => pattern.test(factors))?.[1] ??
    invalidFile(
      `its "blendFuncSource" and "blendFuncDestination" (${factors}) cannot be played. ` +
        'Use 770 771 for normal blending, or 770 1 for additive.',
    )
  );
}

/** 0 if it is missing, as in cocos2d. */
function numberIn(file: Fields, key: string, least = -LIMIT, most = LIMIT): number {
  const value = readNumber(`"${key}"`, file[key] ?? 0);
  return value >= least && value <= most ? value : unexpected(`"${key}"`, `from ${least} to ${most}`, value);
}

function rangeIn(file: Fields, key: string, varianceKey = `${key}Variance`): Pair {
  const [value, variance] = [numberIn(file, key), Math.abs(numberIn(file, varianceKey))];
  return clampPair([value - variance, value + variance], -LIMIT, LIMIT);
}

function clampPair(pair: Pair, least: number, most: number): Pair {
  return pair.map((value) => clamp(value, least, most)) as Pair;
}
