// Every picture in the game, by name. No other file knows where pictures come from.

import { AnimatedSprite, Sprite, type Loader, type SpriteFrame } from 'zelkova2d';

// The build renames both files, so the image's address cannot be worked out from the atlas's.
const ATLAS = new URL('../art/grove.json', import.meta.url);
const IMAGE = new URL('../art/grove.png', import.meta.url);

type Plant = 'bush' | 'flowers' | 'grass' | 'moss' | 'mushrooms' | `tree-${'gold' | 'green' | 'rust'}`;
type Leaf = `leaf-${'gold' | 'lime' | 'rust'}`;

export type ArtName = Plant | Leaf | 'glow' | 'seed' | 'shadow' | 'stone' | 'wing' | 'wren';

export interface Art {
  /** Makes a new sprite. One pixel of the picture is one stage unit. */
  sprite(name: ArtName): Sprite;
  frame(name: ArtName): SpriteFrame;
  /** Makes a new sprite that can play `beetle` and `stag`, which are walk cycles. */
  walker(): AnimatedSprite;
}

export async function loadArt(loader: Loader): Promise<Art> {
  const atlas = await loader.atlas(ATLAS, { image: IMAGE });
  return {
    sprite: (name) => new Sprite(atlas.getFrame(name)),
    frame: (name) => atlas.getFrame(name),
    walker: () => new AnimatedSprite(atlas),
  };
}
