// A large world of still sprites under one scrolling layer, shared by the demo and the benchmark.

import { Node, reserveNodes, Sprite, type Texture } from 'zelkova2d';
import { WorldLayout, type WorldOptions } from './world-layout.js';

export interface World {
  /** The parent of every sprite, with the middle of the world at its origin. Move it to steer by hand. */
  readonly layer: Node;
  /** The length of the world's side, in pixels. */
  readonly side: number;
  /** Scrolls the layer along a circular tour by `dt` seconds. */
  step(dt: number): void;
}

/** Adds a world to `parent`, on `layer`. Given several textures, the sprites take them in turn. */
export function createWorld(
  parent: Node,
  textures: Texture | readonly Texture[],
  options: WorldOptions,
  layer: Node = new Node(),
): World {
  const textureCycle = [textures].flat();
  const layout = new WorldLayout(options);
  reserveNodes(options.count + 1);

  parent.addChild(layer);
  layout.forEachPlace((x, y, index) => {
    const sprite = new Sprite(textureCycle[index % textureCycle.length]);
    sprite.setPosition(x, y);
    layer.addChild(sprite);
  });

  function step(dt: number): void {
    layout.step(dt);
    layer.setPosition(layout.layerX, layout.layerY);
  }

  step(0);
  return { layer, side: layout.side, step };
}
