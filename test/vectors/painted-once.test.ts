// Text and shapes are painted once. A back end that takes notes counts the pictures that are new to it.
import { expect, onTestFinished, test } from 'vitest';
import { DrawNode, Label, Node, Path, Stage } from 'zelkova2d';
import { cacheSize, forgetPixels } from '../../src/paint/pixel-cache';
import { recordingBackend } from '../support/recording-backend';

const OUTLINED = { fontSize: 14, outline: { color: '#000', width: 2 } };
const MAKERS = {
  labels: (i) => new Label(`No. ${i}`, { fontSize: 14 }),
  'outlined labels': (i) => new Label(i, OUTLINED),
  shapes: (i) => new DrawNode().drawCircle({ x: 0, y: 0 }, 5 + i / 10, { fill: 'red', stroke: 'blue' }),
};

function setUp() {
  forgetPixels();
  const { calls, canvas, renderer } = recordingBackend();
  const seen = new WeakSet();
  const work = { pictures: 0, pixels: 0, drawnPixels: 0 };
  renderer.$open().quads = ({ pictures }) => {
    for (const picture of pictures.filter(Boolean)) {
      work.drawnPixels += picture.width * picture.height;
      if (seen.has(picture)) continue;
      seen.add(picture);
      work.pictures++;
      work.pixels += picture.width * picture.height;
    }
  };
  const stage = new Stage({ canvas, renderer, width: 1280, height: 720, pixelRatio: 1 });
  onTestFinished(() => stage.dispose());
  /** The work of so many frames, before each of which `change` runs. */
  const play = (frames, change = () => {}) => {
    work.pictures = work.pixels = work.drawnPixels = calls.length = 0;
    for (let frame = 0; frame < frames; frame++) {
      change(frame);
      stage.step(1 / 60);
    }
    return { ...work };
  };
  const crowd = (make, count = 50) =>
    Array.from({ length: count }, (_, i) =>
      stage.root.addChild(make(i)).attr({ x: 100 + i * 7.3, y: 200 + i * 3.1 }),
    );
  return { stage, calls, play, crowd };
}

test.each(Object.keys(MAKERS))('%s that drift, fade and change tint are not painted again', (name) => {
  const { calls, play, crowd } = setUp();
  const nodes = crowd(MAKERS[name]);
  const change = (frame) =>
    nodes.forEach((node) =>
      node.attr({
        x: node.x + 0.37,
        y: node.y + 0.21,
        opacity: 250 - frame,
        color: { r: frame, g: 9, b: 200 },
      }),
    );
  expect(play(3, change).pictures).toBeGreaterThanOrEqual(50);
  expect(play(60, change).pictures).toBe(0);
  expect(calls).not.toContain('pushLayer');
});

test.each(Object.keys(MAKERS))('%s that zoom and turn are painted once for each step of scale', (name) => {
  const { play, crowd } = setUp();
  const nodes = crowd(MAKERS[name]);
  const change = (frame) =>
    nodes.forEach((node) => node.attr({ scale: 1.4 + 0.4 * Math.sin(frame / 5), rotation: frame }));
  play(1);
  expect(play(100, change).pictures).toBeLessThanOrEqual(50 * 3 + 16);
  expect(play(100, change).pictures).toBe(0);
});

test.each(Object.keys(MAKERS))('%s that a zoom outgrows together are painted again in turns', (name) => {
  const { stage, play, crowd } = setUp();
  crowd(MAKERS[name], 72);
  play(1);
  const painted = Array.from({ length: 20 }, () => play(1, () => (stage.root.scale *= 1.02)).pictures);
  // In the first frame, as many again are painted for their very spot.
  expect(Math.max(painted[0] - 16, ...painted.slice(1))).toBe(16);
  expect(painted.reduce((sum, count) => sum + count)).toBeGreaterThanOrEqual(72);
  // A leap would leave them too blurred to wait.
  expect(play(1, () => stage.root.attr({ scale: 3, x: -300, y: -600 })).pictures).toBeGreaterThan(50);
});

test('equal labels, and equal shapes in motion, share one picture', () => {
  const { play, crowd } = setUp();
  crowd(() => new Label('Miss', OUTLINED));
  expect(play(1).pictures).toBe(1);
  const shapes = crowd(() => MAKERS.shapes(0));
  const change = () => shapes.forEach((node) => (node.x += 0.37));
  play(3, change);
  expect(
    play(20, () => change(shapes.push(...crowd(() => MAKERS.shapes(0), 1)))).pictures,
  ).toBeLessThanOrEqual(3);
});

test('labels that differ in any way do not', () => {
  const { play, crowd } = setUp();
  const styles = [
    {},
    { color: 'red' },
    { fontWeight: 'bold' },
    OUTLINED,
    { ...OUTLINED, outline: { color: 'red', width: 2 } },
  ];
  crowd((i) => new Label('Miss', { fontSize: 14, ...styles[i] }), styles.length);
  crowd(() => new Label('Miss', { fontSize: 14 }).attr({ visibleCharacters: 2 }), 1);
  crowd(() => new Label(['Mi', { text: 'ss', color: 'blue' }], { fontSize: 14 }), 1);
  expect(play(1).pictures).toBe(styles.length + 2);
});

test('labels made alike go their own ways, and a style that is changed afterwards is read afresh', () => {
  const style = { fontSize: 10, outline: { color: '#000', width: 1 } };
  const [one, other] = [new Label('12', style), new Label('12', style)];
  one.setStyle({ fontSize: 20 });
  one.visibleCharacters = 1;
  style.outline.width = NaN;
  expect(() => new Label('12', style)).toThrow('outline.width');
  expect([one.height, other.height, other.getStyle().outline.width]).toEqual([25, 12.5, 1]);
});

test('when a crowd stops it is painted afresh a few at a time, and then left alone', () => {
  const { stage, play, crowd } = setUp();
  const nodes = crowd(MAKERS.labels, 100);
  play(10, (frame) => nodes.forEach((node) => (node.scale = 1 + frame / 10)));
  const settling = Array.from({ length: 20 }, () => play(1).pictures);
  expect(Math.max(...settling)).toBe(16);
  expect(settling.reduce((sum, count) => sum + count)).toBe(100);
  expect(stage.stats.skipped).toBe(true);
});

test.each([
  ['lines', (i) => new Path().moveTo(0, i).lineTo(1280, 720 - i)],
  ['curves', (i) => new Path().moveTo(0, i).bezierCurveTo(900, 0, 300, 720, 1280, 720 - i)],
  ['rings', (i) => new Path().circle({ x: 640, y: 360 }, 290 + i)],
])('long %s cost by their ink, and nothing while they are still', (_, path) => {
  const { stage, play } = setUp();
  for (let i = 0; i < 60; i++)
    stage.root.addChild(new DrawNode().drawPath(path(i), { stroke: '#fff', lineWidth: 2 }));
  const dot = stage.root.addChild(MAKERS.shapes(0));
  expect(play(1).pixels / 60).toBeLessThan((1280 * 720) / 8);
  expect(play(10, () => dot.x++).pictures).toBe(0);
});

test('of a vast shape, only what is in view is painted', () => {
  const { stage, play } = setUp();
  const world = stage.root.addChild(new Node());
  world.addChild(
    new DrawNode()
      .drawLine({ x: -1e7, y: -1e7 }, { x: 1e7, y: 1e7 })
      .drawRect({ x: -1e7, y: 0, width: 2e7, height: 50 }),
  );
  expect(play(1).pixels).toBeLessThan((1280 * 720) / 3);
  expect(play(64, () => (world.x -= 2)).pixels).toBeLessThan((1280 * 720) / 8);
});

test('text that never stops changing does not fill the cache', () => {
  const { play, crowd } = setUp();
  const [clock] = crowd(() => new Label('', { fontSize: 100 }), 1);
  expect(play(300, (frame) => (clock.text = `${1e5 + frame}`)).pixels * 4).toBeGreaterThan(40 << 20);
  expect(cacheSize().bytes).toBeLessThan(20 << 20);
});
