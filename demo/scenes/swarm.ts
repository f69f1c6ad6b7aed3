// A swarm of moving sprites.

import { Sprite, type Node, type Size, type Texture } from 'zelkova2d';
import { SwarmMotion, type SwarmOptions } from './swarm-motion.js';

export interface Swarm {
  /** How many sprites there are now. */
  readonly count: number;
  /** Adds sprites, or removes the newest, until there are `count`. */
  setCount(count: number): void;
  /** Stretches the swarm over an area of another size. */
  setArea(size: Size): void;
  /** Moves every sprite by `dt` seconds. Allocates nothing. */
  step(dt: number): void;
}

/** Adds bouncing sprites to `parent`. Given several textures, the sprites take them in turn. */
export function createSwarm(
  parent: Node,
  textures: Texture | readonly Texture[],
  options: SwarmOptions,
): Swarm {
  const textureCycle = [textures].flat();
  const motion = new SwarmMotion(options);
  const sprites: Sprite[] = [];

  function placeSprites(): void {
    const { x, y } = motion;
    for (let i = 0; i < sprites.length; i++) sprites[i]!.setPosition(x[i]!, y[i]!);
  }

  function setCount(count: number): void {
    motion.setCount(count);
    for (const surplus of sprites.splice(count)) surplus.removeFromParent();
    while (sprites.length < count) {
      const sprite = new Sprite(textureCycle[sprites.length % textureCycle.length]);
      parent.addChild(sprite);
      sprites.push(sprite);
    }
    placeSprites();
  }

  function setArea({ width, height }: Size): void {
    motion.setArea(width, height);
    placeSprites();
  }

  function step(dt: number): void {
    motion.step(dt);
    placeSprites();
  }

  setCount(options.count);
  return {
    get count() {
      return sprites.length;
    },
    setCount,
    setArea,
    step,
  };
}
