// Loads the pictures that art/make.js draws.

import { Loader, type Atlas, type Texture } from 'zelkova2d';

export interface Art {
  atlas: Atlas;
  /** A seamless tile, with two pixels to a unit. */
  ground: Texture;
}

export async function loadArt(): Promise<Art> {
  const loader = new Loader();
  // The build renames files, so the atlas is told where its image went.
  const image = new URL('./art/horde.png', import.meta.url);
  const [atlas, ground] = await Promise.all([
    loader.atlas(new URL('./art/horde.json', import.meta.url), { image }),
    loader.texture(new URL('./art/ground.png', import.meta.url)),
  ]);
  return { atlas, ground };
}
