// What grows where: lakes, paths, woods and meadows, all from noise. There is no engine in it.

import { createNoise2D } from 'simplex-noise';
import { createRandom } from '../scenes/random.js';

type Tree = `tree-${'green' | 'gold' | 'rust'}`;
export type Plant = Tree | 'bush' | 'flowers' | 'grass' | 'mushrooms' | 'stone' | 'wren';
export type Patch = 'moss' | 'shore' | 'water' | 'ripple' | 'path';
export type Kind = Plant | Patch;

export interface Feature {
  kind: Kind;
  x: number;
  y: number;
}

type Field = (x: number, y: number) => number;

const MEADOW: Kind[] = ['flowers', 'flowers', 'grass', 'grass', 'grass', 'moss', 'moss'];
const UNDERGROWTH: Kind[] = ['grass', 'grass', 'grass', 'grass', 'bush', 'bush', 'mushrooms', 'stone'];
/** Further than this from 0, a field is too far from its edge to be worth measuring. */
const NEAR_ZERO = 0.2;

export class Terrain {
  private readonly random: () => number;
  /** Below 0 is under water. */
  private readonly height: Field;
  /** Paths run where this is 0. */
  private readonly trail: Field;
  private readonly cover: Field;
  private readonly autumn: Field;

  constructor(seed: number) {
    this.random = createRandom(seed);
    const basins = this.hills(13_000);
    const ponds = this.hills(1300);
    this.height = (x, y) => 0.42 + 0.75 * basins(x, y) + 0.25 * ponds(x, y);
    this.trail = this.hills(2300);
    this.cover = this.hills(800);
    const regions = this.hills(9000);
    const stands = this.hills(700);
    this.autumn = (x, y) => 0.65 * regions(x, y) + 0.35 * stands(x, y);
  }

  /** The one thing that belongs at a spot. Patches move onto a nearby edge, which keeps that edge smooth. */
  featureAt(x: number, y: number): Feature {
    const coast = nearestZero(this.height, x, y);
    if (coast.distance < -6)
      return { kind: coast.distance < -60 && this.random() < 0.05 ? 'ripple' : 'water', x, y };
    if (coast.distance < 68) return { kind: coast.distance < 26 ? 'water' : 'shore', x: coast.x, y: coast.y };

    const path = nearestZero(this.trail, x, y);
    const toPath = Math.abs(path.distance);
    if (toPath < 38) return { kind: 'path', x: path.x, y: path.y };
    return { kind: this.growthAt(x, y, toPath < 70 || coast.distance < 100), x, y };
  }

  private growthAt(x: number, y: number, keepOpen: boolean): Kind {
    const { random } = this;
    if (keepOpen || this.cover(x, y) + 0.3 * random() < -0.05) {
      return random() < 0.008 ? 'wren' : MEADOW[Math.floor(random() * MEADOW.length)];
    }
    if (random() > 0.36) return UNDERGROWTH[Math.floor(random() * UNDERGROWTH.length)];
    const autumn = this.autumn(x, y) + 0.4 * (random() - 0.5);
    if (autumn < 0.02) return 'tree-green';
    return autumn < 0.3 ? 'tree-gold' : 'tree-rust';
  }

  /** Smooth noise from -1 to 1, whose hills are about `size` units across. */
  private hills(size: number): Field {
    const noise = createNoise2D(this.random);
    return (x, y) => noise(x / size, y / size);
  }
}

/** Where a field is 0 near a point, by one step of Newton's method. The distance has the field's sign. */
function nearestZero(field: Field, x: number, y: number): { x: number; y: number; distance: number } {
  const value = field(x, y);
  if (Math.abs(value) > NEAR_ZERO) return { x, y, distance: value * Infinity };
  const dx = field(x + 1, y) - value;
  const dy = field(x, y + 1) - value;
  const slope = Math.hypot(dx, dy);
  const distance = value / slope;
  return { x: x - (distance * dx) / slope, y: y - (distance * dy) / slope, distance };
}
