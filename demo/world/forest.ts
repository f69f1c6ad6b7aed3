import { Node, reserveNodes, Sprite } from 'zelkova2d';
import { createRandom } from '../scenes/random.js';
import type { Art } from './art.js';
import { Terrain, type Kind } from './terrain.js';

/** The forest is a shaken grid with this many sprites along each side. */
export const ROWS = 1000;
const SPACING = 32;
/** The length of the forest's side, in stage units. Its bottom left is the origin. */
export const SIDE = ROWS * SPACING;
const SEED = 7;

/** A million ordinary sprites, in a layer for each kind of ground and one for all that stands on it. */
export class Forest extends Node {
  private readonly patchLayers = new Map<Kind, Node>();
  private readonly plants = new Node();
  private readonly terrain = new Terrain(SEED);
  private readonly random = createRandom(SEED + 1);

  constructor(private readonly art: Art) {
    super();
    reserveNodes(ROWS * ROWS);
    this.name = 'forest';
    for (const kind of ['moss', 'path', 'shore', 'water', 'ripple'] as const) {
      const layer = this.addChild(new Node());
      layer.name = kind;
      this.patchLayers.set(kind, layer);
    }
    this.plants.name = 'plants';
    this.plants.ySort = true;
    this.addChild(this.plants);
  }

  /** Adds one row of sprites, and returns their kinds from left to right. */
  plantRow(row: number): Kind[] {
    return Array.from({ length: ROWS }, (_, column) => {
      const { kind, x, y } = this.terrain.featureAt(this.shake(column), this.shake(row));
      const sprite = new Sprite(this.art[kind]);
      sprite.setPosition(x, y);
      const patchLayer = this.patchLayers.get(kind);
      if (!patchLayer) sprite.setScale(0.8 + 0.4 * this.random());
      (patchLayer ?? this.plants).addChild(sprite);
      return kind;
    });
  }

  private shake(cell: number): number {
    return (cell + 0.1 + 0.8 * this.random()) * SPACING;
  }
}
