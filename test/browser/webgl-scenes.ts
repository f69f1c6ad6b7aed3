// Whole scenes on WebGL beside the same ones on canvas 2D, which is the reference.
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random.js';
import { startGame } from '../game/player';
import { box, point } from '../nodes/easel';
import { packed, PACKINGS } from '../nodes/packings';
import { HEIGHT, pixelsOf, randomGame, WIDTH } from '../support/random-game';
import { createCanvas, onWebgl } from './webgl-canvas';

/**
 * The mean difference of premultiplied channels is at most 2 in 255. As the background waters that down, the mean
 * without it has a limit too, which allows for the canvases that antialias upright sprites.
 */
function expectAlike(one, other) {
  const counts = new Map();
  const [words, otherWords] = [one, other].map((data) => new Uint32Array(data.buffer));
  for (let i = 0; i < words.length; i += 97) counts.set(words[i], (counts.get(words[i]) ?? 0) + 1);
  const [background] = [...counts].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
  let sum = 0;
  let painted = 0;
  for (let i = 0; i < one.length; i += 4) {
    if (words[i / 4] === background && otherWords[i / 4] === background) continue;
    for (let c = 0; c < 3; c++) sum += Math.abs(one[i + c] * one[i + 3] - other[i + c] * other[i + 3]) / 255;
    sum += Math.abs(one[i + 3] - other[i + 3]);
    painted++;
  }
  expect(sum / one.length).toBeLessThanOrEqual(2);
  expect(sum / 4 / painted).toBeLessThanOrEqual(3);
}

/** Adds the kinds of node that the random game lacks. */
function addOtherKinds(stage, seed, font) {
  const random = createRandom(seed);
  const oneOf = (list) => list[Math.floor(random() * list.length)];
  const frame = () => packed(createCanvas, ['.bgy', 'gwg.', 'ygg.'], oneOf(PACKINGS));
  const inside = (parent) => {
    for (const x of [-9, 9]) parent.addChild(new z.Sprite(frame())).attr({ x, scale: 2 });
    return parent;
  };
  const makers = [
    () => new z.TilingSprite(frame(), 50, 30),
    () => new z.BitmapLabel('AAAA', font),
    () =>
      new z.TileLayer({
        tiles: [frame(), frame()],
        cells: [
          [1, 2, 1],
          [2, 0, 2],
        ],
      }),
    () => new z.ParticleSystem(frame(), { seed, rate: 200, speed: 60, angle: [0, 360], size: 9, spin: 90 }),
    () => new z.Button({ text: 'Go' }),
    () => inside(new z.SpriteBatchNode()),
    () => inside(new z.ClippingNode(box(-5, -5, 12, 9), { inverted: true })),
    () => inside(new z.ClippingNode(new z.Path().circle(point(0, 0), 9), { inverted: true })),
    () => inside(new z.Node().attr({ isolated: true })),
    () => inside(new z.Node().attr({ cached: true })),
    () => new z.Sprite(z.Texture.from(frame().texture.source, { live: true }), box(3, 2, 20, 15)),
  ];
  for (const make of [...makers, ...makers]) {
    stage.root.addChild(make()).attr({
      x: random() * WIDTH,
      y: random() * HEIGHT,
      scale: oneOf([1, 1, 0.7, 1.6]),
      rotation: oneOf([0, 0, random() * 360]),
      opacity: oneOf([255, 255, 140]),
      blendMode: oneOf(['normal', 'normal', 'add', 'multiply', 'screen', 'erase']),
    });
  }
}

export function defineSceneTests() {
  test.each([1, 2, 3, 4, 5, 6])('random scene %d differs by a mean of at most 2 in 255', async (seed) => {
    const font = await z.loadBitmapFont('/test/package/fixtures/public/halves.fnt');
    const games = [{ compositor: 'never' }, onWebgl()].map((backEnd) => {
      const groups = [undefined, 'isolated', 'cached'][seed % 3];
      const game = randomGame(createCanvas, seed, { slanted: true, groups, ...backEnd });
      onTestFinished(() => game.stage.dispose());
      addOtherKinds(game.stage, seed, font);
      return game;
    });
    expect(games[1].stage.rendererName).toBe('webgl');
    for (let round = 0; round < 3; round++) {
      const [reference, drawn] = games.map(({ stage, edit }) => {
        for (let i = 0; i < 60; i++) edit();
        stage.step(0.15);
        return pixelsOf(stage.canvas);
      });
      expectAlike(reference, drawn);
    }
  });

  test('the demo game plays from its title to game over, and looks as it does on a canvas', () => {
    const [reference, drawn] = [{ canvas: createCanvas(1, 1) }, onWebgl()].map((backEnd) => {
      const stage = new z.Stage({ ...backEnd, width: 960, height: 960, pixelRatio: 0.2 });
      const { game, wait, press, flyLap } = startGame({ seed: 7, stage, dt: 0.1 });
      const pictures = [];
      let steps = 0;
      const keepSome = () => steps++ % 13 || pictures.push(pixelsOf(stage.canvas));
      wait(1, keepSome);
      press('Enter');
      flyLap(keepSome);
      wait(12, keepSome);
      expect([game.screen, game.score > 0]).toEqual(['over', true]);
      return pictures;
    });
    drawn.forEach((picture, i) => expectAlike(reference[i], picture));
  });
}
