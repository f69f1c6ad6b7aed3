import { describe, expect, test } from 'vitest';
import * as z from 'zelkova2d';
import { shaderFilter } from 'zelkova2d/webgl';
import imageUrl from '../../demo/art/card-a.png?url';
import { defineBehaviourTests } from '../effects/behaviour-cases';
import { defineLikenessTests } from '../effects/likeness-cases';
import { difference } from '../effects/reference';
import { CANVAS_PATHS, openStage, RED } from '../effects/support';
import { ENGINE } from '../support/engine';
import { expectCode } from '../support/errors';
import { createCanvas, onOwnCanvas, onWebgl } from './webgl-canvas';

// Safari has no filters for a canvas, and Firefox has blurs of its own making.
const asksBrowser = ENGINE === 'chromium';

defineLikenessTests(createCanvas, { ...CANVAS_PATHS, webgl: onWebgl }, { asksBrowser });
describe('on WebGL', () => defineBehaviourTests(createCanvas, onWebgl));

test.each(Object.keys(CANVAS_PATHS))(
  'on the %s, an image that may not be read is reported once',
  async (path) => {
    const image = new Image();
    // The test server again, under another origin.
    image.src = `http://other.localhost:${location.port}${imageUrl}`;
    await image.decode();
    const { stage, add } = openStage(createCanvas, CANVAS_PATHS[path]());
    const sprite = add('sprite', z.Texture.from(image)).attr({ name: 'foreign', filters: [z.blur(1)] });
    const own = add('group').attr({ filters: [z.blur(1)] });
    expect(expectCode('UNREADABLE_IMAGE', () => stage.render()).message).toContain('foreign');
    sprite.filters[0].deviation = own.filters[0].deviation = 2;
    stage.render();
    expect(stage.stats.drawn).toBe(2);
  },
);

describe("a game's own shader", () => {
  const MOVE = `uniform vec2 offset;
uniform float shares[2];
vec4 shade(vec2 point) { return pixelAt(point - offset) * shares[0] * shares[1]; }`;
  const moving = () =>
    shaderFilter({
      source: MOVE,
      uniforms: { offset: [0, 0], shares: [1, 1] },
      reach: 12,
      fallback: [z.invert()],
    });

  test.each([1, 2])("works in the node's units, with y up, at a pixel ratio of %i", (pixelRatio) => {
    const easel = openStage(createCanvas, { ...onWebgl(), pixelRatio, pixelArt: true });
    const node = easel.add('sprite').attr({ x: 46, y: 25, opacity: 128 });
    const expected = easel.picture();
    const filter = moving();
    node.attr({ x: 36, y: 32, opacity: 255, filters: [z.invert(), filter, z.invert()] });
    easel.stage.render();
    Object.assign(filter.uniforms, { offset: [10, -7], shares: [2, 0.25] });
    expect(difference(expected, easel.picture(), 3).outliers).toBe(0);
  });

  test.each([
    ['vec4 shade(vec2 point) {\n  return colour;\n}', {}, /line 2 .*colour.*\n2 \| return colour;/],
    ['float nothing;', {}, /vec4 shade\(vec2 point\)/],
    [MOVE, { shares: [1, 1] }, /"offset" takes 2 numbers, but was given 0/],
    [MOVE, { offset: [1, 2, 3], shares: [1, 1] }, /"offset" takes 2 numbers, but was given 3/],
  ])(
    'a fault is reported once, and the frame is drawn with the fallback: %#',
    (source, uniforms, message) => {
      const easel = openStage(createCanvas, onWebgl());
      const fallback = [z.outline({ width: 8, color: RED })];
      const node = easel.add('group').attr({ filters: [shaderFilter({ source, uniforms, fallback })] });
      easel.stage.root.addChild(new z.LayerColor('#00f', 5, 5));
      expect(expectCode('INVALID_SHADER', () => easel.stage.render()).message).toMatch(message);
      expect([easel.at(30, 55), easel.at(2, 2)]).toEqual([
        [255, 0, 0, 255],
        [0, 0, 255, 255],
      ]);
      node.children[0].x++;
      easel.stage.render();
    },
  );

  test('it and the other filters return after a lost context, and leave nothing behind', async () => {
    const options = onOwnCanvas();
    const easel = openStage(createCanvas, options);
    easel.add('sprite').attr({ x: 4, filters: [z.glow()] });
    easel.add('group').attr({ x: 60, filters: [z.blur(3), moving()] });
    const before = easel.picture();
    const loser = options.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const event = (type) =>
      new Promise((resolve) => options.canvas.addEventListener(type, resolve, { once: true }));
    const lost = event('webglcontextlost');
    loser.loseContext();
    await lost;
    easel.stage.invalidate();
    easel.stage.render();
    await new Promise((resolve) => setTimeout(resolve));
    const restored = event('webglcontextrestored');
    loser.restoreContext();
    await restored;
    expect(difference(before, easel.picture(), 0).outliers).toBe(0);
    easel.stage.dispose();
    expect(options.renderer.stats.textures).toBe(0);
  });
});
