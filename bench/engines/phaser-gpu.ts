// Phaser's two layers that live on the GPU. Both are for content that is seldom edited, and need WebGL.
//
// A TilemapGPULayer is one quad, whose shader looks up the tile for each pixel. A SpriteGPULayer is a flat list of
// images that is sent once, and drawn whole in every frame.

import type Phaser from 'phaser';
import type { Kit, Setup } from '../page/kit.js';
import startPhaser, { addTileMap, type List } from './phaser.js';

export default async function start(setup: Setup): Promise<Kit<unknown, List, string>> {
  const { scene, canvas, texture, layer, show, scroll, render } = await startPhaser(setup);
  let capacity = 0;
  return {
    canvas,
    texture,
    layer,
    show,
    scroll,
    render,
    reserve: (sprites) => (capacity = sprites),
    add(list, key, x, y) {
      list[0] ??= scene.add.spriteGPULayer(key, capacity);
      return (list[0] as Phaser.GameObjects.SpriteGPULayer).addMember({ x, y: -y });
    },
    move() {
      throw new Error('A SpriteGPULayer is only for scenes that stand still.');
    },
    tileMap: (list, key, tiles) => list.push(...addTileMap(scene, key, tiles, true)),
  };
}
