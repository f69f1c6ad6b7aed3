// What a View shows, on any back end.
import { describe, expect, test } from 'vitest';
import * as z from 'zelkova2d';
import { box, distance, point } from '../nodes/easel';
import { countDifferences } from '../support/random-game';

export const square = (color, x, y, side = 10) =>
  new z.LayerColor(color, side, side).attr({ x: x - side / 2, y: y - side / 2, pickable: true });

export function defineViewTests(setUp) {
  /** A hidden world, with a red square at (0, 0) and a lime one far away, on a split screen. */
  function split(options) {
    const easel = setUp(options);
    const world = easel.add(new z.Node()).attr({ visible: false });
    const red = world.addChild(square('red', 0, 0));
    const lime = world.addChild(square('lime', 1000, 0));
    const [left, right] = [0, 50].map((x) => easel.add(new z.View(world, { width: 50, height: 100 }), x, 0));
    right.camera.x = 1000;
    return { ...easel, world, red, lime, left, right };
  }

  describe('View', () => {
    test('each half of a split screen shows its own part, clipped, and idle frames are skipped', () => {
      const { at, stage, world, red, left, painted } = split();
      expect([at(25, 50), at(75, 50), at(50, 50), stage.stats.skipped]).toEqual([
        'red',
        'lime',
        'clear',
        true,
      ]);
      world.addChild(square('blue', 500, 0));
      stage.step(0.1);
      expect(stage.stats.skipped, 'after an edit that no view sees').toBe(true);
      red.x = 20;
      expect([at(25, 50), at(47, 50), at(52, 50)]).toEqual(['clear', 'red', 'clear']);
      left.camera.zoom = 0.5;
      expect([at(47, 50), at(37, 50)]).toEqual(['clear', 'red']);
      left.width = 30;
      expect(painted().left).toBe(25);
    });

    test("ignores the source's own camera, and shows what that one culls", () => {
      const { add, at, stage, stripes } = setUp();
      const world = add(new z.Node());
      const texture = stripes(['lime']);
      for (let i = 0; i < 300; i++) world.addChild(new z.Sprite(texture)).setPosition(i * 40, 0);
      world.addChild(new z.Camera({ zoom: 2 })).rotation = 45;
      const map = add(new z.View(world, { width: 40, height: 10, zoom: 0.5 }), 0, 90);
      for (const x of [4000, 8000, 40]) {
        map.camera.x = x;
        for (let frame = 0; frame < 12; frame++) stage.step(0.1);
        expect([at(20, 95), at(30, 95), at(38, 95), at(50, 50)]).toEqual(['lime', 'clear', 'lime', 'lime']);
      }
      expect(stage.getDrawnNodes().length).toBeLessThan(6);
    });

    test('its camera follows, turns and keeps to its bounds, also while the world is stopped', () => {
      const { at, stage, world, red, left } = split();
      world.timeScale = 0;
      world.addChild(square('blue', 0, 30));
      left.camera.follow(red.addChild(new z.Node().attr({ x: 5, y: 5 })));
      red.y += 10;
      stage.step(0.1);
      expect([at(25, 50), at(25, 70)]).toEqual(['red', 'blue']);
      left.camera.rotation = 90;
      expect([at(25, 50), at(5, 50)]).toEqual(['red', 'blue']);
      left.camera.attr({ rotation: 0, bounds: box(-5, 5, 500, 500) });
      expect(at(5, 5)).toBe('red');
      expect([left.camera.toStage(point(0, 10)), world.getPosition()]).toEqual([point(5, 5), point(0, 0)]);
    });

    test.each(['plain', 'isolated', 'cached'])('leaves out chosen nodes of a group that is %s', (kind) => {
      const { at, stage, world, left, right, lime } = split();
      right.camera.x = 0;
      const group = world.addChild(new z.Node());
      if (kind !== 'plain') group[kind] = true;
      const [blue, yellow] = ['blue', 'yellow'].map((color) => group.addChild(square(color, 0, 20)));
      left.exclude = [yellow];
      for (let frame = 0; frame < 4; frame++) {
        lime.x++;
        stage.step(0.1);
      }
      expect(stage.stats.skipped).toBe(true);
      expect([at(25, 70), at(75, 70), yellow.visible]).toEqual(['blue', 'yellow', true]);
      yellow.y += 20;
      left.exclude = [blue];
      expect([at(25, 70), at(25, 90), at(75, 70), at(75, 90)]).toEqual(['clear', 'yellow', 'blue', 'yellow']);
    });

    test("parallax goes by each view's camera, which can set a factor of its own", () => {
      const { at, stage, world, right, lime } = split();
      const camera = world.addChild(new z.Camera()).attr({ x: 300 });
      const far = world.addChild(new z.Node());
      far.addChild(square('blue', 0, 20));
      far.addChild(square('yellow', 500, 20));
      camera.setParallax(far, 0.5);
      for (let frame = 0; frame < 4; frame++) {
        lime.y += 0.1;
        stage.step(0.1);
      }
      expect([at(25, 70), at(75, 70), far.x]).toEqual(['blue', 'yellow', 150]);
      right.camera.setParallax(far, 0);
      expect([at(25, 70), at(75, 70), far.x]).toEqual(['blue', 'blue', 150]);
      expect(stage.stats.skipped).toBe(true);
    });

    test('a mirror lies in the world that it shows, and another view sees both', () => {
      const { at, world, red } = split();
      const mirror = new z.View(world, { width: 40, height: 20 });
      mirror.exclude = [mirror];
      world.addChild(mirror).attr({ x: 20, y: 20, scaleX: -1 });
      expect([at(25, 50), at(25, 80)]).toEqual(['red', 'red']);
      red.x += 10;
      expect([at(35, 50), at(15, 80), at(25, 80)]).toEqual(['red', 'red', 'clear']);
    });

    test('fades as one picture, and takes a tint and a flash', () => {
      const { channelsAt, world, left } = split();
      world.addChild(square('#fff', 0, 0));
      left.attr({ color: '#00f', opacity: 128 });
      expect(distance(channelsAt(25, 50), [0, 0, 255, 128])).toBeLessThan(3);
      left.attr({ opacity: 255 }).setFlash('#ff0');
      expect(channelsAt(25, 50)).toEqual([255, 255, 0, 255]);
    });

    test('is live in a cached, turned and clipped parent, and shows in a snapshot', () => {
      const { add, at, red, left } = split();
      const panel = add(new z.ClippingNode(box(0, 0, 25, 100)), 0, 50).attr({ cached: true, rotation: 90 });
      left.removeFromParent();
      panel.addChild(left);
      expect([at(50, 27), at(50, 22)]).toEqual(['red', 'clear']);
      red.y -= 30;
      expect([at(50, 27), at(20, 27)]).toEqual(['clear', 'red']);
      left.camera.zoom = 0.5;
      add(new z.Sprite(z.snapshot(left)), 25, 100);
      expect(at(25, 85)).toBe('red');
    });

    test('repaints for a texture that is redrawn, and for a live CanvasNode only while it is in view', () => {
      const { at, stage, world, stripes } = split();
      const texture = stripes(['blue']);
      world.addChild(new z.Sprite(texture));
      expect(at(25, 50)).toBe('blue');
      Object.assign(texture.source.getContext('2d'), { fillStyle: 'yellow' }).fillRect(0, 0, 20, 20);
      texture.invalidate();
      expect(at(25, 50)).toBe('yellow');
      let fillStyle = 'lime';
      const draw = (context) => Object.assign(context, { fillStyle }).fillRect(0, 0, 9, 9);
      const live = world.addChild(new z.CanvasNode({ width: 9, height: 9, bounded: true, draw }));
      expect([at(28, 53), at(28, 53)]).toEqual(['lime', 'lime']);
      fillStyle = 'red';
      expect(at(28, 53)).toBe('red');
      live.x = 500;
      expect([at(28, 53), at(28, 53), stage.stats.skipped]).toEqual(['yellow', 'yellow', true]);
    });

    test('text at two scales is as sharp as at each alone, at pixel ratio 2', () => {
      const shown = (zooms) => {
        const { stage, canvas, world, left, right } = split({ pixelRatio: 2 });
        const label = world.addChild(new z.Label('Hg', { fontSize: 12, color: 'blue' }));
        right.camera.x = 0;
        [left.camera.zoom, right.camera.zoom] = zooms;
        for (let frame = 0; frame < 30; frame++) {
          if (frame < 10) label.x += 0.3;
          stage.step(0.01);
        }
        expect(stage.stats.skipped).toBe(true);
        stage.invalidate();
        stage.step(0.01);
        return [0, 100].map((x) => canvas.getContext('2d').getImageData(x, 0, 100, 200).data);
      };
      const [both, small, large] = [shown([1, 3]), shown([1, 1]), shown([3, 3])];
      expect([countDifferences(both[0], small[0]), countDifferences(both[1], large[1])]).toEqual([0, 0]);
      expect(countDifferences(both[1], small[1])).toBeGreaterThan(500);
    });
  });
}
