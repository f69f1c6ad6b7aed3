// The random game, with stencils among its nodes and views of them. Short cuts must give the pixels of whole frames.
import { expect, test } from 'vitest';
import * as z from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random.js';
import { allowanceFor, PLAIN, STRAY_IN_PATCHES } from '../support/partial-redraw-cases.js';
import { countDifferences, HEIGHT, paintedCanvas, randomGame, WIDTH } from '../support/random-game.js';

function gameWithViews(createCanvas, seed, options) {
  const game = randomGame(createCanvas, seed, options);
  const { root } = game.stage;
  const random = createRandom(seed + 100);
  const upTo = (most) => Math.floor(random() * most);
  const oneOf = (list) => list[upTo(list.length)];
  const members = root.children;
  const world = root.addChild(new z.Node());
  for (const node of members) z.reparent(node, world);

  const texture = z.Texture.from(paintedCanvas(createCanvas, '#fffa'));
  const makers = [
    () => new z.Sprite(texture).attr({ scale: 3 }),
    () => new z.Label('Wg', { fontSize: 30 }),
    () => new z.DrawNode().drawCircle({ x: 0, y: 0 }, 20, { fill: '#fff' }),
  ];
  const clips = members.slice(0, 9).map((node, i) => {
    const stencil = makers[i % 3]().attr({ x: Math.round(node.x), y: Math.round(node.y) });
    const clip = world.addChild(new z.ClippingNode(stencil, { inverted: i % 2 === 0 }));
    clip.addChild(new z.LayerColor('#f80c', 40, 30)).setPosition(stencil.x - 15, stencil.y - 15);
    z.reparent(node, clip);
    if (options.groups && i < 3) clip[options.groups] = true;
    return clip;
  });
  const views = [world, world, clips[0]].map((source, i) => {
    const view = root
      .addChild(new z.View(source, { width: 70, height: 50 }))
      .attr({ x: 10 + i * 100, y: 20 });
    view.camera.lookAt(clips[0].getStencil().getPosition());
    return view;
  });
  if (options.groups) views[1][options.groups] = true;

  const edits = [
    () => (oneOf(clips).getStencil().x += upTo(9) - 4),
    () => (oneOf(clips).getStencil().opacity = oneOf([0, 120, 255])),
    () => oneOf(clips).setInverted(random() < 0.5),
    () => oneOf(views).camera.setPosition(upTo(WIDTH), upTo(HEIGHT)),
    () => (oneOf(views).camera.zoom = oneOf(options.groups ? [1, 2] : [0.25, 0.6, 1, 2])),
    () => (oneOf(views).camera.rotation = options.slanted ? oneOf([0, 30]) : 0),
    () => oneOf(views).camera.setParallax(oneOf(clips.slice(1)), oneOf([0, 1, 2])),
    () => (oneOf(views).exclude = members.filter(() => random() < 0.3)),
    () => oneOf(views).setPosition(upTo(WIDTH) - 30, upTo(HEIGHT) - 30),
    () => oneOf(views).attr({ visible: random() < 0.8, opacity: oneOf([255, 150]) }),
  ];
  return {
    stage: game.stage,
    play() {
      if (random() < 0.6) oneOf(edits)();
      return game.play();
    },
  };
}

export function randomViewCases(createCanvas) {
  test.each([
    [21, 'never', {}],
    [22, 'never', { slanted: true }],
    [23, 'never', { groups: 'cached' }],
    [24, 'always', { groups: 'cached' }],
  ])(
    'with views and stencils, short cuts match whole frames: seed %i, %s, %o',
    (seed, compositor, options) => {
      const quick = gameWithViews(createCanvas, seed, { compositor, ...options });
      const groups = options.groups && 'isolated';
      const plain = gameWithViews(createCanvas, seed, { ...PLAIN, ...options, groups });
      const [tolerance, allowed] = groups ? allowanceFor(compositor) : [3, STRAY_IN_PATCHES];
      let patched = 0;
      for (let frame = 0; frame < 60; frame++) {
        plain.stage.invalidate();
        const differences = countDifferences(quick.play(), plain.play(), tolerance);
        expect(differences, `frame ${frame}`).toBeLessThanOrEqual(allowed);
        if (quick.stage.stats.repainted < 1) patched++;
      }
      expect(patched).toBeGreaterThan(15);
      quick.stage.dispose();
      plain.stage.dispose();
    },
  );
}
