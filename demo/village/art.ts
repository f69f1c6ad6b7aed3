// Loads the map and the pictures that art/make.js writes.

import { gridAtlas, Loader, type SpriteFrame, type Texture, type TileMapData } from 'zelkova2d';

export interface Art {
  map: TileMapData;
  /** Twelve frames for each person: four steps facing down, four up and four right. */
  people: SpriteFrame[];
  glow: Texture;
}

export async function loadArt(): Promise<Art> {
  const loader = new Loader();
  const [map, people, glow] = await Promise.all([
    // The build renames files, so the map is told where its images went.
    loader.tileMap(new URL('./art/village.tmj', import.meta.url), {
      image: {
        'ground.png': new URL('./art/ground.png', import.meta.url),
        'props.png': new URL('./art/props.png', import.meta.url),
      },
    }),
    loader.texture(new URL('./art/people.png', import.meta.url)),
    loader.texture(new URL('./art/glow.png', import.meta.url)),
  ]);
  glow.smoothing = true;
  return { map, glow, people: gridAtlas(people, { frameWidth: 16, frameHeight: 24 }).getFrames() };
}
