// The browser's half of compare-with-spine.js.
import * as reference from '@esotericsoftware/spine-webgl';
import { Node, Stage } from '../../src/index.ts';
import { webgl } from '../../src/render/webgl/index.ts';
import { loadSpine, Spine } from '../../src/spine/index.ts';

const SIDE = 400;
const GROUND = [96, 112, 128];
/** In 255ths, of any channel. */
const TOLERANCE = 40;

const newCanvas = () => Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });

const PATHS = {
  canvas: { compositor: 'never' },
  compositor: { compositor: 'always' },
  webgl: { renderer: webgl({ software: true }) },
};
const paths = Object.entries(PATHS).map(([path, options]) => {
  const canvas = newCanvas();
  const stage = new Stage({
    canvas,
    width: SIDE,
    height: SIDE,
    pixelRatio: 1,
    background: `rgb(${GROUND})`,
    ...options,
  });
  if (path === 'webgl' && stage.rendererName !== path) throw new Error('This browser has no WebGL2.');
  return { path, canvas, stage, holder: stage.root.addChild(new Node()) };
});
const context = new reference.ManagedWebGLRenderingContext(newCanvas(), { antialias: false, alpha: false });
const renderer = new reference.SceneRenderer(context.canvas, context);
const reader = newCanvas().getContext('2d', { willReadFrequently: true });

function pixelsOf(canvas) {
  reader.drawImage(canvas, 0, 0);
  return reader.getImageData(0, 0, SIDE, SIDE).data;
}

function shareThatDiffers(one, other) {
  let painted = 0;
  let differing = 0;
  for (let i = 0; i < one.length; i += 4) {
    let [isPainted, differs] = [false, false];
    for (let k = 0; k < 3; k++) {
      isPainted ||= one[i + k] !== GROUND[k] || other[i + k] !== GROUND[k];
      differs ||= Math.abs(one[i + k] - other[i + k]) > TOLERANCE;
    }
    painted += isPainted;
    differing += differs;
  }
  return differing / (painted || 1);
}

async function loadReference(skeleton, atlas) {
  const assets = new reference.AssetManager(context);
  const isJson = skeleton.endsWith('.json');
  assets.loadTextureAtlas(atlas);
  assets[isJson ? 'loadJson' : 'loadBinary'](skeleton);
  await assets.loadAll();
  const attachments = new reference.AtlasAttachmentLoader(assets.require(atlas));
  return new reference[isJson ? 'SkeletonJson' : 'SkeletonBinary'](attachments).readSkeletonData(
    assets.require(skeleton),
  );
}

/** Poses and draws it so that it fills the canvas, and returns that view. */
function drawReference(skeleton, state, seconds) {
  state.update(seconds);
  state.apply(skeleton);
  skeleton.update(seconds);
  skeleton.updateWorldTransform(reference.Physics.update);
  const { x, y, width, height } = skeleton.getBoundsRect();
  const view =
    width > 0
      ? { x: x + width / 2, y: y + height / 2, zoom: (Math.max(width, height) * 1.05) / SIDE }
      : { x: 0, y: 0, zoom: 1 };
  renderer.camera.position.set(view.x, view.y, 0);
  renderer.camera.zoom = view.zoom;
  const { gl } = context;
  gl.clearColor(...GROUND.map((channel) => channel / 255), 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  renderer.begin();
  renderer.drawSkeleton(skeleton);
  renderer.end();
  return view;
}

async function compare({ skeleton: skeletonUrl, atlas, samples }) {
  const ourData = await loadSpine(skeletonUrl, atlas);
  const data = await loadReference(skeletonUrl, atlas);
  const worst = paths.map(({ path }) => ({ path, share: -1 }));
  const skin = data.skins.find((each) => each !== data.defaultSkin)?.name;
  let poses = 0;
  for (const { name, duration } of data.animations.length ? data.animations : [{ duration: 0 }]) {
    const skeleton = new reference.Skeleton(data);
    const state = new reference.AnimationState(new reference.AnimationStateData(data));
    const spines = paths.map(({ holder }) => holder.addChild(new Spine(ourData)));
    for (const each of [{ skeleton, state }, ...spines]) {
      if (skin) each.skeleton.setSkin(skin);
      if (name) each.state.setAnimation(0, name, false);
    }
    const step = duration / (samples + 0.5);
    for (let sample = 1; sample <= (duration ? samples : 1); sample++, poses++) {
      const { x, y, zoom } = drawReference(skeleton, state, step);
      const theirs = pixelsOf(context.canvas);
      paths.forEach(({ stage, canvas, holder }, i) => {
        holder.attr({ x: SIDE / 2 - x / zoom, y: SIDE / 2 - y / zoom, scale: 1 / zoom });
        stage.step(step);
        const share = shareThatDiffers(pixelsOf(canvas), theirs);
        if (share <= worst[i].share) return;
        const pose = `${name ?? 'the setup pose'} at ${(step * sample).toFixed(2)} s`;
        Object.assign(worst[i], {
          share,
          pose,
          ours: canvas.toDataURL(),
          theirs: context.canvas.toDataURL(),
        });
      });
    }
    for (const spine of spines) spine.destroy();
  }
  return { poses, worst };
}

globalThis.compare = (job) =>
  compare(job).catch((error) => ({ error: error.message ?? JSON.stringify(error) }));
