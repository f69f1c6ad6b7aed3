import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { Camera, follow, LayerColor, moveTo, Node, Scene, slideTransition, Stage } from 'zelkova2d';
import { easelOn } from '../nodes/easel';
import { collect } from '../support/garbage';
import { expectCode } from '../support/errors';

function setUp(options = {}, stageOptions = {}) {
  const stage = new Stage({ width: 400, height: 200, ...stageOptions });
  const world = stage.root.addChild(new Node());
  const camera = world.addChild(new Camera(options));
  return { stage, world, camera, hero: world.addChild(new Node()) };
}

const near = (x, y) => ({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3) });
const onStage = (node) => node.convertToWorldSpace({ x: 0, y: 0 });

test('it shows its position in the middle, zoomed and turned, and converts both ways', () => {
  const { world, camera } = setUp({ zoom: 2 });
  world.attr({ width: 500, height: 300, anchorX: 0.5, anchorY: 0.25 });
  camera.lookAt({ x: 1000, y: 500 });
  expect(camera.toStage({ x: 1010, y: 500 })).toEqual(near(220, 100));
  expect(camera.getVisibleRect()).toEqual({ x: 900, y: 450, width: 200, height: 100 });
  camera.rotation = 90;
  expect(camera.toStage({ x: 1010, y: 500 })).toEqual(near(200, 120));
  expect(camera.fromStage({ x: 200, y: 120 })).toEqual(near(1010, 500));
});

test('it moves after all game code, so a target at any depth is in the middle of every frame', () => {
  const { stage, world, camera } = setUp({ zoom: 1.5 });
  const cart = world.addChild(new Node()).attr({ scale: 2, rotation: 30 });
  const rider = cart.addChild(new Node());
  camera.follow(rider, { offset: { x: 0, y: 20 } });
  cart.runAction(moveTo(1, { x: 300, y: 80 }));
  rider.schedule((dt) => (rider.x += 300 * dt));
  for (const dt of [0.016, 0.1, 0.003]) {
    stage.step(dt);
    expect(onStage(rider)).toEqual(near(200, 70));
  }
});

test('a target moves freely in the dead zone, and drags it at its edge', () => {
  const { stage, camera, hero } = setUp();
  camera.follow(hero, { deadZone: { width: 40, height: 20 } });
  const path = [
    [19, -9],
    [50, -30],
    [20, -15],
  ].map(([x, y]) => {
    hero.setPosition(x, y);
    stage.step(0.1);
    return [camera.x, camera.y];
  });
  expect(path).toEqual([
    [0, 0],
    [30, -20],
    [30, -20],
  ]);
});

test('smoothing, the dead zone and a shake give the same path at any frame rate', () => {
  const [slow, ...others] = [10, 30, 60, 240].map((rate) => {
    const { stage, camera, hero } = setUp();
    camera.follow(hero, { smoothing: 0.3, deadZone: { width: 50, height: 0 } });
    camera.shake({ duration: 1.5, frequency: 13, seed: 4 });
    const path = [];
    for (let frame = 1; frame <= rate * 2; frame++) {
      hero.x = 200 * Math.min(frame / rate, 1);
      stage.step(1 / rate);
      if (frame % (rate / 10) === 0) path.push(onStage(hero));
    }
    return path;
  });
  for (const path of others) expect(path).toEqual(slow.map(({ x, y }) => near(x, y)));
  // A second after the hero has stopped, e^(-1 / 0.3) is left of a lag of about 57.
  expect(slow.at(-1).x).toBeCloseTo(227, 0);
});

test('a shake follows its seed, stays within its strength, and ends', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => {
    const { stage, camera, hero } = setUp();
    camera.shake({ strength: 5, duration: 0.3, seed });
    return Array.from({ length: 20 }, () => (stage.step(1 / 60), onStage(hero).x - 200));
  });
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  expect(Math.max(...first.map(Math.abs))).toSatisfy((furthest) => furthest > 1 && furthest <= 5);
  expect(first.at(-1)).toBe(0);
});

test('in a corner of its bounds, it still shakes, and shows nothing past them', () => {
  const { stage, camera } = setUp({ zoom: 2, bounds: { x: 0, y: 0, width: 1000, height: 101 } });
  camera.shake({ strength: 20 });
  const views = Array.from({ length: 24 }, () => (stage.step(1 / 60), camera.getVisibleRect()));
  expect(Math.min(...views.flatMap(({ x, y }) => [x, y, 1 - y]))).toBeGreaterThan(-1e-9);
  expect(views.filter(({ x }) => x > 0.01).length).toBeGreaterThan(18);
});

test('the view stays inside its bounds, centres on smaller ones, and follows a resize', () => {
  const { stage, world, camera } = setUp({ bounds: { x: 0, y: 0, width: 1000, height: 150 } });
  camera.lookAt({ x: 5000, y: 0 });
  expect(camera.getVisibleRect()).toEqual({ x: 600, y: -25, width: 400, height: 200 });
  stage.setDesignResolutionSize(600, 100);
  stage.render();
  expect(world.convertToWorldSpace({ x: 1000, y: 75 })).toEqual(near(600, 50));
});

test('zooming about a point keeps what is under it', () => {
  const { camera } = setUp({ viewport: { x: 100, y: 0, width: 300, height: 200 } });
  camera.rotation = 25;
  const under = camera.fromStage({ x: 330, y: 40 });
  camera.zoomAbout(3, { x: 330, y: 40 });
  expect(camera.zoom).toBe(3);
  expect(camera.toStage(under)).toEqual(near(330, 40));
  expect(camera.toStage(camera)).toEqual(near(250, 100));
});

test('a layer with parallax scrolls at its share, and the game can still move it', () => {
  const { stage, world, camera } = setUp();
  const hills = world.addChild(new Node());
  camera.setParallax(hills, 0.25, 0);
  camera.lookAt({ x: 100, y: 60 });
  expect(onStage(hills)).toEqual(near(175, 100));
  hills.x += 7;
  camera.x = 200;
  stage.step(0.1);
  expect(onStage(hills)).toEqual(near(157, 100));
});

test('it waits while its target is gone, and costs no frame at rest', () => {
  const { stage, camera, hero } = setUp();
  camera.follow(hero, { smoothing: 0.1 });
  hero.x = 50;
  for (let i = 0; i < 30; i++) stage.step(0.1);
  expect([camera.x, stage.stats.visited]).toEqual([50, 0]);
  hero.destroy();
  stage.step(0.1);
  expect(camera.x).toBe(50);
});

test.each([1, 2.5])(
  'with pixel art at zoom %d, the world moves by whole pixels and the hero holds still',
  (zoom) => {
    const { stage, world, camera, hero } = setUp({ zoom }, { pixelArt: true });
    camera.follow(hero, { smoothing: 0.1 });
    const heroPlaces = new Set();
    for (let frame = 0; frame < 200; frame++) {
      const before = world.x;
      hero.x += 0.737;
      stage.step(1 / 60);
      expect(world.x).toBeCloseTo(Math.round(world.x), 6);
      expect(world.x).toBeLessThanOrEqual(before);
      if (frame > 100) heroPlaces.add(Math.round(onStage(hero).x));
    }
    expect(heroPlaces.size).toBe(1);
  },
);

test('bad calls throw, and change nothing', () => {
  const { camera, hero } = setUp();
  expectCode('INVALID_NUMBER', () => (camera.zoom = NaN));
  expectCode('NOT_A_NODE', () => camera.follow({ x: 0, y: 0 }));
  expectCode('INVALID_ARGUMENT', () => camera.follow(hero, { lerp: 0.1 }));
  expect(expectCode('INVALID_ARGUMENT', () => new Camera().toStage({ x: 0, y: 0 })).message).toMatch(
    /Add the camera/,
  );
  expect(camera.zoom).toBe(1);
});

test('a parallax layer is left alone outside the world, and goes home when the camera leaves', () => {
  const { stage, world, camera, hero: layer } = setUp();
  layer.x = 7;
  camera.setParallax(layer, 0.5);
  camera.x = 100;
  stage.step(0);
  expect(layer.x).toBe(57);
  layer.removeFromParent();
  stage.root.addChild(layer);
  camera.x = 300;
  stage.step(0);
  expect(layer.x).toBe(57);
  const inside = world.addChild(new Node());
  camera.setParallax(inside, 0.5);
  expect(inside.x).toBe(150);
  world.removeChild(camera);
  expect([layer.x, inside.x]).toEqual([57, 0]);
});

test.each([0, 0.2])(
  'it keeps pace with a target that is drawn between fixed steps, with smoothing %d',
  (smoothing) => {
    const { stage, camera, hero } = setUp({}, { fixedStep: 1 / 60 });
    let [before, now] = [0, 0];
    hero.schedule((dt) => ([before, now] = [now, now + 600 * dt]));
    stage.onBeforeDraw = () => (hero.x = before + (now - before) * stage.stepFraction);
    camera.follow(hero, { smoothing });
    for (let frame = 0; frame < 600; frame++) {
      stage.step(1 / 144);
      if (frame > 580) expect(onStage(hero)).toEqual(near(200 + 600 * smoothing, 100));
    }
  },
);

test('a hook that does not move the target changes nothing, and finds the camera up to date', () => {
  const [plain, hooked] = [false, true].map((hasHook) => {
    const { stage, camera, hero } = setUp({}, { fixedStep: 1 / 60 });
    hero.schedule((dt) => (hero.x += 300 * dt));
    camera.follow(hero, { smoothing: 0.2 });
    stage.step(1 / 60);
    let seen;
    if (hasHook) stage.onBeforeDraw = () => (seen = camera.toStage(hero).x);
    return Array.from(
      { length: 60 },
      () => (stage.step(1 / 144), [onStage(hero).x, seen ?? onStage(hero).x]),
    );
  });
  expect(hooked).toEqual(plain);
});

test('it keeps to a target that is drawn between steps through a change of time scale', () => {
  const { stage, world, camera, hero } = setUp({}, { fixedStep: 1 / 60 });
  let [before, now] = [0, 0];
  hero.schedule((dt) => ([before, now] = [now, now + 600 * dt]));
  stage.onBeforeDraw = () => (hero.x = before + (now - before) * stage.stepFraction);
  camera.follow(hero);
  for (let frame = 0; frame < 80; frame++) {
    if (frame === 21) world.timeScale = 0.05;
    stage.step(1 / 144);
    if (frame > 5 && Math.abs(frame - 22) > 2) expect(onStage(hero), `${frame}`).toEqual(near(200, 100));
  }
});

test('with fixed steps, it moves when its target does, so the target never trembles', () => {
  const { stage, camera, hero } = setUp({}, { fixedStep: 1 / 60 });
  hero.schedule((dt) => (hero.x += 600 * dt));
  camera.follow(hero, { smoothing: 0.1 });
  for (let frame = 0; frame < 300; frame++) {
    stage.step(1 / 144);
    if (frame > 280) expect(onStage(hero)).toEqual(near(260, 100));
  }
});

test('a weak shake does not cut a strong one short', () => {
  const [alone, joined] = [0, 2].map((strength) => {
    const { stage, camera, hero } = setUp();
    camera.shake({ strength: 40, duration: 1 });
    if (strength) camera.shake({ strength, duration: 0.1 });
    return Array.from({ length: 60 }, () => (stage.step(1 / 60), onStage(hero).x - 200));
  });
  expect(joined).toEqual(alone);
  expect(Math.max(...joined.map(Math.abs))).toBeGreaterThan(15);
});

test('the first camera moves the world, until another is activated or it leaves', () => {
  const { stage, world, camera, hero } = setUp();
  const second = world.addChild(new Camera({ zoom: 2 })).attr({ x: 50 });
  const seen = () => (stage.step(0.1), [onStage(hero).x, camera.isActive, second.isActive]);
  expect([seen(), second.toStage(hero).x, onStage(hero).x]).toEqual([[200, true, false], 100, 200]);
  second.activate();
  expect(seen()).toEqual([100, false, true]);
  second.removeFromParent();
  expect(seen()).toEqual([200, true, false]);
});

test.each([
  ['a camera', (level, hero) => level.addChild(new Camera({ zoom: 2 })).follow(hero)],
  ['follow', (level, hero) => level.runAction(follow(hero))],
])('a scene that is moved by %s slides in, and fills its share of the stage', (_, watch) => {
  const { stage, at } = easelOn(createCanvas);
  const level = new Scene();
  level.addChild(new LayerColor('lime', 4000, 4000));
  const hero = level.addChild(new Node()).attr({ x: 2000, y: 2000 });
  watch(level, hero);
  stage.runScene(level, slideTransition(1));
  stage.step(0.5);
  expect(onStage(hero)).toEqual(near(75, 50));
  expect([at(23, 50) === 'lime', at(27, 5), at(98, 95)]).toEqual([false, 'lime', 'lime']);
  stage.step(1);
  expect(onStage(hero)).toEqual(near(50, 50));
});

test.each([
  ['a camera', (world, hero) => world.addChild(new Camera()).follow(hero)],
  ['follow', (world, hero) => world.runAction(follow(hero))],
])('%s does not keep the removed level that it followed', async (_, watch) => {
  const stage = new Stage({ width: 10, height: 10 });
  const world = stage.root.addChild(new Node());
  const level = new WeakRef(world.addChild(new Node()));
  watch(world, level.deref().addChild(new Node()));
  stage.step(0.1);
  level.deref().removeFromParent();
  for (let frame = 0; frame < 190; frame++) stage.step(0.1);
  await collect();
  expect(level.deref()).toBeUndefined();
  stage.step(0.1);
});

test('it turns with its target the short way round, alike at any frame rate, and the offset turns too', () => {
  const turned = (rate) => {
    const { stage, camera, hero } = setUp();
    hero.rotation = 170;
    camera.follow(hero, { rotate: true, smoothing: 0.2 });
    stage.step(0.01);
    hero.schedule((dt) => (hero.rotation = ((hero.rotation + 100 * dt + 180) % 360) - 180));
    for (let i = 0; i < rate; i++) stage.step(1 / rate);
    return camera.rotation;
  };
  for (const rate of [20, 144]) expect(turned(rate)).toBeCloseTo(270 - 20 * (1 - Math.exp(-5)), 5);

  const { stage, world, camera } = setUp();
  const rider = world
    .addChild(new Node().attr({ rotation: 60 }))
    .addChild(new Node().attr({ rotation: 30, scaleX: -1 }));
  camera.follow(rider, { rotate: true, offset: { x: 0, y: 50 } });
  stage.step(0.1);
  expect([camera.rotation, onStage(rider)]).toEqual([expect.closeTo(90), near(200, 50)]);
  expectCode('INVALID_ARGUMENT', () => camera.follow(rider, { rotate: 1 }));
});

test('looking at the followed node cuts to where following would end', () => {
  const { stage, camera, hero } = setUp();
  camera.follow(hero, { smoothing: 0.3, offset: { x: 0, y: 80 } });
  hero.x = 2000;
  camera.lookAt(hero);
  stage.step(1 / 60);
  expect(camera.getPosition()).toEqual(near(2000, 80));
});
