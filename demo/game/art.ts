// Every picture in the game, by name. No other file knows where pictures come from.

import { Sprite, Texture } from 'zelkova2d';

const FILES = {
  beetle: new URL('../art/beetle.png', import.meta.url),
  bush: new URL('../art/bush.png', import.meta.url),
  flowers: new URL('../art/flowers.png', import.meta.url),
  glow: new URL('../art/glow.png', import.meta.url),
  grass: new URL('../art/grass.png', import.meta.url),
  moss: new URL('../art/moss.png', import.meta.url),
  mushrooms: new URL('../art/mushrooms.png', import.meta.url),
  seed: new URL('../art/seed.png', import.meta.url),
  shadow: new URL('../art/shadow.png', import.meta.url),
  stag: new URL('../art/stag.png', import.meta.url),
  stone: new URL('../art/stone.png', import.meta.url),
  wing: new URL('../art/wing.png', import.meta.url),
  wren: new URL('../art/wren.png', import.meta.url),
  treeGold: new URL('../art/tree-gold.png', import.meta.url),
  treeGreen: new URL('../art/tree-green.png', import.meta.url),
  treeRust: new URL('../art/tree-rust.png', import.meta.url),
  leafGold: new URL('../art/leaf-gold@2x.png', import.meta.url),
  leafLime: new URL('../art/leaf-lime@2x.png', import.meta.url),
  leafRust: new URL('../art/leaf-rust@2x.png', import.meta.url),
};

export type ArtName = keyof typeof FILES;

export interface Art {
  /** Makes a new sprite. One pixel of the picture is one stage unit. */
  sprite(name: ArtName): Sprite;
}

export async function loadArt(): Promise<Art> {
  const loading = Object.entries(FILES).map(async ([name, url]) => [name, await Texture.load(url)] as const);
  const textures = new Map(await Promise.all(loading));
  return { sprite: (name) => new Sprite(textures.get(name)) };
}
