// What is particular to drawing with WebGL: calls, textures, memory, lost contexts and falling back.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import { webgl } from 'zelkova2d/webgl';
import imageUrl from '../../demo/art/card-a.png?url';
import { box, distance, easelOn, point } from '../nodes/easel';
import { expectCode } from '../support/errors';
import { createCanvas, createGlCanvas, onWebgl } from './webgl-canvas';

const MEGABYTE = 1 << 20;

function setUp(options = {}, backEnd = onWebgl()) {
  const easel = easelOn(createCanvas, { ...backEnd, ...options });
  onTestFinished(() => easel.stage.dispose());
  return { ...easel, renderer: backEnd.renderer, gl: backEnd.canvas.getContext('webgl2') };
}

/** A context of its own, whose GPU claims a lower limit. */
function limitedTo(name, limit) {
  const canvas = createGlCanvas();
  const gl = canvas.getContext('webgl2');
  const ask = gl.getParameter.bind(gl);
  gl.getParameter = (key) => (key === gl[name] ? limit : ask(key));
  onTestFinished(() => gl.getExtension('WEBGL_lose_context').loseContext());
  return { canvas, renderer: webgl({ software: true }) };
}

function filled(color, width, height) {
  const context = createCanvas(width, height).getContext('2d');
  context.fillStyle = color;
  context.fillRect(0, 0, width, height);
  return z.Texture.from(context.canvas);
}

/** Too wide to share a page, so that it takes a texture unit. */
const unshared = (color) => filled(color, 600, 2);

function dot(texture, side = 2) {
  const sprite = new z.Sprite(texture);
  sprite.setContentSize(side, side);
  return sprite;
}

/** Counts the context's own textures, whatever the renderer's stats say. */
function watchTextures(gl) {
  const [made, deleted] = ['createTexture', 'deleteTexture'].map((name) => vi.spyOn(gl, name));
  onTestFinished(() => void vi.restoreAllMocks());
  return () => made.mock.calls.length - deleted.mock.calls.length;
}

export function defineWebglTests() {
  describe('draw calls', defineCallTests);
  describe('pictures', definePictureTests);
  describe('memory', defineMemoryTests);
  describe('images that it cannot take as they are', defineImageTests);
  describe('the context', defineContextTests);
}

function defineCallTests() {
  test('10,000 sprites over eight interleaved textures take one', () => {
    const { add, stage, gl, renderer } = setUp();
    const textures = Array.from({ length: 8 }, (_, i) => unshared(`rgb(${i * 30},0,0)`));
    for (let i = 0; i < 10_000; i++) add(dot(textures[i % 8], 1), (i % 100) + 0.5, Math.floor(i / 100) + 0.5);
    const draw = vi.spyOn(gl, 'drawArraysInstanced');
    onTestFinished(() => draw.mockRestore());
    stage.render();
    expect(draw.mock.calls).toEqual([[gl.TRIANGLE_STRIP, 0, 4, 10_000]]);
    expect(renderer.stats).toMatchObject({ drawCalls: 1, quads: 10_000, uploads: 8, textures: 8 });
  });

  test('labels, shapes, small textures, batches and additive sprites do not split a crowd', () => {
    const { add, stage, renderer } = setUp({ background: '#000' });
    for (let i = 0; i < 40; i++) {
      add(dot(filled('red', 4, 4)), i, i).blendMode = i % 2 ? 'add' : 'normal';
      add(new z.Label(`Player ${i}`), i, i);
      add(new z.DrawNode().drawCircle(point(0, 0), i + 1, { fill: 'blue' }), i, i);
      add(new z.SpriteBatchNode()).addChild(new z.LayerColor('#fff', 3, 3));
    }
    stage.render();
    expect(renderer.stats).toMatchObject({ drawCalls: 1, quads: 160, uploads: 120 });
    stage.root.x++;
    stage.render();
    expect(renderer.stats).toMatchObject({ drawCalls: 1, uploads: 0 });
  });

  test.each([4, 8, 16])('forty interleaved textures each show their own colour, with %d units', (units) => {
    const { add, pixels, renderer } = setUp({}, limitedTo('MAX_TEXTURE_IMAGE_UNITS', units));
    const textures = Array.from({ length: 40 }, (_, i) => unshared(`rgb(${i * 6},9,9)`));
    const reds = Array.from({ length: 100 }, (_, x) => (x % 40) * 6);
    reds.forEach((red, x) => add(dot(textures[red / 6], 1), x + 0.5, 99.5));
    const data = pixels();
    expect(reds.map((_, x) => data[x * 4])).toEqual(reds);
    expect(renderer.stats.drawCalls).toBe(Math.ceil(100 / (units - 1)));
  });

  test.each([2, 40])('each of 10,000 tiles over %d textures shows its own colour', (kinds) => {
    const { stage, pixels } = setUp({}, limitedTo('MAX_TEXTURE_IMAGE_UNITS', 16));
    const tiles = Array.from(
      { length: kinds },
      (_, i) => new z.SpriteFrame(unshared(`rgb(${i * 6},9,9)`), box(0, 0, 1, 1)),
    );
    const kindAt = (cell: number) => Math.floor(cell / 7) % kinds;
    const cells = Array.from({ length: 100 }, (_, y) =>
      Array.from({ length: 100 }, (_, x) => kindAt(y * 100 + x) + 1),
    );
    stage.root.addChild(new z.TileLayer({ tiles, cells }));
    const reds = Array.from(pixels()).filter((_, i) => i % 4 === 0);
    expect(reds).toEqual(Array.from({ length: 10_000 }, (_, cell) => kindAt(cell) * 6));
  });

  test('more pictures than its table holds all show their own pixels', () => {
    const { add, pixels, stripes, renderer } = setUp();
    const texture = stripes(['#010000', '#020000', '#030000'], 1);
    // Each has a picture of its own. The last 100, which are on top, lie on both sides of the limit.
    for (let i = 0; i < 16_400; i++) add(new z.Sprite(texture, box(i % 3, 0, 1, 1)), (i % 100) + 0.5, 99.5);
    const data = pixels();
    const reds = Array.from({ length: 100 }, (_, x) => data[x * 4]);
    expect(reds).toEqual(reds.map((_, x) => ((16_300 + x) % 3) + 1));
    expect(renderer.stats.drawCalls).toBe(2);
  });

  test('an idle frame makes no call at all', () => {
    const { add, stage, gl, stripes } = setUp();
    const sprite = add(new z.Sprite(stripes(['red'])), 50, 50);
    add(new z.Label('Still'), 50, 50);
    stage.step(0.1);
    const names = Object.keys(WebGL2RenderingContext.prototype).filter(
      (key) => typeof gl[key] === 'function',
    );
    const spies = names.map((name) => vi.spyOn(gl, name));
    onTestFinished(() => void vi.restoreAllMocks());
    const called = () => names.filter((_, i) => spies[i].mock.calls.length);
    sprite.x += 0;
    stage.step(0.1);
    expect(called()).toEqual([]);
    sprite.x++;
    stage.step(0.1);
    expect(called()).toContain('drawArraysInstanced');
  });
}

function definePictureTests() {
  test.each(['canvas', 'premultiply', 'none'])(
    'a soft white sprite, scaled and turned on white, has no dark fringe (%s)',
    async (kind) => {
      const context = createCanvas(16, 16).getContext('2d');
      const glow = (context.fillStyle = context.createRadialGradient(8, 8, 2, 8, 8, 8));
      glow.addColorStop(0, '#fff');
      glow.addColorStop(1, '#fff0');
      context.fillRect(0, 0, 16, 16);
      const source =
        kind === 'canvas'
          ? context.canvas
          : await createImageBitmap(context.canvas, { premultiplyAlpha: kind });
      const { add, count, channelsAt } = setUp({ background: '#fff' });
      const sprite = add(new z.Sprite(z.Texture.from(source)), 50.3, 49.6);
      Object.assign(sprite, { scale: 4.3, rotation: 25 });
      expect(count((...channels) => Math.min(...channels) < 254)).toBe(0);
      // Half way out it is half transparent. With colours that were not premultiplied it would be all white.
      add(new z.LayerColor('#000', 100, 100)).localZOrder = -1;
      expect(Math.abs(channelsAt(71, 49)[0] - 128)).toBeLessThan(25);
    },
  );

  test.each([
    ['boxes', (area) => area],
    ['paths', (area) => new z.Path().rect(area)],
  ])('five nested %s paint only their intersection, and later siblings keep the outer one', (_, shapeOf) => {
    const { add, at, painted } = setUp();
    const areas = [
      box(10, 10, 80, 80),
      box(20, 0, 80, 99),
      box(0, 30, 99, 70),
      box(0, 0, 70, 99),
      box(0, 0, 99, 60),
    ];
    const clips = areas.map((area) => new z.ClippingNode(shapeOf(area)));
    clips.reduce((outer, inner) => outer.addChild(inner)).addChild(new z.LayerColor('red', 100, 100));
    add(clips[0]);
    expect(painted()).toEqual({ left: 20, bottom: 30, right: 70, top: 60 });
    clips[0].addChild(new z.LayerColor('blue', 100, 20));
    expect([at(15, 15), at(85, 15), at(5, 15), at(50, 5)]).toEqual(['blue', 'blue', 'clear', 'clear']);
  });

  test.each([3, 70])(
    '%d multiplying sprites over partly clear pixels, in a clip, match a canvas',
    (count) => {
      const pictures = [setUp(), easelOn(createCanvas)].map(({ add, stripes, stage, channelsAt }) => {
        onTestFinished(() => stage.dispose());
        add(new z.LayerColor('#f80', 100, 30));
        add(new z.LayerColor('#08f8', 100, 30), 0, 30);
        const clip = add(new z.ClippingNode(new z.Path().rect(box(0, 0, 80, 100))));
        const texture = stripes(['#c8f0a0c0'], 100);
        for (let i = 0; i < count; i++) {
          const sprite = clip.addChild(new z.Sprite(texture));
          Object.assign(sprite, { blendMode: 'multiply', x: i < 2 ? 50 : -45, y: 50 });
        }
        return [15, 45, 80].flatMap((y) => [...channelsAt(50, y), ...channelsAt(90, y)]);
      });
      expect(distance(...pictures)).toBeLessThanOrEqual(4);
    },
  );

  test('adding after an erase still gives the hole opacity', () => {
    const { add, at } = setUp({ background: 'blue' });
    add(new z.LayerColor('#fff', 50, 100)).blendMode = 'erase';
    add(new z.LayerColor('red', 100, 50)).blendMode = 'add';
    expect([at(25, 75), at(25, 25), at(75, 25)]).toEqual(['clear', 'red', '255,0,255,255']);
  });

  test('letterbox bars stay clear, and nothing is drawn over them', () => {
    const { add, stage, canvas, painted } = setUp({ background: 'blue' });
    const parent = document.body.appendChild(document.createElement('div'));
    onTestFinished(() => {
      parent.remove();
      canvas.remove();
    });
    parent.style.cssText = 'width: 100px; height: 100px';
    parent.append(canvas);
    stage.setDesignResolutionSize(100, 60, 'showAll');
    add(new z.LayerColor('red', 50, 500), 0, -200);
    expect(painted()).toEqual({ left: 0, right: 100, bottom: 20, top: 80 });
  });

  test('a label is as sharp when zoomed as one set in that size', () => {
    const blurred = ([fontSize, scale]) => {
      const { add, count } = setUp();
      add(new z.Label('H', { fontSize }), 50, 50).scale = scale;
      return count((_r, _g, _b, alpha) => alpha > 0 && alpha < 255);
    };
    const [zoomed, large] = [
      [10, 8],
      [80, 1],
    ].map(blurred);
    expect(large).toBeGreaterThan(0);
    expect(zoomed).toBeLessThan(large * 1.5);
  });
}

function defineMemoryTests() {
  test('1,000 textures that were shown and dropped leave the GPU, and a kept one shows again', async () => {
    const { add, at, stage, gl, renderer } = setUp();
    const textures = watchTextures(gl);
    const kept = filled('lime', 600, 20);
    add(new z.Sprite(kept), 50, 50);
    stage.render();
    const baseline = textures();
    // Not in this function, which would keep its last values alive.
    (() => {
      for (let i = 0; i < 1000; i++) add(dot(i % 10 ? filled('red', 2, 2) : unshared('red')), 5, 5);
      stage.render();
      for (const child of stage.root.getChildren().slice()) child.destroy();
    })();
    expect(textures()).toBeGreaterThan(baseline + 100);
    stage.render();
    // A page cannot ask for a collection, but large buffers soon bring one on.
    const litter = [];
    const afterLittering = () => {
      for (let i = 0; i < 4; i++) litter[i] = new ArrayBuffer(32 * MEGABYTE);
      return textures();
    };
    await expect.poll(afterLittering, { timeout: 90_000 }).toBe(baseline);
    expect(renderer.stats).toMatchObject({ textures: 1, bytes: 600 * 20 * 4 });
    add(new z.Sprite(kept), 50, 50);
    expect(at(50, 50)).toBe('lime');
  });

  test('a shape that is redrawn for 3,600 frames takes no more textures', () => {
    const { add, at, stage, gl } = setUp();
    const textures = watchTextures(gl);
    const shape = add(new z.DrawNode());
    const draw = (width) => {
      shape.clear().drawRect(box(0, 0, width, 3), { fill: 'red' });
      stage.render();
    };
    draw(20);
    const baseline = textures();
    // An emulated GPU would take long over these frames, whose pixels nobody reads.
    const stubs = ['clear', 'drawArraysInstanced'].map((name) => vi.spyOn(gl, name).mockReturnValue());
    let most = 0;
    for (let frame = 0; frame < 3600; frame++) {
      draw(10 + frame / 6);
      most = Math.max(most, textures());
    }
    for (const stub of stubs) stub.mockRestore();
    draw(20);
    expect([most, textures(), at(10, 1)]).toEqual([baseline, baseline, 'red']);
  });

  test('past the budget the longest unused go, but never what the frame shows', () => {
    const { add, at, stage, renderer } = setUp({}, onWebgl({ memoryBudget: 3 * MEGABYTE }));
    const sprites = ['red', 'lime', 'blue', 'yellow'].map((color, i) =>
      add(dot(filled(color, 512, 512), 20), 10 + i * 20, 50),
    );
    const show = (...shown) => {
      sprites.forEach((sprite, i) => (sprite.visible = shown.includes(i)));
      stage.invalidate();
      stage.render();
      return [renderer.stats.uploads, renderer.stats.bytes / MEGABYTE];
    };
    expect([show(0), show(1), show(2), show(3)]).toEqual([
      [1, 1],
      [1, 2],
      [1, 3],
      [1, 3],
    ]);
    expect([show(1, 2), show(0, 1, 2, 3), show(0, 1, 2, 3)]).toEqual([
      [0, 3],
      [1, 4],
      [0, 4],
    ]);
    expect([at(10, 50), at(70, 50)]).toEqual(['red', 'yellow']);
  });

  test('a texture that was uploaded in advance is not sent again', () => {
    const { add, at, renderer } = setUp();
    const texture = filled('lime', 600, 20);
    renderer.upload(texture);
    expect(renderer.stats.textures).toBe(1);
    add(new z.Sprite(texture), 50, 50);
    expect([at(50, 50), renderer.stats.uploads]).toEqual(['lime', 0]);
  });

  test('tilings of one texture share its copy', () => {
    const { add, stage, stripes, renderer } = setUp();
    const texture = stripes(['red']);
    for (let i = 0; i < 20; i++) add(new z.TilingSprite(texture, 30, 30), i, i);
    stage.render();
    expect(renderer.stats).toMatchObject({ drawCalls: 1, uploads: 1 });
  });

  test('a stage that is disposed of leaves no texture behind', () => {
    const backEnd = onWebgl();
    const textures = watchTextures(backEnd.canvas.getContext('webgl2'));
    const { stage, renderer } = fillWithEverything(setUp({}, backEnd));
    stage.render();
    expect(textures()).toBeGreaterThan(4);
    stage.dispose();
    expect(textures()).toBe(0);
    expectCode('DISPOSED', () => renderer.upload(unshared('red')));
  });
}

function defineImageTests() {
  test('one that is over the largest texture size is drawn from a smaller copy', () => {
    const { add, at, stripes } = setUp({}, limitedTo('MAX_TEXTURE_SIZE', 1024));
    const texture = stripes(['red', 'lime', 'blue'], 400);
    add(dot(texture, 30), 15, 15);
    add(new z.Sprite(texture, box(400, 0, 400, 400)), 50, 15).scale = 0.05;
    expect([at(5, 15), at(15, 15), at(25, 15), at(50, 15)]).toEqual(['red', 'lime', 'blue', 'lime']);
  });

  test('one from another origin is refused by name, once, and the rest is drawn', async () => {
    const image = new Image();
    // The test server again, under another origin.
    image.src = `http://other.localhost:${location.port}${imageUrl}`;
    await image.decode();
    const foreign = z.Texture.from(image);
    const { add, at, stage, stripes, renderer } = setUp();
    for (const x of [10, 30]) add(dot(foreign, 20), x, 10);
    const after = add(new z.Sprite(stripes(['lime'])), 50, 50);
    const refusal = expect.objectContaining({
      code: 'UNREADABLE_IMAGE',
      message: expect.stringContaining(image.src),
    });
    expect(() => stage.render()).toThrow(refusal);
    expect([at(10, 10), at(50, 50)]).toEqual(['clear', 'lime']);
    after.x += 30;
    expect(at(80, 50)).toBe('lime');
    expect(() => renderer.upload(foreign)).toThrow(refusal);

    const plain = easelOn(createCanvas);
    onTestFinished(() => plain.stage.dispose());
    plain.add(dot(foreign, 20), 10, 10);
    expect(() => plain.at(10, 10), 'a canvas still draws it').toThrow(/tainted|insecure/i);
  });

  test('a closed bitmap is reported once, and leaves no black box', async () => {
    const bitmap = await createImageBitmap(filled('red', 20, 20).source);
    const { add, at, stage } = setUp();
    const sprite = add(new z.Sprite(z.Texture.from(bitmap)), 50, 50);
    bitmap.close();
    expect(() => stage.render()).toThrow(expect.objectContaining({ name: 'InvalidStateError' }));
    sprite.x++;
    expect(at(50, 50)).toBe('clear');
  });
}

function fillWithEverything(easel) {
  const { add, stripes } = easel;
  const texture = stripes(['red', 'lime', 'blue'], 9);
  add(new z.Sprite(texture), 20, 20);
  add(new z.TilingSprite(texture, 30, 30), 80, 80);
  add(new z.Label('Kept'), 50, 80);
  add(new z.DrawNode().drawCircle(point(0, 0), 9, { fill: 'yellow' }), 80, 20);
  add(new z.NineSliceSprite(texture, { left: 3, right: 3, top: 3, bottom: 3 }), 20, 60).rotation = 20;
  const group = add(new z.ClippingNode(new z.Path().circle(point(0, 0), 8)), 50, 50);
  group.addChild(new z.Sprite(texture)).cached = true;
  return easel;
}

function defineContextTests() {
  test('after two losses in a row, everything returns with the same pixels each time', async () => {
    const backEnd = { canvas: createGlCanvas(), renderer: webgl({ software: true }) };
    const { canvas, gl, pixels, stage } = fillWithEverything(setUp({}, backEnd));
    const before = pixels();
    const control = gl.getExtension('WEBGL_lose_context');
    const heard = (type) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    for (const drawsMeanwhile of [true, false]) {
      control.loseContext();
      await heard('webglcontextlost');
      if (drawsMeanwhile) {
        stage.invalidate();
        stage.render();
      }
      control.restoreContext();
      await heard('webglcontextrestored');
      expect(pixels().every((value, i) => value === before[i])).toBe(true);
    }
    expect(before.filter(Boolean).length).toBeGreaterThan(4000);
    // The first is the loss itself.
    expect([gl.getError(), gl.getError()].at(-1)).toBe(gl.NO_ERROR);
  });

  function expectFallback(renderer, reason, canvas = createCanvas(1, 1)) {
    const { add, at, stage, stripes } = easelOn(createCanvas, { canvas, renderer });
    onTestFinished(() => stage.dispose());
    const texture = stripes(['lime']);
    renderer.upload(texture);
    add(new z.Sprite(texture), 50, 50);
    expect([stage.rendererName, renderer.fallbackReason, renderer.stats]).toEqual(['canvas', reason, null]);
    expect(at(50, 50)).toBe('lime');
  }

  /** Makes every new context give this name for its driver, and claim to be fast. */
  function nameDriver(name) {
    const { prototype } = WebGL2RenderingContext;
    const [ask, open] = [prototype.getParameter, HTMLCanvasElement.prototype.getContext];
    vi.spyOn(prototype, 'getParameter').mockImplementation(function (key) {
      const answer = ask.call(this, key);
      return typeof answer === 'string' ? name : answer;
    });
    vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockImplementation(function (kind) {
      return kind === 'webgl2' && !name ? null : open.call(this, kind);
    });
    onTestFinished(() => void vi.restoreAllMocks());
  }

  test('with a GPU it is used', () => {
    nameDriver('ANGLE (Apple, Apple M1, OpenGL 4.1)');
    const { stage, renderer } = setUp({}, { ...onWebgl(), renderer: webgl() });
    expect([stage.rendererName, renderer.fallbackReason]).toEqual(['webgl', null]);
  });

  test.each(['SwiftShader Device (Subzero)', 'llvmpipe (LLVM 15.0.6, 256 bits)'])(
    'on %s the same canvas is drawn to in 2D',
    (name) => {
      nameDriver(name);
      expectFallback(webgl(), 'software');
    },
  );

  test.each([false, true])('so it is without WebGL2 (software: %s)', (software) => {
    nameDriver(null);
    expectFallback(webgl({ software }), 'unavailable');
  });

  test('and if it has a 2D context already', () => {
    expectFallback(webgl({ software: true }), 'canvas', createCanvas(1, 1).getContext('2d').canvas);
  });

  test('shaders that the driver refuses give a clear error', () => {
    const canvas = createGlCanvas();
    const gl = canvas.getContext('webgl2');
    const setSource = gl.shaderSource.bind(gl);
    gl.shaderSource = (shader) => setSource(shader, 'nonsense');
    expectCode('WEBGL_FAILED', () => new z.Stage({ canvas, renderer: webgl({ software: true }) }));
  });

  test('it runs in a Worker', async () => {
    const worker = new Worker(new URL('./webgl-worker.ts', import.meta.url), { type: 'module' });
    onTestFinished(() => worker.terminate());
    const canvas = createCanvas(1, 1).transferControlToOffscreen();
    worker.postMessage(canvas, [canvas]);
    const { data } = await new Promise((resolve, reject) =>
      Object.assign(worker, { onmessage: resolve, onerror: reject }),
    );
    // WebKit on Linux has no WebGL2 in a Worker, and must fall back there.
    expect(data.name).toBe(data.hasWebgl2 ? 'webgl' : 'canvas');
    expect(data.row).toEqual([0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0]);
  });
}
