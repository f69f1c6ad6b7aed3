// What is particular to drawing with WebGL: pictures, textures and memory.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import imageUrl from '../../demo/art/card-a.png?url';
import { box, distance, easelOn } from '../nodes/easel';
import { expectCode } from '../support/errors';
import { defineCallTests } from './webgl-calls';
import { createCanvas, onWebgl } from './webgl-canvas';
import { defineContextTests } from './webgl-contexts';
import { defineKeptTests } from './webgl-kept';
import {
  dot,
  filled,
  fillWithEverything,
  limitedTo,
  MEGABYTE,
  setUp,
  unshared,
  watchTextures,
} from './webgl-easel';

export function defineWebglTests() {
  describe('draw calls', defineCallTests);
  describe('what it keeps', defineKeptTests);
  describe('pictures', definePictureTests);
  describe('memory', defineMemoryTests);
  describe('images that it cannot take as they are', defineImageTests);
  describe('the context', defineContextTests);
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

  test.each([
    [3, 'alone', 'multiply'],
    [70, 'alone', 'multiply'],
    [140, 'among normal ones', 'normal'],
    [140, 'among adding ones', 'add'],
  ])(
    '%d multiplying sprites %s over partly clear pixels, in a clip, match a canvas',
    (count, _, otherMode) => {
      const pictures = [setUp(), easelOn(createCanvas)].map(({ add, stripes, stage, channelsAt }) => {
        onTestFinished(() => stage.dispose());
        add(new z.LayerColor('#f80', 100, 30));
        add(new z.LayerColor('#08f8', 100, 30), 0, 30);
        const clip = add(new z.ClippingNode(new z.Path().rect(box(0, 0, 80, 100))));
        const texture = stripes(['#c8f0a0c0'], 100);
        for (let i = 0; i < count; i++) {
          const sprite = clip.addChild(new z.Sprite(texture));
          Object.assign(sprite, { blendMode: i % 2 ? 'multiply' : otherMode, x: i < 2 ? 50 : -45, y: 50 });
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

  test.each([
    ['a sprite', (frame) => new z.Sprite(frame)],
    [
      'a tile',
      (frame) => new z.TileLayer({ tiles: [frame], cells: [[1]] }).attr({ anchorX: 0.5, anchorY: 0.5 }),
    ],
    ['a tiling', (frame) => new z.TilingSprite(frame, 128, 128).attr({ anchorX: 0.5, anchorY: 0.5 })],
  ])('stripes shrunk to an eighth on %s are an even grey, with none of their neighbour', (_, make) => {
    const context = createCanvas(256, 128).getContext('2d');
    context.fillStyle = 'red';
    context.fillRect(0, 0, 256, 128);
    for (let x = 0; x < 128; x += 2) {
      context.fillStyle = x % 8 ? '#fff' : '#000';
      context.fillRect(x + 67, 0, 2, 128);
    }
    const greysWith = (smoothing) => {
      const { add, channelsAt, count } = setUp();
      const node = add(
        make(new z.SpriteFrame(z.Texture.from(context.canvas, { smoothing }), box(67, 0, 128, 128))),
        50,
        50,
      );
      node.scale = 1 / 8;
      return Array.from({ length: 8 }, (_, step) => {
        node.x = 50 + step / 8;
        expect(count((red, green) => red > green + 2)).toBe(0);
        return channelsAt(50, 50)[1];
      });
    };
    for (const grey of greysWith(true)) expect(Math.abs(grey - 191)).toBeLessThanOrEqual(2);
    expect(greysWith(false).filter((grey) => grey % 255)).toEqual([]);
  });

  test('a turned sprite stays inside its own box clip, among others that share the call', () => {
    const { add, at, renderer, count } = setUp();
    for (const [x, color] of [
      [10, 'red'],
      [60, 'blue'],
    ])
      add(new z.ClippingNode(box(0, 0, 20, 10)), x, 40).addChild(dot(filled(color, 4, 4), 90)).rotation = 30;
    add(dot(filled('lime', 4, 4), 10), 50, 90);
    add(dot(filled('lime', 4, 4), 10), 50, 10).localZOrder = -1;
    expect([at(11, 41), at(79, 49), at(50, 90)]).toEqual(['red', 'blue', 'lime']);
    expect([count((_r, _g, _b, alpha) => alpha > 0), renderer.stats.drawCalls]).toEqual([600, 1]);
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
    const kept = filled('lime', 20, 600);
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

  test('a shape that is redrawn for 1,800 frames takes only one more texture', () => {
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
    const stubs = ['clear', 'drawElements'].map((name) => vi.spyOn(gl, name).mockReturnValue());
    let most = 0;
    for (let frame = 0; frame < 1800; frame++) {
      draw(10 + frame / 3);
      most = Math.max(most, textures());
    }
    for (const stub of stubs) stub.mockRestore();
    draw(20);
    expect([most, textures(), at(10, 1)]).toEqual([baseline + 1, baseline + 1, 'red']);
  });

  test('numbers that are born in every frame are each sent once, and keep to two pages', () => {
    const { add, stage, gl, renderer } = setUp();
    const textures = watchTextures(gl);
    for (const name of ['clear', 'drawElements']) vi.spyOn(gl, name).mockReturnValue();
    const labels = [];
    const uploads = new Set();
    for (let frame = 0; frame < 300; frame++) {
      for (let i = 0; i < 2; i++) labels.push(add(new z.Label(`${frame}:${i}`, { fontSize: 40 }), 50, 50));
      for (const label of labels.splice(0, labels.length - 20)) label.removeFromParent();
      stage.step(0.01);
      uploads.add(renderer.stats.uploads);
    }
    expect([...uploads]).toEqual([2]);
    expect(gl.createTexture.mock.calls.length).toBeLessThanOrEqual(2);
    expect(textures()).toBeGreaterThan(0);
  });

  test('texts that come back are not sent again, though they overflow a page', () => {
    const { add, stage, gl, renderer } = setUp();
    onTestFinished(() => void vi.restoreAllMocks());
    for (const name of ['clear', 'drawElements']) vi.spyOn(gl, name).mockReturnValue();
    const label = add(new z.Label('', { fontSize: 60 }), 50, 50);
    const uploadsOfRound = () => {
      let uploads = 0;
      for (let number = 100; number < 220; number++) {
        label.text = number;
        stage.step(0.01);
        uploads += renderer.stats.uploads;
      }
      return uploads;
    };
    expect([uploadsOfRound(), uploadsOfRound(), renderer.stats.textures]).toEqual([120, 0, 2]);
  });

  test('the room that a crowd took is given up after it has gone', () => {
    const { add, at, stage, gl } = setUp();
    const [sized] = ['texStorage2D', 'clear', 'drawElements'].map((name) => vi.spyOn(gl, name));
    onTestFinished(() => void vi.restoreAllMocks());
    for (const stub of [gl.clear, gl.drawElements]) stub.mockReturnValue();
    const rowsOfSlots = () => sized.mock.calls.findLast((call) => call[2] === gl.R32UI)[4];
    const texture = filled('lime', 2, 2);
    const crowd = add(new z.Node());
    for (let i = 0; i < 30_000; i++) crowd.addChild(dot(texture));
    const kept = add(dot(texture, 10), 50, 50);
    stage.render();
    const crowded = rowsOfSlots();
    crowd.destroy();
    for (let frame = 0; frame < 250; frame++) {
      kept.x = 50 + (frame % 2);
      stage.render();
    }
    expect(rowsOfSlots()).toBeLessThan(crowded / 4);
    vi.restoreAllMocks();
    kept.x = 20;
    expect(at(20, 50)).toBe('lime');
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
    const texture = filled('lime', 20, 600);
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
    const texture = z.Texture.from(stripes(['red', 'lime', 'blue'], 400).source, { smoothing: false });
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
