// Spine's own runtime for canvas 2D, which clips to each triangle and draws the page through that.

import * as spine from '@esotericsoftware/spine-canvas';
import { FRAME_SECONDS, VIEW, type Kit } from '../page/kit.js';

type SkeletonKit = Pick<Kit, 'canvas' | 'layer' | 'show' | 'skeletons' | 'render'>;

export default function start(): SkeletonKit {
  const canvas = Object.assign(document.createElement('canvas'), VIEW);
  const context = canvas.getContext('2d')!;
  const renderer = Object.assign(new spine.SkeletonRenderer(context), { triangleRendering: true });
  const playing: { skeleton: spine.Skeleton; state: spine.AnimationState }[] = [];
  return {
    canvas,
    layer: () => null,
    show() {},
    async skeletons(_, { json, atlas: text, page }) {
      const atlas = new spine.TextureAtlas(text);
      atlas.pages[0]!.setTexture(new spine.CanvasTexture(page));
      const data = new spine.SkeletonJson(new spine.AtlasAttachmentLoader(atlas)).readSkeletonData(json);
      return (x, y) => {
        const skeleton = Object.assign(new spine.Skeleton(data), { x, y: VIEW.height - y, scaleY: -1 });
        const state = new spine.AnimationState(new spine.AnimationStateData(data));
        playing.push({ skeleton, state });
        return state;
      };
    },
    render() {
      context.clearRect(0, 0, VIEW.width, VIEW.height);
      for (const { skeleton, state } of playing) {
        state.update(FRAME_SECONDS);
        state.apply(skeleton);
        skeleton.update(FRAME_SECONDS);
        skeleton.updateWorldTransform(spine.Physics.update);
        renderer.draw(skeleton);
      }
    },
  };
}
