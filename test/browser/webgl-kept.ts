// What the GPU keeps from frame to frame: the same picture as drawing afresh, for only what has changed.
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { webgl } from 'zelkova2d/webgl';
import { seededRandom } from '../support/random';
import { createGlCanvas, onWebgl } from './webgl-canvas';
import { filled, setUp } from './webgl-easel';

const COUNT = 1500;
/** What a sprite that is sent afresh takes. */
const BYTES_EACH = 52;

function crowdOn({ add, stage, stripes }, far = 0) {
  const random = seededRandom(1);
  const textures = [
    stripes(['red', 'lime'], 3),
    stripes(['blue', 'white', 'gray'], 4),
    filled('orange', 3, 3),
  ];
  const camera = add(new z.Node(), 50, 50);
  const layer = camera.addChild(new z.Node().attr({ x: -far, y: far }));
  const spawn = () => {
    const [x, y] = [far + random.between(-48, 48), random.between(-48, 48) - far];
    return layer.addChild(new z.Sprite(random.pick(textures)).attr({ x, y }));
  };
  const sprites = Array.from({ length: COUNT }, spawn);
  for (let frame = 0; frame < 10; frame++) {
    sprites[0].x += 0.1;
    stage.render();
  }
  const some = (change) => Array.from({ length: 40 }, () => change(random.pick(sprites), random));
  return { camera, layer, sprites, textures, some, spawn };
}

function mapOn({ add, stage, stripes }) {
  const { below } = seededRandom(1);
  const sheet = stripes(['red', 'lime', 'blue', '#fff8'], 3);
  const tiles = z.gridAtlas(sheet, { frameWidth: 3, frameHeight: 3 });
  const cells = Array.from({ length: 150 }, () => Array.from({ length: 150 }, () => below(5)));
  const layer = add(new z.TileLayer({ tiles, cells }), -100, -100);
  stage.render();
  return { layer, sheet };
}

/** Plays on two stages, of which one has no room to keep anything, and compares every frame. */
function expectSamePictures(build, change, options = { background: '#000' }) {
  const easels = [setUp(options), setUp(options, onWebgl({ memoryBudget: 1 }))];
  const games = easels.map((easel) => build(easel));
  let previous;
  for (let frame = 0; frame < 4; frame++) {
    for (const game of games) change(game, frame);
    const [kept, fresh] = easels.map((easel) => easel.pixels());
    // An edge within a rounding error of a pixel's centre may fall either way.
    expect(kept.filter((value, i) => Math.abs(value - fresh[i]) > 3).length, `frame ${frame}`).toBeLessThan(
      40,
    );
    expect(kept.some((value, i) => value !== previous?.[i])).toBe(true);
    previous = kept;
  }
  expect(easels[0].gl.getError()).toBe(0);
  return easels.map(({ renderer }) => renderer.stats);
}

const CROWD_CHANGES = {
  'moving them all': ({ sprites }) => sprites.forEach((sprite) => (sprite.x += 0.37)),
  'moving a few': ({ some }) => some((sprite) => (sprite.y += 3.3)),
  'scrolling and turning': ({ camera }) => camera.attr({ x: camera.x + 1.3, rotation: camera.rotation + 2 }),
  'zooming out past shrunk copies': ({ camera }) => (camera.scale *= 0.8),
  'other looks': ({ some, textures }) =>
    some((sprite, { pick }) => {
      sprite.setTexture(pick(textures));
      sprite.attr({ scale: pick([0.3, 1, 2]), rotation: pick([0, 40]), color: pick(['white', 'pink']) });
      sprite.attr({
        flashAmount: pick([0, 0.6]),
        blendMode: pick(['normal', 'add']),
        visible: pick([true, false]),
      });
    }),
  'removing and adding': ({ sprites, spawn }, frame) => {
    for (let i = 0; i < 20; i++) sprites[COUNT - 1 - i * 9 - frame].removeFromParent();
    for (let i = 0; i < 20; i++) spawn();
  },
  'new pixels in a texture': ({ textures: [texture] }, frame) => {
    Object.assign(texture.source.getContext('2d'), { fillStyle: `hsl(${frame * 70} 99% 50%)` }).fillRect(
      0,
      0,
      2,
      3,
    );
    texture.invalidate();
  },
};

const MAP_CHANGES = {
  'scrolling by fractions': ({ layer }) => layer.setPosition(layer.x - 1.49, layer.y + 0.3),
  'scrolling far': ({ layer }, frame) => (layer.x -= frame % 2 ? 1.6 : 40),
  zooming: ({ layer }) => (layer.scale *= 1.004),
  mirrored: ({ layer }, frame) => layer.attr({ scaleX: -1.1, x: 200.3 + frame }),
  'to its edge': ({ layer }, frame) => layer.attr({ x: -360.49 - frame, opacity: 128 }),
  'an edit': ({ layer }, frame) =>
    frame % 2
      ? (layer.x += frame > 1 ? -0.51 : 0.51)
      : layer.setTileAt(50 + frame, 100, layer.getTileAt(50 + frame, 100) ? 0 : 1),
};

export function defineKeptTests() {
  test.each(Object.keys(CROWD_CHANGES))('a crowd a million units out, %s', (name) => {
    const [kept, fresh] = expectSamePictures((easel) => crowdOn(easel, 1e6), CROWD_CHANGES[name]);
    // Only a copy on the GPU takes so much more memory.
    expect(kept.bytes).toBeGreaterThan(fresh.bytes + COUNT * BYTES_EACH);
  });

  test('a y-sorted crowd whose members pass each other', () => {
    const build = (easel) => {
      const crowd = crowdOn(easel);
      crowd.layer.ySort = true;
      for (let frame = 0; frame < 9; frame++) {
        easel.stage.invalidate();
        easel.stage.render();
      }
      return crowd;
    };
    const [kept, fresh] = expectSamePictures(build, ({ some }) => some((sprite) => (sprite.y += 0.9)));
    expect(kept.bytes).toBeGreaterThan(fresh.bytes + COUNT * BYTES_EACH);
  });

  test.each([
    ['several blend modes', ({ some }) => some((sprite) => (sprite.blendMode = 'multiply'))],
    ['adding on a clear canvas', ({ some }) => some((sprite) => (sprite.blendMode = 'add'))],
    [
      'a label in its midst',
      ({ sprites }, frame) =>
        sprites[700].addChild(new z.Label('WM').attr({ x: frame * 9, globalZOrder: 1 })),
    ],
  ])('a crowd that takes more than one call, with %s', (_, change) => {
    expectSamePictures(crowdOn, change, {});
  });

  test('a crowd sends only what has changed, and is counted and listed as ever', () => {
    const easel = setUp({ background: '#000' });
    const { stage, renderer } = easel;
    const { camera, sprites } = crowdOn(easel);
    const sentAfter = (change) => (change(), stage.render(), renderer.stats.sentBytes);
    expect(sentAfter(() => camera.attr({ x: 51, scale: 0.99 }))).toBe(0);
    expect(sentAfter(() => sprites[600].x++)).toBe(256 * 8);
    expect(sentAfter(() => (sprites[600].opacity = 9))).toBe(256 * 60);
    expect(sentAfter(() => sprites.forEach((sprite) => (sprite.x -= 0.5)))).toBe(COUNT * 8);
    expect(renderer.stats).toMatchObject({ drawCalls: 1, quads: COUNT });
    expect(stage.stats).toMatchObject({ visited: 3, drawn: COUNT, batched: COUNT, unbatched: 0 });
    expect(stage.getDrawnNodes().map((node) => sprites.indexOf(node))).toEqual([...sprites.keys()]);
    const { bytes } = renderer.stats;
    camera.removeFromParent();
    stage.render();
    expect(renderer.stats.bytes).toBeLessThan(bytes - COUNT * BYTES_EACH);
  });

  test.each(Object.keys(MAP_CHANGES))('a map, %s', (name) => {
    const [kept, fresh] = expectSamePictures(mapOn, MAP_CHANGES[name]);
    expect(kept.sentBytes).toBeLessThan(fresh.sentBytes / 10);
  });

  test('a scrolling map is sent again only now and then', () => {
    const easel = setUp();
    const { layer } = mapOn(easel);
    const sent = Array.from(
      { length: 60 },
      () => (layer.x--, easel.stage.render(), easel.renderer.stats.sentBytes),
    );
    expect(sent.filter(Boolean).length).toBeOneOf([3, 4, 5]);
  });

  test('a crowd and a map return after a lost context', async () => {
    const canvas = createGlCanvas();
    const easel = setUp({}, { canvas, renderer: webgl({ software: true }) });
    const control = easel.gl.getExtension('WEBGL_lose_context');
    onTestFinished(() => control.loseContext());
    const heard = (type) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    mapOn(easel);
    crowdOn(easel).camera.scale = 0.9;
    const before = easel.pixels();
    control.loseContext();
    await heard('webglcontextlost');
    control.restoreContext();
    await heard('webglcontextrestored');
    expect(easel.pixels().filter((value, i) => value !== before[i]).length).toBe(0);
    easel.stage.invalidate();
    easel.stage.render();
    expect(easel.renderer.stats.sentBytes).toBe(0);
  });
}
