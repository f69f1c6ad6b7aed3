// The few things that a scene asks of an engine. Each scene is written once against this, so that every engine
// gets the same work, and each file in bench/engines/ answers it with that engine's public API.

import type { GlyphSheet } from './glyph-sheet.js';
import type { Outfitter } from './outfitter.js';

/** The size of every scene's canvas, in CSS pixels. */
export const VIEW = { width: 1280, height: 720 } as const;
/** The side of the square image that most sprites show, in pixels. */
export const SPRITE_SIZE = 32;
/** Time is simulated, so frame N is the same picture in every engine however long it took. */
export const FRAME_SECONDS = 1 / 60;
export const RADIANS_A_DEGREE = Math.PI / 180;
export const LABEL = { fontFamily: 'sans-serif', fontSize: 18, color: '#ffffff' } as const;

export const OUTLINE = { width: 2, color: '#ffe066' } as const;

/** A sprite eases from where it is to (x, y) in `seconds`, then back, for ever. */
export interface Trip {
  x: number;
  y: number;
  seconds: number;
}

/** Particles leave a point in all directions, and fall, turn, shrink and fade. Units are pixels and seconds. */
export interface Fountain {
  x: number;
  y: number;
  lifeSeconds: number;
  bornInAFrame: number;
  capacity: number;
  speed: { min: number; max: number };
  gravity: number;
  /** In degrees a second. */
  spin: number;
  size: { start: number; end: number };
}

/** Each layer is rows of cells, from the top: 0 for none, else a tile of the sheet from 1. */
export interface Tiles {
  tileSize: number;
  layers: Uint8Array[][];
}

/** Sprites that collide as equal circles. `x` and `y` always hold their positions. */
export interface Discs<Sprite = unknown> {
  sprites: Sprite[];
  radius: number;
  x: Float64Array;
  y: Float64Array;
}

export interface Battle<Sprite = unknown> {
  world: { width: number; height: number };
  bullets: Discs<Sprite>;
  enemies: Discs<Sprite>;
  onHit(bullet: Sprite, enemy: Sprite): void;
}

/** A Spine skeleton's files. */
export interface SkeletonFiles {
  json: string;
  atlas: string;
  page: ImageBitmap;
}

/** Adds a skeleton, and returns spine-core's state for it. */
export type AddSkeleton = (
  x: number,
  y: number,
) => { setAnimation(track: number, name: string, loops: boolean): { trackTime: number } };

/**
 * Positions are centres with y up, and angles are clockwise degrees. A layer is one screen of a game, and is off
 * stage until it is shown. An engine needs only the optional members that its scenes in driver/plan.js use.
 */
export interface Kit<Sprite = unknown, Layer = unknown, Texture = unknown> {
  canvas: HTMLCanvasElement;
  texture(image: ImageBitmap): Texture;
  layer(): Layer;
  /** Shows a layer in place of the one on show, which is forgotten. */
  show(layer: Layer): void;
  /** Moves the origin of the layer on show to (x, y) in the view, and scales it about there. */
  scroll(layer: Layer, x: number, y: number, zoom: number): void;
  add(layer: Layer, texture: Texture, x: number, y: number): Sprite;
  move(sprite: Sprite, x: number, y: number): void;
  /** Runs one pass of the engine's own loop. */
  render(): void;

  remove?(layer: Layer, sprite: Sprite): void;
  turn?(sprite: Sprite, degrees: number): void;
  scale?(sprite: Sprite, scale: number): void;
  /** From 0 to 1. */
  fade?(sprite: Sprite, opacity: number): void;
  /** Makes a sprite add its light to what is below. */
  glow?(sprite: Sprite): void;
  multiply?(sprite: Sprite): void;
  /** Gives a sprite the engine's own outline filter, in the style of OUTLINE. */
  outline?(sprite: Sprite): void;
  /** Blurs all of a layer in every frame, by a standard deviation. */
  blur?(layer: Layer, deviation: number): void;
  /** Scales a sprite's width alone. */
  stretch?(sprite: Sprite, scaleX: number): void;
  setDepth?(sprite: Sprite, depth: number): void;
  /** Adds one part of a hierarchy, at (x, y) from its parent's centre, or in the layer if it has no parent. */
  joint?(layer: Layer, texture: Texture, part: Joint<Sprite>): Sprite;
  /** Adds a line of text in the style of LABEL. */
  label?(layer: Layer, text: string, x: number, y: number): Sprite;
  setText?(label: Sprite, text: string): void;
  /** Returns what adds a line of text in a bitmap font to the layer, centred on its position. */
  bitmapFont?(layer: Layer, sheet: GlyphSheet): (text: string) => Sprite;
  /** Dresses a crowd with the engine's own widgets and labels. Without this, a scene uses images and bitmap fonts. */
  outfitter?(layer: Layer): Outfitter<Sprite, Texture>;
  /** Hides the layer, and returns what calls `onHit` for each bullet and enemy that overlap. */
  hitFinder?(layer: Layer, battle: Battle<Sprite>): () => void;
  tween?(sprite: Sprite, trip: Trip): void;
  /** Adds an emitter. Its `count` is how many particles are alive. */
  fountain?(layer: Layer, texture: Texture, options: Fountain): { node: Sprite; count(): number };
  /** Adds a map whose top left corner is at the layer's origin. */
  tileMap?(layer: Layer, sheet: Texture, tiles: Tiles): void;
  /** The engine plays them as it renders. */
  skeletons?(layer: Layer, files: SkeletonFiles): Promise<AddSkeleton>;
  /** Shows a layer, and keeps the one on show for `pop`. */
  push?(layer: Layer): void;
  pop?(): void;
  getX?(sprite: Sprite): number;

  setVisible?(sprite: Sprite, visible: boolean): void;
  /** True if the engine skips what is out of view without being asked. */
  cullsItself?: boolean;
  /** Returns what a game calls before each render to cull with the engine's own tools. */
  culler?(layer: Layer, sprites: Sprite[]): () => void;
  reserve?(sprites: number): void;
  /** The size of the engine's WebAssembly memory. */
  wasmBytes?(): number;
  /** How many sprites the engine's own compositor drew in the last frame. */
  batched?(): number;
}

export interface Joint<Sprite> {
  parent: Sprite | undefined;
  x: number;
  y: number;
  hasChildren: boolean;
}

export interface Setup {
  webgl: boolean;
  /** True if drawing calls will be stubbed, so that an engine must not fill pixels itself. */
  stubbed: boolean;
  pixelRatio: number;
}

/** What a file in bench/engines/ exports by default. What it allocates is not charged to the sprites. */
export type Engine = (setup: Setup) => Kit | Promise<Kit>;

/** A game's own work for one frame, before the render. A scene that has phases returns the name of this one. */
export type Step = () => string | void;

/** What a file in bench/scenes/ exports by default. It builds the scene with the options in driver/plan.js. */
export type Scene = (kit: Kit, options: object) => Step | Promise<Step>;
