// Steady frames allocate under 1 kB, with fractions everywhere, in a minified build.
import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadTileMap, Texture } from 'zelkova2d';
import { collect, expectNoGarbage, minifiedLibrary } from '../support/garbage';
import { asUrl, filled, FLIP_X, mapFile, tileLayer } from '../tiles/maps';

const z = await minifiedLibrary();
const COUNT = 5000;
const texture = z.Texture.from({ width: 64, height: 64 });
const ignore = () => {};

/** Headless, unless given a canvas. */
function stageWith(options = {}) {
  const stage = new z.Stage({ width: 200, height: 100, pixelRatio: 1, ...options });
  onTestFinished(() => stage.dispose());
  const addSprites = (count, parent = stage.root) =>
    Array.from({ length: count }, () => parent.addChild(new z.Sprite(texture)));
  return { stage, addSprites, step: () => stage.step(1 / 60) };
}

/** A real canvas makes garbage of its own in every call. */
function silentCanvas() {
  const context = { canvas: { width: 200, height: 100 } };
  const calls =
    'clearRect setTransform drawImage putImageData save restore moveTo lineTo closePath beginPath rect clip fillRect';
  for (const name of calls.split(' ')) context[name] = ignore;
  return Object.assign(context.canvas, { getContext: () => context });
}

test('5,000 sprites move and are drawn', () => {
  const { stage, addSprites } = stageWith({ canvas: silentCanvas(), compositor: 'never' });
  const sprites = addSprites(COUNT);
  let frame = 0;
  const play = () => {
    frame++;
    for (let i = 0; i < COUNT; i++) sprites[i].setPosition(((i + frame) % 200) + 0.25, (i % 97) * 1.01);
    stage.render();
  };
  for (let i = 0; i < 10; i++) play();
  const { wasmBytes } = z.memoryStats();
  expectNoGarbage(play);
  expect([stage.stats.drawn, z.memoryStats().wasmBytes]).toEqual([COUNT, wasmBytes]);
});

test('actions of mixed kinds and easings run and repeat, among updates, timers and time scales', () => {
  const point = { x: 3.5, y: 1.25 };
  const kinds = [
    z.moveBy(0.31, point),
    z.jumpBy(0.23, 1.5, 2.5, 9.5, 2),
    z.bezierBy(0.37, [point, point, point]),
    z.scaleBy(0.29, 1.5),
    z.sequence(z.rotateBy(0.19, 33.3), z.callFunc(ignore), z.delayTime(0.05)),
    z.spawn(z.fadeOut(0.41), z.tintBy(0.2, -9, -9, -9)),
    z.speed(z.repeat(z.blink(0.3, 2), 2), 1.7),
  ];
  const easings = [
    z.easeSineInOut,
    z.easeBackOut,
    z.easeBounceOut,
    z.easeElasticIn,
    z.easeCircleOut,
    z.easeIn(2.5),
  ];
  const { stage, addSprites, step } = stageWith();
  const slowed = stage.root.addChild(new z.Node());
  slowed.timeScale = 0.3;
  for (let i = 0; i < COUNT; i++) {
    const [sprite] = addSprites(1, i % 2 ? slowed : stage.root);
    const action = kinds[i % kinds.length].easing(easings[i % easings.length]);
    sprite.runAction(z.repeatForever(z.sequence(action, action.reverse()))).speed = 1 + i / COUNT;
    if (i % 9) continue;
    sprite.scheduleUpdate();
    sprite.schedule(ignore, 1000);
  }
  expect(stage.counts.actions).toBe(COUNT);
  expectNoGarbage(step);
});

test('5,000 sprites change frame', () => {
  const frames = [9, 11, 13].map((side) => {
    const options = {
      scale: 2,
      sourceSize: { width: side + 2, height: 15 },
      pivot: { x: 0.5, y: side / 20 },
    };
    return new z.SpriteFrame(texture, { x: 0, y: 0, width: side, height: side }, options);
  });
  const walk = z.repeatForever(z.animate(frames, 0.03));
  const { stage, addSprites, step } = stageWith();
  addSprites(COUNT).forEach((sprite, i) => (sprite.runAction(walk).speed = 1 + i / COUNT));
  expect(stage.counts.actions).toBe(COUNT);
  expectNoGarbage(step);
});

test('a layer follows a hero, in fixed steps', () => {
  const { stage, addSprites, step } = stageWith({ fixedStep: 1 / 120 });
  const [layer] = addSprites(1);
  const [hero] = addSprites(1, layer);
  layer.setScale(1.5);
  hero.runAction(z.repeatForever(z.moveBy(1, 30.5, 7.25)));
  layer.runAction(z.follow(hero, { x: 0.5, y: 0.5, width: 1e5, height: 1e5 }));
  for (let i = 0; i < 3000; i++) step();
  expectNoGarbage(step);
  expect(layer.convertToWorldSpace(hero.getPosition()).x).toBeCloseTo(stage.width / 2);
});

test('a hundred emitters run', () => {
  const { stage, step } = stageWith();
  const emitters = Array.from({ length: 100 }, () =>
    stage.root.addChild(new z.ParticleSystem(texture, { rate: 500.5, spin: [-90, 90] })),
  );
  stage.step(1);
  expectNoGarbage(step);
  expect(emitters[0].particleCount).toBeGreaterThanOrEqual(500);
});

/** The compositor reads pixels back from canvases of its own, so those are real but for the call that each frame makes. */
function silenceUploads() {
  vi.stubGlobal('OffscreenCanvas', function (width, height) {
    const canvas = createCanvas(width, height);
    canvas.getContext('2d').putImageData = ignore;
    return canvas;
  });
  vi.stubGlobal('ImageData', class {});
  onTestFinished(() => void vi.unstubAllGlobals());
}

test('clips, groups, tilings and blend modes are composited', () => {
  silenceUploads();
  const { stage } = stageWith({ canvas: silentCanvas(), compositor: 'always', partialRedraw: false });
  const texture = z.Texture.from(createCanvas(4, 4));
  const world = stage.root.addChild(new z.Node());
  for (let i = 0; i < 10; i++) {
    const parents = [
      new z.ClippingNode(new z.Path().circle({ x: 0.5, y: 0 }, 3.3)),
      new z.ClippingNode({ x: 0.3, y: 0, width: 2.5, height: 3 }),
      new z.Node().attr({ isolated: true, opacity: 200 }),
      new z.Node().attr({ cached: true }),
      new z.TilingSprite(texture, 9.5, 7.5),
      new z.LayerColor('#f008', 3.5, 3),
    ];
    for (const parent of parents) {
      world.addChild(parent).setPosition(9.3 + i * 7, 20.1);
      parent.addChild(new z.Sprite(texture)).blendMode = i % 2 ? 'multiply' : 'add';
    }
  }
  let frame = 0;
  expectNoGarbage(() => {
    world.x = ++frame % 7;
    stage.render();
  });
  expect(stage.stats).toMatchObject({ batched: 80, unbatched: 0 });
});

test('2,000 particles are composited', () => {
  silenceUploads();
  const { stage, step } = stageWith({ canvas: silentCanvas() });
  const dot = createCanvas(2, 2);
  dot.getContext('2d').fillRect(0, 0, 2, 2);
  const spark = z.Texture.from(dot);
  stage.root
    .addChild(new z.ParticleSystem(spark, { rate: 3000.5, maxParticles: 2000 }))
    .setPosition(99.5, 50.5);
  stage.step(1);
  expectNoGarbage(step);
  expect(stage.stats.batched).toBe(1);
});

test('a sprite takes at most 480 bytes, in the heap and the core together', async () => {
  const MANY = 100_000;
  // A copy of its own has no spare slots from other tests.
  const fresh = await minifiedLibrary();
  const stage = new fresh.Stage({ width: 200, height: 100 });
  onTestFinished(() => stage.dispose());
  const art = fresh.Texture.from({ width: 64, height: 64 });
  const used = async () => (await collect(), process.memoryUsage().heapUsed + fresh.memoryStats().wasmBytes);
  const before = await used();
  for (let i = 0; i < MANY; i++) stage.root.addChild(new fresh.Sprite(art)).setPosition(i + 0.5, 0.5);
  stage.render();
  expect(((await used()) - before) / MANY).toBeLessThanOrEqual(480);
});

test('a running tween is small', async () => {
  const { addSprites, step } = stageWith();
  const sprites = addSprites(COUNT);
  await collect();
  const before = process.memoryUsage().heapUsed;
  sprites.forEach((sprite, i) => {
    const [there, back] = [0.5, 0.25].map((y) => z.moveTo(1.5, i + 0.5, y).easing(z.easeSineInOut));
    sprite.runAction(z.repeatForever(z.sequence(there, back)));
  });
  step();
  await collect();
  // Node's pointers are twice the size of a browser's, where the benchmark measures this.
  expect((process.memoryUsage().heapUsed - before) / COUNT).toBeLessThan(1400);
});

test('a camera follows a hero over a map with parallax and sorted rows', async () => {
  const { stage, step } = stageWith({ canvas: silentCanvas(), compositor: 'never', pixelArt: true });
  const cells = filled(100, 100, (column, row) => 1 + ((column + row) % 9) + (column % 7 ? 0 : FLIP_X));
  const layers = [tileLayer('far', cells, { parallaxx: 0.7 }), tileLayer('near', cells)];
  // The minified copy's files are gone by now, so it cannot load its readers.
  const data = await loadTileMap(asUrl(mapFile({ layers })), { image: Texture.from(texture.source) });
  const world = stage.root.addChild(new z.Node());
  const map = world.addChild(new z.TileMap(data, { ySort: 'near' }));
  const hero = map.getLayer('near').addChild(new z.Sprite(texture));
  const camera = world.addChild(new z.Camera({ zoom: 1.3, bounds: map.getBoundingBox() }));
  camera.follow(hero, { smoothing: 0.2 });
  let angle = 0;
  expectNoGarbage(() => {
    angle += 0.01;
    hero.setPosition(500 + Math.cos(angle) * 200, 500 + Math.sin(angle) * 200);
    step();
  });
  expect(stage.stats.drawn).toBeGreaterThan(8);
});

test('a map of four layers scrolls from afar', () => {
  const { stage, step } = stageWith({ canvas: silentCanvas(), compositor: 'never' });
  const image = createCanvas(16, 16);
  image.getContext('2d').fillRect(0, 0, 12, 12);
  const tiles = z.gridAtlas(z.Texture.from(image), { frameWidth: 16, frameHeight: 16 });
  const world = stage.root.addChild(new z.Node()).attr({ scale: 0.23 });
  for (let i = 0; i < 4; i++) world.addChild(new z.TileLayer({ tiles, cells: filled(100, 100, 1) }));
  let angle = 0;
  expectNoGarbage(() => {
    world.x = Math.cos((angle += 0.01)) * 50 - 60;
    step();
  });
  expect(stage.stats.drawn).toBe(4);
});

test('a crowd moves on a split screen, with parallax and a node left out', () => {
  const { stage, addSprites, step } = stageWith({ canvas: silentCanvas(), compositor: 'never' });
  const world = stage.root.addChild(new z.Node()).attr({ visible: false });
  const sprites = addSprites(200, world);
  for (const x of [0, 100]) {
    const view = stage.root.addChild(new z.View(world, { width: 100, height: 100, zoom: 1.3 })).attr({ x });
    view.camera.follow(sprites[x], { smoothing: 0.2 });
    view.camera.setParallax(sprites[1], 0.7);
    view.exclude = [sprites[2]];
  }
  let frame = 0;
  expectNoGarbage(() => {
    frame++;
    for (let i = 0; i < 200; i++) sprites[i].setPosition(((i + frame) % 200) + 0.25, (i % 97) * 1.01);
    step();
  });
  expect(stage.stats.skipped).toBe(false);
});

test('10,000 sprites over eight textures move among labels on WebGL', () => {
  const calls = `activeTexture attachShader bindBuffer bindFramebuffer bindTexture blendFuncSeparate bufferData
    bufferSubData clear clearColor compileShader createBuffer createShader createTexture deleteBuffer deleteFramebuffer
    deleteShader deleteTexture disable drawArraysInstanced drawElements getExtension isContextLost enable enableVertexAttribArray getUniformLocation linkProgram
    pixelStorei scissor shaderSource texParameteri texStorage2D texSubImage2D uniform1i uniform1iv uniform4f uniform4fv useProgram
    vertexAttribDivisor vertexAttribIPointer vertexAttribPointer viewport`;
  const gl = {
    ...Object.fromEntries(calls.split(/\s+/).map((name) => [name, ignore])),
    canvas: Object.assign(new EventTarget(), { width: 200, height: 100, getContext: () => gl }),
    drawingBufferWidth: 200,
    drawingBufferHeight: 100,
    TEXTURE0: 0,
    createProgram: () => ({}),
    getProgramParameter: () => true,
    getParameter: () => 4096,
  };
  vi.stubGlobal('WebGL2RenderingContext', Object);
  onTestFinished(() => void vi.unstubAllGlobals());
  const renderer = z.webgl({ software: true });
  const { stage, addSprites } = stageWith({ canvas: gl.canvas, renderer });
  const textures = Array.from({ length: 8 }, () => z.Texture.from(silentCanvas(600, 9)));
  const nodes = addSprites(10_000);
  nodes.forEach((sprite, i) => sprite.setTexture(textures[i % 8]));
  for (let i = 0; i < 40; i++) nodes.push(stage.root.addChild(new z.Label(`Player ${i}`)));
  let frame = 0;
  expectNoGarbage(() => {
    frame++;
    for (let i = 0; i < nodes.length; i++) nodes[i].setPosition(((i + frame) % 200) + 0.25, (i % 97) * 1.01);
    stage.render();
  });
  // One call for the sprites, which the GPU keeps, and one for the labels.
  expect(renderer.stats).toMatchObject({ drawCalls: 2, quads: 10_040, uploads: 0 });
});

test('200 health bars move, fade and change value, and controls are read', () => {
  const { stage, step } = stageWith({ canvas: silentCanvas(), compositor: 'never' });
  const controls = new z.Controls(stage, { move: ['wasd', 'dpad', 'stick:left'], fire: ['Space', 'pad:A'] });
  controls.attach('move', stage.root.addChild(new z.TouchStick()));
  stage.input.sendKey({ type: 'down', code: 'KeyD' });
  const bars = Array.from({ length: 200 }, () =>
    stage.root.addChild(new z.ProgressBar({ width: 30, height: 5 })),
  );
  let frame = 0;
  stage.root.schedule(() => {
    if (controls.getVector('move').x && !controls.isDown('fire') && !controls.wasPressed('fire')) frame++;
  });
  // V8 inlines only so much into one function, and boxes the fractions that it passes to the rest.
  const changes = [
    (bar, i) => void bar.setPosition(((i + frame) % 200) + 0.25, (i % 97) * 1.01),
    (bar, i) => void (bar.value = ((i + frame) % 100) / 100),
    (bar, i) => void (bar.opacity = 100 + ((i + frame) % 100)),
  ];
  expectNoGarbage(() => {
    for (let i = 0; i < changes.length; i++) bars.forEach(changes[i]);
    step();
  });
  expect([frame > 100, stage.stats.drawn]).toEqual([true, 200]);
});

test('a turning camera, a pin, a route and a touch stick in a clip', () => {
  const { stage, addSprites, step } = stageWith();
  const world = stage.root.addChild(new z.Node());
  const cars = addSprites(200, world);
  const route = z.moveAlong(
    [0.5, 90.5, 30.5].map((x, i) => ({ x, y: i * 20.5 })),
    33.3,
    { rotate: true },
  );
  for (const car of cars) car.runAction(z.repeatForever(route));
  const camera = world.addChild(new z.Camera());
  camera.follow(cars[0], { rotate: true, smoothing: 0.3 });
  z.panAndZoom(camera);
  for (const marker of addSprites(50)) z.pinTo(marker, cars[1], { rotate: true });
  stage.root
    .addChild(new z.ClippingNode({ x: 0.5, y: 0.5, width: 99, height: 99 }))
    .addChild(new z.TouchStick());
  expectNoGarbage(step);
});
