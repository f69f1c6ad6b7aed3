import { Node, type Point } from 'zelkova2d';
import type { Art, ArtName } from '../art.js';
import { Dice } from '../../scenes/dice.js';
import { firefly } from './effects.js';

/** How far from the middle of the grove the wren may fly. */
export const GROVE_RADIUS = 1200;
/** The wood goes on past that, so that the camera never sees its edge. */
const WOOD_RADIUS = 2500;
const CLEARING = 540;
/** It is the same grove on every screen and in every game. */
const LAYOUT_SEED = 3;

const LITTER: ArtName[] = ['leaf-gold', 'leaf-rust', 'leaf-lime'];
const UNDERGROWTH: ArtName[] = ['flowers', 'flowers', 'flowers', 'mushrooms', 'bush', 'bush', 'stone'];
const TREES: ArtName[] = ['tree-green', 'tree-green', 'tree-gold', 'tree-rust'];

/** The scenery, in three layers, with a clearing at the origin. */
export class Grove extends Node {
  /** Whatever stands on the ground. Lower on the screen is nearer, so it draws in front. */
  readonly standing = new Node();
  /** Shots and lights, above the treetops. */
  readonly air = new Node();
  readonly trees: Point[] = [];

  private readonly ground = new Node();
  private readonly dice = new Dice(LAYOUT_SEED);

  constructor(private readonly art: Art) {
    super();
    this.ground.name = 'ground';
    this.standing.name = 'standing';
    this.air.name = 'air';
    this.standing.ySort = true;
    for (const layer of [this.ground, this.standing, this.air]) this.addChild(layer);

    for (const spot of this.spots(560)) this.plant(this.ground, ['moss'], spot);
    for (const spot of this.spots(250)) this.dropLeaf(spot);
    for (const spot of this.spots(210)) this.plant(this.standing, ['grass'], spot);
    for (const spot of this.spots(260, CLEARING)) this.plant(this.standing, UNDERGROWTH, spot);
    for (const spot of this.spots(460, CLEARING)) this.plantTree(spot);
    for (const spot of this.spots(400, GROVE_RADIUS + 200)) this.plantTree(spot);
    for (const spot of this.spots(360)) this.releaseFirefly(spot);
  }

  /** Grid points, each moved by a random amount: irregular, but with no clumps or gaps. */
  private *spots(spacing: number, keepClear = 0): Generator<Point> {
    const shake = (): number => this.dice.between(-0.38, 0.38) * spacing;
    for (let row = -WOOD_RADIUS; row < WOOD_RADIUS; row += spacing) {
      for (let column = -WOOD_RADIUS; column < WOOD_RADIUS; column += spacing) {
        const spot = { x: column + shake(), y: row + shake() };
        const distance = Math.hypot(spot.x, spot.y);
        if (distance >= keepClear && distance < WOOD_RADIUS) yield spot;
      }
    }
  }

  private plant(layer: Node, kinds: ArtName[], spot: Point, scale = 1): Node {
    const { art, dice } = this;
    const kind = dice.pick(kinds);
    const sprite = layer.addChild(art.sprite(kind));
    sprite.name = kind;
    // The anchor is what ySort compares, so it goes where the plant meets the ground.
    sprite.setAnchorPoint(0.5, 0.1);
    sprite.setPosition(spot);
    sprite.setScale(scale * dice.between(0.8, 1.1));
    return sprite;
  }

  private plantTree(spot: Point): void {
    this.plant(this.standing, TREES, spot);
    this.trees.push(spot);
  }

  private dropLeaf(spot: Point): void {
    const leaf = this.plant(this.ground, LITTER, spot, 0.5);
    leaf.rotation = this.dice.between(0, 360);
    leaf.opacity = 130;
  }

  private releaseFirefly(spot: Point): void {
    this.air.addChild(firefly(this.art, this.dice)).setPosition(spot);
  }
}
