// A yardstick: Phaser's flat list of images, which cannot turn, scale, nest or have a depth.

import type Phaser from 'phaser';
import { SPRITE_SIZE, VIEW, type Kit, type Setup } from '../page/kit.js';
import startPhaser, { type List } from './phaser.js';

type Bob = Phaser.GameObjects.Bob;

export default async function start(setup: Setup): Promise<Kit<Bob, List, string>> {
  const { scene, canvas, texture, layer, scroll, render } = await startPhaser(setup);
  const corner = { x: -SPRITE_SIZE / 2, y: VIEW.height - SPRITE_SIZE / 2 };
  return {
    canvas,
    texture,
    layer,
    // A Blitter is drawn in the wrong place under a camera that has scrolled, so the camera stays at rest.
    show: (list) => (scene.children.list = list),
    scroll,
    render,
    add(list, key, x, y) {
      list[0] ??= scene.make.blitter({ ...corner, key }, false);
      return (list[0] as Phaser.GameObjects.Blitter).create(x, -y);
    },
    move: (bob, x, y) => bob.setPosition(x, -y),
  };
}
