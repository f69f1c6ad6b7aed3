// How filters get on with the rest of the engine, on one path.
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import { cacheSize } from '../../src/paint/pixel-cache';
import { Plan } from '../../src/effects/plan';
import { applyFilters, difference, premultiplied } from './reference';
import { HEIGHT, makeFilters, openStage, paintArt, RED, SMOKE, WIDTH } from './support';

const CLEAR = [0, 0, 0, 0];
const SOLID_RED = [255, 0, 0, 255];
const KINDS = ['sprite', 'group'];

/** Returns a function that says how many pictures have been filtered since it was last called. */
export function countFiltering() {
  const spy = vi.spyOn(Plan.prototype, 'fit');
  onTestFinished(() => spy.mockRestore());
  let before = 0;
  return () => -before + (before = spy.mock.calls.length);
}

export function defineBehaviourTests(createCanvas, path) {
  const open = (options = {}) => openStage(createCanvas, { ...path(), ...options });
  const shadow = (x, y) => z.dropShadow({ x, y, color: RED });
  const expectSame = (one, other, tolerance = 2) =>
    expect(difference(one, other, tolerance).outliers).toBe(0);

  function square(color, side = 16) {
    const context = createCanvas(side, side).getContext('2d');
    context.fillStyle = color;
    context.fillRect(0, 0, side, side);
    return z.Texture.from(context.canvas);
  }

  test.each(KINDS)('a %s follows changes of its values, its list and its texture', (kind) => {
    const easel = open();
    const texture = square('#00f');
    const node = easel.add(kind, texture);
    const line = z.outline({ width: 2, color: RED });
    node.filters = [line];
    expect([easel.at(34, 40), easel.at(31, 40)]).toEqual([SOLID_RED, CLEAR]);
    line.width = 7;
    expect(easel.at(31, 40)).toEqual(SOLID_RED);
    line.color = 'lime';
    line.width = 3;
    expect([easel.at(34, 40), easel.at(31, 40)]).toEqual([[0, 255, 0, 255], CLEAR]);
    Object.assign(texture.source.getContext('2d'), { fillStyle: '#ff0' }).fillRect(0, 0, 16, 16);
    texture.invalidate();
    expect(easel.at(40, 40)).toEqual([255, 255, 0, 255]);
    node.filters = [];
    expect([easel.at(34, 40), easel.at(40, 40)]).toEqual([CLEAR, [255, 255, 0, 255]]);
  });

  test.each(KINDS)('a %s is tinted before its filters, and fades, blends and flashes after', (kind) => {
    const easel = open({ background: '#000' });
    const node = easel.add(kind, square('#fff'));
    node.setCascadeColorEnabled(true);
    node.attr({ filters: [shadow(-8, 0)], color: '#00f', opacity: 51 });
    expect([easel.at(30, 40), easel.at(40, 40)]).toEqual([
      [51, 0, 0, 255],
      [0, 0, 51, 255],
    ]);
    node.attr({ opacity: 255, blendMode: 'add' });
    easel.stage.root.addChild(new z.LayerColor('#0f0', WIDTH, HEIGHT), -1);
    expect(easel.at(30, 40)).toEqual([255, 255, 0, 255]);
    node.flashAmount = 1;
    expect(easel.at(30, 40)).toEqual([255, 255, 255, 255]);
  });

  test.each(KINDS)('the shadow of a %s turns and mirrors with it, even if it is squashed', (kind) => {
    const easel = open();
    const node = easel.add(kind, square('#00f'));
    node.attr({ filters: [shadow(20, 0)], x: 50, y: 50, rotation: 90 });
    expect([easel.at(58, 22), easel.at(78, 42)]).toEqual([SOLID_RED, CLEAR]);
    node.attr({ rotation: 135, scaleX: 1.5, scaleY: 0.5 });
    const { x, y } = node.convertToWorldSpace({ x: 28, y: 8 });
    expect(easel.at(Math.floor(x), Math.floor(y))).toEqual(SOLID_RED);
    node.attr({ rotation: 0, scaleX: -1, scaleY: 1 });
    expect([easel.at(22, 58), easel.at(78, 58)]).toEqual([SOLID_RED, CLEAR]);
  });

  test('a trimmed, turned and flipped frame gives the same shared picture as one of its own', () => {
    const packed = { sourceSize: { width: 40, height: 50 }, trimOffset: { x: 7, y: 2 }, rotated: true };
    const frame = new z.SpriteFrame(
      z.Texture.from(paintArt(createCanvas)),
      { x: 2, y: 1, width: 28, height: 36 },
      packed,
    );
    const easel = open();
    const sprite = easel.add('sprite', frame);
    sprite.filters = [shadow(3, -4), z.pixelate(3)];
    for (const [flippedX, flippedY] of [
      [false, false],
      [true, false],
      [false, true],
    ]) {
      const shared = (sprite.attr({ flippedX, flippedY }), easel.picture());
      sprite.addChild(new z.Node());
      expectSame(shared, easel.picture(), 3);
      sprite.removeAllChildren();
    }
  });

  test.each(KINDS)('a %s that is out of view still casts its shadow into it', (kind) => {
    const easel = open();
    const node = easel.add(kind, square('#00f'));
    const cast = shadow(0, 0);
    node.attr({ filters: [cast], x: -60 });
    for (let frame = 0; frame < 4; frame++) easel.stage.step(0);
    expect(easel.stage.stats.drawn).toBe(0);
    cast.x = 70;
    expect(easel.at(15, 40)).toEqual(SOLID_RED);
    expect(easel.stage.hitTest(15, 40)).toBeFalsy();
  });

  test('a blur draws on what lies beyond the edge of the stage', () => {
    const easel = open();
    const world = easel.stage.root.addChild(new z.Node());
    world.addChild(new z.LayerColor('#f00', 4000, 4000)).setPosition(-2000, -2000);
    for (const deviation of [5, 100, 1024]) {
      world.filters = [z.blur(deviation / 4), z.blur(deviation / 4)];
      expect([easel.at(0, 0), easel.at(WIDTH - 1, HEIGHT - 1)]).toEqual([SOLID_RED, SOLID_RED]);
    }
  });

  test('a very wide blur, for which fewer pixels are drawn, is still right', () => {
    const easel = open();
    const node = easel.stage.root.addChild(new z.LayerColor('#f00', 60, 50)).attr({ x: 20, y: 16 });
    const expected = applyFilters(easel.picture(), [['blur', 36]], { scaleX: 1, scaleY: 1 });
    node.filters = [z.blur(36)];
    expectSame(expected, easel.picture(), 4);
  });

  test('zooming far in on the widest filters draws them, within the budget', () => {
    const easel = open();
    const node = easel.add('group', square('#00f'));
    node.attr({ scale: 1e5, x: 50, y: -4e5 });
    node.filters = [z.outline({ width: 64, color: RED }), z.dropShadow({ x: 0.01 }), z.pixelate(0.1)];
    expect(easel.at(0, 40)[3]).toBe(255);
    expect(cacheSize().bytes).toBeLessThan(96 << 20);
  });

  test('filters inside filters, clips and the tiles of a cached node apply in turn', () => {
    const easel = open();
    const inner = [
      ['blur', 2],
      ['hueRotate', 90],
    ];
    const outer = [['outline', { width: 2, color: SMOKE }]];
    const node = easel.add('group');
    const expected = applyFilters(easel.picture(), [...inner, ...outer], { scaleX: 1, scaleY: 1 });
    const tiled = easel.stage.root.addChild(new z.Node()).attr({ x: -200, y: 300, cached: true });
    tiled.setContentSize(900, 900);
    const clip = tiled.addChild(new z.ClippingNode({ x: 0, y: -400, width: 900, height: 900 }));
    const between = clip.addChild(new z.Node()).attr({ filters: makeFilters(outer) });
    z.reparent(node, between);
    node.filters = makeFilters(inner);
    expectSame(expected, easel.picture(), 6);
    node.filters[1].degrees = 0;
    expect(difference(expected, easel.picture(), 6).outliers).toBeGreaterThan(500);
  });

  test('a still subtree is filtered once, however it is moved, faded and passed over', () => {
    const easel = open();
    const node = easel.add('group').attr({ filters: [z.blur(3)] });
    const dot = easel.add('sprite', square('#00f', 4));
    const filtered = countFiltering();
    for (let frame = 0; frame < 20; frame++) {
      node.attr({ x: 30 + frame * 1.3, opacity: 255 - frame, rotation: Math.max(frame - 10, 0) * 7 });
      dot.x += 2;
      easel.stage.render();
    }
    expect(filtered()).toBe(1);
    node.children[0].x++;
    easel.stage.render();
    expect(filtered()).toBe(1);
  });

  test('a large subtree is filtered only near the view, and seldom as it scrolls', () => {
    const easel = open();
    const world = easel.stage.root.addChild(new z.Node()).attr({ filters: [z.blur(2)] });
    const art = z.Texture.from(paintArt(createCanvas));
    for (let i = 0; i < 300; i++) world.addChild(new z.Sprite(art)).setPosition(i * 50, i % 5 ? 48 : 5000);
    const filtered = countFiltering();
    const first = easel.picture();
    for (let frame = 0; frame < 20; frame++) {
      world.x -= 25;
      easel.stage.render();
    }
    expect(filtered()).toBe(3);
    world.x -= 250 * 20;
    const later = easel.picture();
    // Only the first had no sprite to its left.
    expectSame(first, later);
  });

  test('a crowd with equal filters shares a picture for each frame, and stays in the batch', () => {
    const options = path();
    const easel = openStage(createCanvas, options);
    const art = z.Texture.from(paintArt(createCanvas));
    const frames = [0, 1, 2, 3].map(
      (i) => new z.SpriteFrame(art, { x: i * 10, y: 0, width: 10, height: 30 }),
    );
    const crowd = Array.from({ length: 60 }, () => easel.add('sprite', frames[0]));
    for (const sprite of crowd.filter((_, i) => i % 3))
      sprite.filters = [z.outline({ width: 2, color: '#f00' })];
    const filtered = countFiltering();
    for (let frame = 0; frame < 8; frame++) {
      crowd.forEach((sprite, i) => {
        sprite.setSpriteFrame(frames[(i + frame) % 4]);
        sprite.attr({ x: i * 1.7 + frame, y: (i * 13) % 70, rotation: i * frame, scale: 1 - i / 300 });
      });
      easel.stage.render();
    }
    expect(filtered()).toBe(4);
    if (options.compositor !== 'never') expect(easel.stage.stats.unbatched).toBe(0);
    if (options.renderer) expect(options.renderer.stats.drawCalls).toBe(1);
  });

  test('an animated value costs one picture a frame for a whole crowd, and piles none up', () => {
    const easel = open();
    const texture = square('#00f');
    const halo = z.glow({ blur: 1, color: RED });
    for (let i = 0; i < 20; i++) easel.add('sprite', texture).attr({ x: i * 4, filters: [halo] });
    const filtered = countFiltering();
    const play = () => {
      for (let frame = 0; frame < 15; frame++) {
        halo.blur = 1 + frame / 5;
        easel.stage.render();
      }
      return cacheSize().entries;
    };
    const entries = play();
    expect(filtered()).toBe(15);
    expect(play()).toBeLessThanOrEqual(entries);
  });

  test.each(KINDS)('a snapshot of a %s has room for its filters, and shows them', (kind) => {
    const easel = open();
    const node = easel.add(kind, square('#00f'));
    const cast = shadow(1, 1);
    node.filters = [cast];
    node.removeFromParent();
    Object.assign(cast, { x: -20, y: 10 });
    const { source, width, height } = z.snapshot(node);
    expect([width, height]).toEqual([36, 26]);
    const { data } = premultiplied(source.getContext('2d').getImageData(0, 0, width, height));
    expect([...data.subarray(0, 4), ...data.subarray(-4)]).toEqual([1, 0, 0, 1, 0, 0, 1, 1]);
    easel.stage.root.addChild(node);
    expect(easel.at(17, 56)).toEqual(SOLID_RED);
  });

  test.each(KINDS)('a %s that has left the stage for a view still follows its texture', (kind) => {
    const easel = open();
    const texture = square('#00f');
    const world = easel.stage.root.addChild(new z.Node());
    const node = easel.add(kind, texture).attr({ filters: [z.invert()] });
    z.reparent(node, world);
    easel.stage.render();
    world.x = 1000;
    const view = easel.stage.root.addChild(new z.View(world, { width: 40, height: 40 }));
    view.attr({ anchorX: 0, anchorY: 0 }).camera.setPosition(44, 40);
    expect(easel.at(20, 20)).toEqual([255, 255, 0, 255]);
    Object.assign(texture.source.getContext('2d'), { fillStyle: '#0ff' }).fillRect(0, 0, 16, 16);
    texture.invalidate();
    expect(easel.at(20, 20)).toEqual(SOLID_RED);
  });

  test('a shape that spins under a filter is not painted again in each frame', () => {
    const easel = open();
    const world = easel.stage.root.addChild(new z.Node()).attr({ filters: [z.sepia()] });
    const shape = world.addChild(
      new z.DrawNode().drawRect({ x: -9, y: -4, width: 18, height: 8 }, { fill: '#0ff' }),
    );
    const spin = (frames) => {
      for (let frame = 0; frame < frames; frame++) {
        shape.attr({ x: 50, y: 50, rotation: shape.rotation + 7 });
        easel.stage.step(0.01);
      }
      return cacheSize().entries;
    };
    expect(-spin(5) + spin(20)).toBeLessThan(15);
  });

  test('text, shapes and a CanvasNode are filtered, and a live one in every frame', () => {
    const easel = open();
    const node = easel.stage.root.addChild(new z.Node()).attr({ x: 36, y: 32 });
    let color = '#00f';
    const draw = (context) => Object.assign(context, { fillStyle: color }).fillRect(0, 0, 10, 10);
    node.addChild(new z.CanvasNode({ width: 10, height: 10, bounded: true, draw })).setAnchorPoint(0, 0);
    node.addChild(new z.Label('Wg', { color: '#0f0' })).setPosition(30, 30);
    node.addChild(new z.DrawNode().drawCircle({ x: -12, y: 0 }, 7, { fill: '#fa0' }));
    const filters = [
      ['invert', 1],
      ['outline', { width: 1, color: RED }],
    ];
    const expected = applyFilters(easel.picture(), filters, { scaleX: 1, scaleY: 1 });
    node.filters = makeFilters(filters);
    expect(difference(expected, easel.picture(), 64)).toMatchObject({ outliers: 0 });
    color = '#0ff';
    expect(easel.at(40, 36)).toEqual(SOLID_RED);
  });
}
