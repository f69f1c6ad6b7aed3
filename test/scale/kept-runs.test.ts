// What a frame visits once a layer keeps its records, and that one which cannot keep them seldom tries.
import { expect, onTestFinished, test } from 'vitest';
import { Label, Node, Sprite, Stage } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics';
import { seededRandom } from '../support/random';
import { blankTexture, recordingStage } from '../support/recording-canvas';

const COUNT = 2000;
/** The root and the layer. */
const PARENTS = 2;
const texture = blankTexture(4, 4);

function crowd({
  count = COUNT,
  side = 380,
  ySort = false,
  stage = new Stage({ width: 400, height: 400 }),
} = {}) {
  const { between } = seededRandom(1);
  const layer = stage.root.addChild(new Node().attr({ ySort }));
  const spawn = () =>
    layer.addChild(new Sprite(texture).attr({ x: between(10, side), y: between(10, side) }));
  const sprites = Array.from({ length: count }, spawn);
  onTestFinished(() => {
    layer.destroy();
    stage.dispose();
  });
  /** How many children each frame visited. */
  const play = (frames: number, change: (frame: number) => unknown) =>
    Array.from({ length: frames }, (_, frame) => {
      change(frame);
      stage.invalidate();
      stage.render();
      return stage.stats.visited - PARENTS;
    });
  play(16, () => {});
  return { stage, layer, sprites, spawn, play };
}

const some = (sprites) => sprites.filter((_, i) => i % 100 === 0);

test.each([
  ['moving every sprite', 0, ({ sprites }) => sprites.forEach((sprite) => (sprite.x += 0.25))],
  [
    'moving, turning and scaling the layer',
    0,
    ({ layer }, frame) => layer.attr({ x: frame, rotation: frame / 20, scale: 1 - frame / 99 }),
  ],
  ['tinting 20', 20, ({ sprites }, frame) => some(sprites).forEach((sprite) => sprite.setColor(frame, 0, 0))],
  ['turning 20', 20, ({ sprites }) => some(sprites).forEach((sprite) => sprite.rotation++)],
  [
    'replacing 3',
    6,
    ({ sprites, spawn }) => sprites.splice(500, 3).forEach((gone) => (gone.removeFromParent(), spawn())),
  ],
])('%s visits %i of a crowd', (_, visits, change) => {
  const game = crowd();
  expect(new Set(game.play(20, (frame) => change(game, frame)))).toEqual(new Set([visits]));
  expect(game.stage.stats.drawn).toBe(COUNT);
  validateCore();
});

test.each([false, true])('a crowd whose members keep being replaced stays kept, with ySort %s', (ySort) => {
  const { sprites, spawn, play } = crowd({ ySort });
  const replaced = ySort ? 2 : 100;
  const visits = play(40, (frame) => {
    for (const gone of sprites.splice(frame * 7, replaced)) gone.removeFromParent();
    for (let i = 0; i < replaced; i++) sprites.push(spawn());
  });
  expect(Math.max(...visits)).toBeLessThanOrEqual(2 * replaced);
  validateCore();
});

test('walkers in a y-sorted crowd pass the others with no visit and no sort', () => {
  const { stage, sprites, play } = crowd({ ySort: true });
  expect(Math.max(...play(10, () => some(sprites).forEach((sprite) => (sprite.y += 1.5))))).toBe(0);
  expect(stage.stats.sorted).toBe(0);
  const heights = stage.getDrawnNodes().map((node) => node.y);
  expect(heights).toEqual([...heights].sort((a, b) => b - a));
});

test('only the labels in a crowd are visited', () => {
  const { sprites, play } = crowd();
  for (const sprite of some(sprites)) sprite.addChild(new Label('Tag'));
  expect(play(3, () => {}).slice(1)).toEqual([40, 40]);
});

test('a scrolling world is built again only now and then, and never by much more than is in view', () => {
  const { stage, layer, play } = crowd({ count: 20_000, side: 1600 });
  const visits = play(120, () => (layer.x -= 2));
  expect(visits.filter(Boolean).length).toBeOneOf([5, 6, 7]);
  expect(Math.max(...visits)).toBeLessThan(1.6 * stage.stats.drawn);
});

test('a crowd that keeps turning is walked, with ever fewer tries to keep it', () => {
  const { sprites, play } = crowd({ count: 300 });
  // A frame that gives a run up has rewritten some of it first.
  const tries = play(600, () => sprites.forEach((sprite) => sprite.rotation++)).filter(
    (visits) => visits > 300,
  );
  expect(tries.length).toBeOneOf([5, 6, 7]);
  expect(play(530, () => {}).at(-1)).toBe(0);
});

test('a kept crowd that leaves the view falls asleep', () => {
  const { stage, sprites, play } = crowd();
  for (const sprite of sprites.slice(10)) sprite.x += 5000;
  play(40, () => {});
  sprites[0].localZOrder++;
  expect(play(1, () => {})[0]).toBeLessThan(50);
  expect(stage.stats.drawn).toBe(10);
});

test('a kept sprite a million units out moves by a hundredth of a pixel', () => {
  const { stage, canvas } = recordingStage();
  const { layer, sprites, play } = crowd({ count: 200, side: 90, stage });
  layer.x = -1e6;
  for (const sprite of sprites) sprite.x += 1e6;
  play(40, () => {});
  const lefts: number[] = [];
  const visits = play(6, () => {
    lefts.push(canvas.picture[0].corners[0]);
    sprites[0].x += 0.01;
  });
  expect(Math.max(...visits)).toBe(0);
  lefts.slice(1).forEach((left, i) => expect(left - lefts[i]).toBeCloseTo(0.01, 4));
});
