// Spine's own runtime for PixiJS.

import {
  AtlasAttachmentLoader,
  SkeletonJson,
  Spine,
  SpineTexture,
  TextureAtlas,
} from '@esotericsoftware/spine-pixi-v8';
import type { Container, Texture } from 'pixi.js';
import { FRAME_SECONDS, type Kit, type Setup } from '../page/kit.js';
import startPixi from './pixi.js';

export default async function start(setup: Setup): Promise<Kit<Container, Container, Texture>> {
  const kit = await startPixi(setup);
  const playing: Spine[] = [];
  return {
    ...kit,
    async skeletons(layer, { json, atlas: text, page }) {
      const atlas = new TextureAtlas(text);
      atlas.pages[0]!.setTexture(SpineTexture.from(kit.texture(page).source));
      const skeletonData = new SkeletonJson(new AtlasAttachmentLoader(atlas)).readSkeletonData(json);
      return (x, y) => {
        const spine = layer.addChild(new Spine({ skeletonData, autoUpdate: false }));
        kit.move(spine, x, y);
        playing.push(spine);
        return spine.state;
      };
    },
    render() {
      for (const spine of playing) spine.update(FRAME_SECONDS);
      kit.render();
    },
  };
}
