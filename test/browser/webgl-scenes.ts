// Whole scenes on WebGL beside the same ones on canvas 2D, which is the reference.
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random.js';
import { startGame } from '../game/player';
import { box, point } from '../nodes/easel';
import { packed, PACKINGS } from '../nodes/packings';
import { ENGINE } from '../support/engine';
import { compare, expectAlike, unlikenesses } from '../support/likeness';
import { countDifferences, HEIGHT, pixelsOf, randomGame, WIDTH } from '../support/random-game';
import { createCanvas, onWebgl } from './webgl-canvas';
import { setUp } from './webgl-easel';

/** Where antialiased edges lie over one another, as among particles, a few pixels stand out. */
const LIMITS = { tolerance: 32, outliers: 8 };
/** The other browsers' canvases soften the edges of upright pictures, which shows in the slivers between two. */
const AMONG_SLIVERS = ENGINE === 'chromium' ? LIMITS : { ...LIMITS, outliers: 80 };

/** A canvas wraps the next tile into the last pixels of a tiling, so this one ends in the middle of a colour. */
function tilingOf(frame) {
  const tiling = new z.TilingSprite(frame, 52, 32);
  tiling.setTileOffset(2, 2);
  return tiling;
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
    () => tilingOf(frame()),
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

/** The same game on a canvas and on WebGL. */
async function twoGames(seed) {
  const font = await z.loadBitmapFont('/test/package/fixtures/public/halves.fnt');
  return [{ compositor: 'never' }, onWebgl()].map((backEnd) => {
    const groups = [undefined, 'isolated', 'cached'][seed % 3];
    const game = randomGame(createCanvas, seed, { slanted: true, groups, ...backEnd });
    onTestFinished(() => game.stage.dispose());
    addOtherKinds(game.stage, seed, font);
    return game;
  });
}

function pictureOf({ stage }) {
  stage.render();
  return pixelsOf(stage.canvas);
}

export function defineSceneTests() {
  test('hiding any one node that shows fails the comparison', async () => {
    const games = await twoGames(3);
    for (const { stage } of games) stage.step(0.15);
    const { width } = games[0].stage.canvas;
    const reference = pictureOf(games[0]);
    const whole = pictureOf(games[1]);
    expectAlike(reference, whole, width, AMONG_SLIVERS);
    const slivers =
      ENGINE === 'chromium' ? 0 : compare(reference, whole, width, LIMITS.tolerance).outliers.length;
    const limits = { ...LIMITS, outliers: LIMITS.outliers + slivers };
    const verdicts = games[1].stage.root.getChildren().flatMap((node) => {
      node.visible = false;
      const without = pictureOf(games[1]);
      node.visible = true;
      // Some lie out of view, or all but hidden by others.
      const shows = countDifferences(whole, without, 48) >= 16;
      return shows ? [unlikenesses(reference, without, width, limits).length > 0] : [];
    });
    expect(verdicts.length).toBeGreaterThan(70);
    expect(verdicts.filter((fails) => !fails)).toHaveLength(0);
  });

  test.each([
    ['tiles', (frame) => new z.TileLayer({ tiles: [frame], cells: Array(8).fill(Array(8).fill(1)) })],
    [
      'slices',
      (frame) =>
        new z.NineSliceSprite(frame, { left: 5, right: 5, top: 5, bottom: 5 }).attr({
          width: 128,
          height: 128,
        }),
    ],
    ['a tiling', (frame) => new z.TilingSprite(frame, 128, 128)],
    [
      'the cells of a large shape',
      () => new z.DrawNode().drawRect(box(-300, -300, 700, 700), { fill: 'lime' }),
    ],
  ])('no seam shows between half-transparent %s', (_, make) => {
    const { add, pixels } = setUp({ background: '#000' });
    const context = createCanvas(48, 48).getContext('2d');
    context.fillRect(0, 0, 48, 48);
    context.fillStyle = 'lime';
    context.fillRect(16, 16, 16, 16);
    const frame = new z.SpriteFrame(z.Texture.from(context.canvas), box(16, 16, 16, 16));
    const node = add(make(frame)).attr({ anchorX: 0.5, anchorY: 0.5, opacity: 128 });
    for (const [x, scale, rotation] of [
      [50, 1, 0],
      [50.5, 1, 0],
      [50.3, 1.37, 0],
      [49.6, 0.45, 0],
      [50.2, 1.1, 33],
    ]) {
      node.attr({ x, y: x, scale, rotation });
      // A gap would be darker and an overlap brighter. The middle 40 pixels are always inside the node.
      const isMiddle = (i) => Math.max(Math.abs(((i >> 2) % 100) - 50), Math.abs(i / 400 - 50)) < 20;
      const greens = pixels().filter((_, i) => i % 4 === 1 && isMiddle(i));
      expect(greens.filter((green) => Math.abs(green - 128) > 2)).toHaveLength(0);
    }
  });

  test.each([90, 270])('no seam shows between sprites that are turned by %i degrees', (rotation) => {
    const { add, pixels } = setUp({ background: '#000' });
    const context = createCanvas(10, 10).getContext('2d');
    context.fillStyle = 'lime';
    context.fillRect(0, 0, 10, 10);
    const texture = z.Texture.from(context.canvas);
    for (let i = 0; i < 121; i++)
      add(new z.Sprite(texture)).attr({ x: (i % 11) * 10 + 0.3, y: Math.floor(i / 11) * 10 + 0.6, rotation });
    expect(pixels().filter((green, i) => i % 4 === 1 && green < 253)).toHaveLength(0);
  });

  test.each([1, 2, 3, 4, 5, 6])('random scene %d looks as it does on a canvas', async (seed) => {
    const games = await twoGames(seed);
    expect(games[1].stage.rendererName).toBe('webgl');
    for (let round = 0; round < 3; round++) {
      const [reference, drawn] = games.map(({ stage, edit }) => {
        for (let i = 0; i < 60; i++) edit();
        stage.step(0.15);
        return pixelsOf(stage.canvas);
      });
      // In one, a box clip lets a sliver of a row through on a canvas. WebGL snaps that clip to whole pixels.
      const limits = { ...LIMITS, outliers: Math.max(seed === 6 ? 24 : 0, AMONG_SLIVERS.outliers) };
      expectAlike(reference, drawn, games[0].stage.canvas.width, limits);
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
    drawn.forEach((picture, i) => expectAlike(reference[i], picture, 192, { ...LIMITS, tolerance: 48 }));
  });
}
