// How many calls WebGL makes, with which programs, and what it sends.
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import { box, point } from '../nodes/easel';
import { dot, filled, limitedTo, setUp, unshared } from './webgl-easel';

const frameOf = (texture) => new z.SpriteFrame(texture, box(0, 0, 4, 4));
const holding = (parent, texture) => parent.addChild(new z.Sprite(texture)).parent;
const blending = (blendMode) => (texture) => new z.Sprite(texture).attr({ blendMode });

/** How to make each kind of node, and how many more calls each one takes. */
const KINDS = [
  ['label', () => new z.Label('Tag'), 0],
  [
    'faded, outlined label',
    () => new z.Label('99', { outline: { color: '#000', width: 2 } }).attr({ opacity: 99 }),
    0,
  ],
  ['shape', () => new z.DrawNode().drawCircle(point(0, 0), 4, { fill: 'blue' }), 0],
  ['progress bar', () => new z.ProgressBar({ width: 20, height: 4, value: 0.5 }), 0],
  ['button', () => new z.Button({ text: 'Go' }), 0],
  ['solid', () => new z.LayerColor('#fff', 3, 3), 0],
  ['nine-slice', (texture) => new z.NineSliceSprite(texture, { left: 1, right: 1, top: 1, bottom: 1 }), 0],
  ['tiling', (texture) => new z.TilingSprite(texture, 9, 9), 0],
  ['tile layer', (texture) => new z.TileLayer({ tiles: [frameOf(texture)], cells: [[1, 1]] }), 0],
  ['particle system', (texture) => new z.ParticleSystem(texture, { seed: 1, rate: 100, size: 4 }), 0],
  ['turned sprite', (texture) => new z.Sprite(texture).attr({ rotation: 30 }), 0],
  ['shrunk sprite', (texture) => new z.Sprite(texture).attr({ scale: 0.3 }), 0],
  ['box clip', (texture) => holding(new z.ClippingNode(box(0, 0, 3, 3)), texture), 0],
  ['batch', (texture) => holding(new z.SpriteBatchNode(), texture), 0],
  ['sprite that adds', blending('add'), 0],
  ['sprite that multiplies', blending('multiply'), 2],
  ['sprite that screens', blending('screen'), 2],
  ['sprite that erases', blending('erase'), 2],
  ['cached group', (texture) => holding(new z.Node().attr({ cached: true }), texture), 1 / 10],
  ['isolated group', (texture) => holding(new z.Node().attr({ isolated: true }), texture), 2],
  ['round clip', (texture) => holding(new z.ClippingNode(new z.Path().circle(point(0, 0), 3)), texture), 6],
];

export function defineCallTests() {
  test.each(KINDS)(
    'a moving crowd with a %s in every other place sends nothing, in few calls',
    (kind, make, calls) => {
      const { add, stage, gl, renderer } = setUp({ background: '#000' });
      for (const name of ['clear', 'drawElements']) vi.spyOn(gl, name).mockReturnValue();
      onTestFinished(() => void vi.restoreAllMocks());
      const texture = z.Texture.from(filled('red', 8, 8).source);
      const nodes = Array.from({ length: 40 }, (_, i) =>
        add(i % 2 ? make(texture) : new z.Sprite(texture), 20 + i, 50),
      );
      const uploads = Array.from({ length: 20 }, () => {
        for (const node of nodes) node.setPosition(node.x + 0.37, node.y + 0.21);
        stage.step(0.02);
        return renderer.stats.uploads;
      });
      // A bar that has kept its size for eight frames sends one picture of all its values.
      expect(uploads.slice(4).reduce((sum, count) => sum + count)).toBeLessThanOrEqual(
        +(kind === 'progress bar'),
      );
      expect(renderer.stats.quads).toBeGreaterThanOrEqual(40);
      expect(renderer.stats.drawCalls).toBeLessThanOrEqual(1 + 20 * calls);
    },
  );

  test('bars and sliders that change value, fade and tint send nothing', () => {
    const { add, stage, renderer } = setUp({ background: '#000' });
    const fill = z.Texture.from(filled('red', 64, 8).source);
    const widgets = [
      new z.ProgressBar({ width: 64 }),
      new z.ProgressBar({ fill }),
      new z.Slider({ width: 90 }),
    ];
    for (const widget of widgets) add(widget, 50, 50);
    const uploads = Array.from({ length: 30 }, (_, frame) => {
      for (const widget of widgets)
        widget.attr({
          value: (frame + 1) / 31,
          opacity: 250 - frame,
          color: { r: 255, g: 250 - frame, b: 99 },
        });
      stage.step(0.02);
      return renderer.stats.uploads;
    });
    expect([Math.max(...uploads.slice(6)), renderer.stats.drawCalls]).toEqual([0, 1]);
  });

  test('each pass has the least program that fits it, and none is compiled in play', () => {
    const { add, stage, gl } = setUp();
    const compile = vi.spyOn(gl, 'compileShader');
    onTestFinished(() => void vi.restoreAllMocks());
    const inUse = () => {
      stage.render();
      const program = gl.getParameter(gl.CURRENT_PROGRAM);
      const source = gl
        .getAttachedShaders(program)
        .map((shader) => gl.getShaderSource(shader))
        .join();
      return [+/textures\[(\d+)\];/.exec(source)[1], source.includes('cover'), source.includes('maskAt')];
    };
    const sprite = add(dot(filled('red', 4, 4), 9), 50, 50);
    expect(inUse()).toEqual([1, false, false]);
    sprite.rotation = 10;
    expect(inUse()).toEqual([1, true, false]);
    const other = add(dot(unshared('red')), 50, 50);
    expect(inUse()).toEqual([2, true, false]);
    other.removeFromParent();
    add(new z.ClippingNode(new z.Path().circle(point(0, 0), 9)), 50, 50)
      .addChild(other)
      .setPosition(0, 0);
    expect(inUse()).toEqual([4, true, true]);
    expect(compile).not.toHaveBeenCalled();
  });

  test('10,000 sprites over eight interleaved textures take one', () => {
    const { add, stage, gl, renderer } = setUp();
    const textures = Array.from({ length: 8 }, (_, i) => unshared(`rgb(${i * 30},0,0)`));
    for (let i = 0; i < 10_000; i++) add(dot(textures[i % 8], 1), (i % 100) + 0.5, Math.floor(i / 100) + 0.5);
    const draw = vi.spyOn(gl, 'drawElements');
    onTestFinished(() => draw.mockRestore());
    stage.render();
    expect(draw.mock.calls).toEqual([[gl.TRIANGLES, 60_000, gl.UNSIGNED_SHORT, 0]]);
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
    for (let i = 0; i < 65_600; i++) add(new z.Sprite(texture, box(i % 3, 0, 1, 1)), (i % 100) + 0.5, 99.5);
    const data = pixels();
    const reds = Array.from({ length: 100 }, (_, x) => data[x * 4]);
    expect(reds).toEqual(reds.map((_, x) => ((65_500 + x) % 3) + 1));
    expect(renderer.stats.quads).toBe(65_600);
  });

  test('a live CanvasNode, which is sent in every frame, is the only item that the stats call unbatched', () => {
    const { add, stage } = setUp();
    add(
      new z.CanvasNode({ width: 9, height: 9, bounded: true, draw: (pen) => pen.fillRect(0, 0, 9, 9) }),
      9,
      9,
    );
    add(dot(filled('red', 2, 2)), 50, 50);
    stage.render();
    expect(stage.stats).toMatchObject({ batched: 1, unbatched: 1 });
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
    expect(called()).toContain('drawElements');
  });
}
