// What an emitter can be told, by a game or by a file.
import type { Color, Point, Size } from '../geometry.js';
import type { BlendMode } from '../draw/blend.js';
import type { Texture } from './texture.js';

export const LIMIT = 1e6;
export const MAX_LIFETIME = 3600;

/** One value for all particles, or `[min, max]`, between which each particle draws its own. */
export type ParticleRange<T = number> = T | readonly [T, T];

/** A value that a particle keeps, or one that goes evenly from `start` at its birth to `end` at its death. */
export type ParticleCourse<T = number> =
  ParticleRange<T> | { start: ParticleRange<T>; end: ParticleRange<T> };

/** Lengths are in the node's units, times in seconds and angles in degrees. No number may pass ±1,000,000. */
export interface ParticleOptions {
  /** A 32-bit integer. The same seed gives the same particles. Random by default. */
  seed?: number;
  /** Births a second. 0 by default, which leaves only bursts. */
  rate?: number;
  /** How long births at that rate go on after each start. For ever by default. */
  duration?: number;
  /** A particle ends early once this many have been born after it. 1,000,000 by default. */
  maxParticles?: number;
  /** At most 3,600. 1 by default. */
  lifetime?: ParticleRange;
  /** Units a second, at birth. 100 by default, or 0 with an `orbitRadius`. */
  speed?: ParticleRange;
  /** The direction of travel at birth: 0 is right and 90 is up. `[0, 360]` by default. */
  angle?: ParticleRange;
  /** Units a second squared. Y points up. */
  gravity?: Point;
  /** Units a second squared, away from where the particle was emitted. */
  radialAcceleration?: ParticleRange;
  /** Units a second squared, anticlockwise around where the particle was emitted. */
  tangentialAcceleration?: ParticleRange;
  /** How far a particle circles from where it would otherwise be. It starts in the direction of its `angle`. */
  orbitRadius?: ParticleCourse;
  /** Degrees a second, anticlockwise around that circle. */
  orbitSpeed?: ParticleRange;
  /** The box that particles are born in, centred on the emission point. */
  spawnArea?: Size;
  /** A particle's width; its height keeps the picture's shape. The picture's own width by default. */
  size?: ParticleCourse;
  /** Clockwise, at birth. */
  rotation?: ParticleRange;
  /** Whether `rotation` is measured from the particle's `angle`, so that a picture that points right points its way. */
  rotatesWithAngle?: boolean;
  /** Degrees a second, clockwise. */
  spin?: ParticleRange;
  /** Multiplies the picture. White by default. */
  color?: ParticleCourse<Color | string>;
  /** From 0 to 255. 255 by default. */
  opacity?: ParticleCourse;
  /** Whether the node removes itself once it has stopped emitting and its last particle has died. */
  removeWhenDone?: boolean;
}

/** From {@link loadParticles}. Any number of emitters can share one. */
export interface ParticleEffect {
  /** The picture of a particle. */
  readonly texture: Texture;
  /** The file's settings. */
  readonly options: Readonly<ParticleOptions>;
  /** What the emitter's `blendMode` starts as. */
  readonly blendMode: BlendMode;
}
