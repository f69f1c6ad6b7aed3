// What a large map costs from afar, in work and in memory.
import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CanvasNode, Node, Stage, TileLayer, View, gridAtlas, snapshot } from 'zelkova2d';
import * as cache from '../../src/paint/pixel-cache';
import { Pace, work } from '../../src/tiles/afar/pace';
import { collect } from '../support/garbage';
import { blocks, filled, makeMap, tileLayer } from './maps';

const image = blocks(createCanvas, [['red', 'lime', 'blue', 'yellow']], 16);
const tiles = gridAtlas(image, { frameWidth: 16, frameHeight: 16 });
const checks = (side) => filled(side, side, (column, row) => 2 + ((column * 7 + (row >> 1)) % 3));
const large = checks(700);

function setUp(node, scale, size = { width: 400, height: 300 }) {
  const canvas = createCanvas(1, 1);
  const stage = new Stage({ canvas, pixelRatio: 1, compositor: 'always', ...size });
  onTestFinished(() => stage.dispose());
  stage.root.addChild(node).scale = scale;
  const pixels = () => Buffer.from(canvas.getContext('2d').getImageData(0, 0, size.width, size.height).data);
  const step = (dt = 1 / 60) => workOf(() => stage.step(dt));
  /** The work of each frame until one is skipped. */
  const settle = () => {
    const frames = [step()];
    while (!stage.stats.skipped && frames.length < 200) frames.push(step());
    expect(stage.stats.skipped).toBe(true);
    return frames;
  };
  return { stage, pixels, step, settle };
}

function workOf(action) {
  const before = work.done;
  action();
  return (work.done - before) | 0;
}

test('steps make the detail in slices, with no hole, and end with what one render gives', () => {
  const stepped = setUp(new TileLayer({ tiles, cells: large }), 0.04);
  stepped.step();
  const first = stepped.pixels();
  expect(first.filter((value, i) => i % 4 === 3 && value < 255).length).toBe(0);
  const frames = stepped.settle();
  expect(frames.length).toBeGreaterThan(3);
  expect(Math.max(...frames)).toBeLessThan(650_000);

  const rendered = setUp(new TileLayer({ tiles, cells: large }), 0.04);
  rendered.stage.render();
  expect(stepped.pixels().equals(rendered.pixels())).toBe(true);
  expect(first.equals(rendered.pixels())).toBe(false);
});

test.each([false, true])('a render completes what a step began, with cached %s', (cached) => {
  const [begun, rendered] = [0, 1].map(() =>
    setUp(new TileLayer({ tiles, cells: large }).attr({ cached }), 0.04),
  );
  begun.step();
  begun.stage.render();
  rendered.stage.render();
  expect(begun.pixels().equals(rendered.pixels())).toBe(true);
});

test('zooming all the way out does bounded work in each frame, and scrolling back does none', () => {
  const layer = new TileLayer({ tiles, cells: large });
  const { step, settle } = setUp(layer, 1);
  let most = 0;
  for (; layer.scale > 0.002; layer.scale *= 0.75) most = Math.max(most, step());
  expect(most).toBeLessThan(750_000);
  layer.scale = 0.1;
  settle();
  const scroll = () => [-3, -2, -1, 0].map((x) => ((layer.x = x), step()));
  scroll();
  expect(scroll()).toEqual([0, 0, 0, 0]);
});

test('an edit or an animated tile paints only its own patch, and repaints little of the screen', async () => {
  const cells = checks(100);
  cells[80][20] = 1;
  const animation = [0, 1].map((tileid) => ({ tileid, duration: 1000 }));
  const size = { tilewidth: 16, tileheight: 16 };
  const tileset = { ...size, tiles: [{ id: 0, animation }] };
  const map = await makeMap(image, { ...size, tileset, layers: [tileLayer('all', cells)] });
  const { stage, step, settle } = setUp(map, 0.25);
  settle();
  // One page is sent again, and one of its sixteen patches painted.
  const onePatch = 256 * 256 + 64 * 64 * 6;
  map.getLayer('all').setTileAt(70, 70, 0);
  for (const dt of [0.01, 1]) {
    expect(step(dt)).toSatisfy((done) => done > 0 && done < onePatch);
    expect(stage.stats.repainted).toBeLessThan(0.05);
  }
});

test.each([
  [1, false],
  [1, true],
  [0.25, false],
])(
  'in a cached map at scale %d with ySort %s, an edit repaints little, and as a whole frame would',
  (scale, ySort) => {
    const layer = new TileLayer({ tiles, cells: checks(140) }).attr({ ySort, y: -7 });
    const holder = new Node().attr({ cached: true });
    const painting = new CanvasNode({
      width: 4,
      height: 4,
      live: false,
      bounded: true,
      draw: () => paintings++,
    });
    let paintings = 0;
    holder.addChild(layer);
    holder.addChild(painting).setPosition(30 / scale, 30 / scale);
    const { stage, step, settle, pixels } = setUp(holder, scale);
    settle();
    const [before, paintedBefore] = [pixels(), paintings];
    layer.setTileAt(Math.floor(20 / scale), 135, 0);
    step();
    expect(stage.stats.repainted).toSatisfy((share) => share > 0 && share < 0.05);
    expect(paintings).toBe(paintedBefore);
    const patched = pixels();
    expect(patched.equals(before)).toBe(false);
    holder.cached = false;
    settle();
    expect(pixels().equals(patched)).toBe(true);

    // One that is made out of view shows when the view gets there.
    holder.cached = true;
    settle();
    holder.x = -1000;
    settle();
    layer.setTileAt(1, 135, 0);
    step();
    holder.x = 0;
    settle();
    expect(pixels().equals(patched)).toBe(false);
  },
);

test('a minimap and a near view of one layer both follow an edit', () => {
  const world = new Node();
  const layer = world.addChild(new TileLayer({ tiles, cells: filled(100, 100, 2) }));
  const { stage, settle, pixels } = setUp(world, 1);
  const view = stage.root.addChild(new View(world, { width: 100, height: 100 }));
  view.camera.attr({ zoom: 1 / 16, x: 800, y: 800 });
  view.setAnchorPoint(0, 0);
  view.setPosition(300, 200);
  const colorAt = (x, y) =>
    pixels()
      .subarray(((299 - y) * 400 + x) * 4)
      .subarray(0, 3)
      .join();
  settle();
  expect([colorAt(40, 40), colorAt(302, 202)]).toEqual(['0,255,0', '0,255,0']);
  layer.setTileAt(2, 97, 3);
  settle();
  expect([colorAt(40, 40), colorAt(302, 202), colorAt(303, 202)]).toEqual(['0,0,255', '0,0,255', '0,255,0']);
});

test('two islands half a million cells apart are quick to see whole', async () => {
  const data = filled(16, 16, 2).flat();
  const chunks = [0, 499_968].map((x) => ({ x, y: 0, width: 16, height: 16, data }));
  const map = await makeMap(image, { infinite: true, layers: [{ type: 'tilelayer', name: 'all', chunks }] });
  const { stage } = setUp(map, 0.00005);
  expect(workOf(() => stage.render())).toSatisfy((done) => done > 0 && done < 200_000);
});

test('a full cache is never overfilled, and still leaves no hole', () => {
  cache.forgetPixels();
  onTestFinished(cache.forgetPixels);
  const shelf = new cache.Shelf();
  const taken = cache.CACHE_BUDGET - 400_000;
  cache.keep(shelf, 0, new (class extends cache.Entry {})(), taken);
  const { stage, step, pixels } = setUp(new TileLayer({ tiles, cells: checks(110) }), 0.25);
  for (const draw of [step, step, () => stage.render()]) {
    cache.find(shelf, 0);
    draw();
    expect(cache.cacheSize().bytes).toSatisfy((bytes) => bytes > taken && bytes <= cache.CACHE_BUDGET);
    expect(pixels().filter((value, i) => i % 4 === 3 && value < 255).length).toBe(0);
  }
});

test('many layers on a large screen turn coarser to fit the cache, and a patch does not undo that', () => {
  const chores = [];
  const pace = new Pace({ frame: {}, chores });
  const layer = { refinedAt: 0, isUnfinished: false };
  const sharpnessAfter = (covered, isWhole) => {
    pace.note(layer);
    Object.assign(pace, { covered, isWhole });
    chores[0]();
    return pace.sharpness;
  };
  expect([sharpnessAfter(1280 * 720, true), layer.refinedAt]).toEqual([Math.SQRT2, 0]);
  const covered = 2560 * 1440 * 8;
  const sharpness = sharpnessAfter(covered, true);
  expect(covered * sharpness ** 2 * 4).toSatisfy((bytes) => bytes < cache.CACHE_BUDGET / 4 && bytes > 1e7);
  expect(layer.refinedAt).not.toBe(0);
  expect([sharpnessAfter(100, false), sharpnessAfter(100, true)]).toEqual([sharpness, Math.SQRT2]);
});

test('its pixels go with the map', async () => {
  cache.forgetPixels();
  const { stage, settle } = setUp(new TileLayer({ tiles, cells: checks(140) }), 0.25);
  settle();
  expect(cache.cacheSize().bytes).toBeGreaterThan(1_000_000);
  stage.root.children[0].destroy();
  settle();
  for (let i = 0; i < 5 && cache.cacheSize().bytes > 300_000; i++) await collect();
  // All that stays is the canvas on which tiles were read.
  expect(cache.cacheSize().bytes).toBeLessThan(300_000);
});

test('tiles whose pixels cannot be read are drawn one by one', () => {
  const context = createCanvas(1, 1).getContext('2d');
  const layer = new TileLayer({ tiles, cells: checks(100) });
  const { stage, pixels } = setUp(layer, 0.25);
  stage.compositor = 'never';
  cache.forgetPixels();
  const reading = vi.spyOn(Object.getPrototypeOf(context), 'getImageData').mockImplementation(() => {
    throw new DOMException('tainted', 'SecurityError');
  });
  stage.render();
  stage.invalidate();
  stage.render();
  const tries = reading.mock.calls.length;
  reading.mockRestore();
  // One for each of the three tiles.
  expect(tries).toBe(3);
  onTestFinished(cache.forgetPixels);
  expect(pixels().filter((value, i) => i % 4 === 3 && value < 255).length).toBe(0);
});

test('a snapshot is complete, and two scales of one layer do not disturb each other', () => {
  const layer = new TileLayer({ tiles, cells: large });
  const { stage, step, settle } = setUp(layer, 0.25);
  settle();
  const { source } = snapshot(layer, { scale: 1 / 48 });
  const { data } = source.getContext('2d').getImageData(0, 0, 233, 233);
  expect(data.filter((value, i) => i % 4 === 3 && value < 250).length).toBe(0);
  stage.invalidate();
  expect(step()).toBe(0);
  expect(workOf(() => snapshot(layer, { scale: 1 / 48 }))).toBe(0);
});

test('a screenful of animated tiles changes all at once, in bounded frames, and ends on the right picture', async () => {
  const animation = [0, 2].map((tileid) => ({ tileid, duration: 100 }));
  const size = { tilewidth: 16, tileheight: 16 };
  const tileset = { ...size, tiles: [{ id: 0, animation }] };
  const map = await makeMap(image, {
    ...size,
    tileset,
    layers: [
      tileLayer(
        'sea',
        filled(200, 200, () => 1),
      ),
    ],
  });
  const { stage, step, settle, pixels } = setUp(map, 0.5, { width: 1200, height: 800 });
  const redShare = () => {
    const data = pixels();
    let red = 0;
    for (let i = 0; i < 1000; i++) red += +(data[i * 3836] > 128);
    return red / 1000;
  };
  stage.render();
  const works = [];
  const shares = Array.from({ length: 50 }, () => (works.push(step()), redShare()));
  expect(new Set(shares)).toEqual(new Set([0, 1]));
  expect(Math.max(...works)).toBeLessThan(1_000_000);
  stage.timeScale = 0;
  settle();
  const shown = redShare();
  map.scale = 1;
  stage.render();
  expect(shown).toBe(redShare());
});

test('what is drawn in front of y-sorted tiles from afar is hit, and explained, as in front', () => {
  const layer = new TileLayer({ tiles, cells: checks(50) }).attr({ ySort: true });
  const hero = layer.addChild(new Node().attr({ x: 100, y: 110, width: 16, height: 16, anchorY: 1 }));
  const { stage } = setUp(layer, 1);
  const hitAt = (x, y) => stage.hitTest(x * layer.scale, y * layer.scale);
  expect(hitAt(104, 100)).toBe(layer);
  layer.scale = 0.25;
  expect([hitAt(104, 100), hitAt(300, 300)]).toEqual([hero, layer]);
  expect(stage.explainOrder(layer, hero).front).toBe(hero);
});
