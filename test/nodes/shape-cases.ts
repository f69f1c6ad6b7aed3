import { describe, expect, test } from 'vitest';
import { CanvasNode, ClippingNode, DrawNode, Node, Path, Sprite } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { box, distance, point } from './easel';

const fillAll = (color) => (context) => {
  context.fillStyle = color;
  context.fillRect(-500, -500, 1000, 1000);
};

export function defineShapeTests(setUp) {
  describe('DrawNode', () => {
    test('draws each kind of shape, with y up', () => {
      const { add, at } = setUp();
      add(new DrawNode())
        .drawRect(box(0, 0, 30, 20), { fill: 'red' })
        .drawRect(box(40, 0, 30, 30), { fill: { r: 0, g: 255, b: 0 }, radius: 99 })
        .drawCircle(point(20, 50), 12, { fill: 'red', stroke: 'blue', lineWidth: 6 })
        .drawPolygon([point(50, 40), point(90, 40), point(50, 80)], { fill: 'yellow' })
        .drawLine(point(10, 90), point(40, 90), { stroke: 'lime', lineWidth: 4 });
      expect([at(29, 19), at(29, 21)]).toEqual(['red', 'clear']);
      expect([at(55, 15), at(41, 1)]).toEqual(['lime', 'clear']);
      expect([at(20, 50), at(32, 50), at(37, 50)]).toEqual(['red', 'blue', 'clear']);
      expect([at(55, 45), at(85, 75)]).toEqual(['yellow', 'clear']);
      expect([at(25, 90), at(25, 94)]).toEqual(['lime', 'clear']);
    });

    test('a stroke alone has no fill, a width of 0 no stroke, and an inner contour makes a hole', () => {
      const { add, at } = setUp();
      add(new DrawNode())
        .drawRect(box(10, 10, 20, 20), { stroke: 'red', lineWidth: 8 })
        .drawRect(box(50, 10, 20, 20), { stroke: 'red', lineWidth: 0 })
        .drawPath(new Path().circle(point(50, 70), 20).circle(point(50, 70), 10), { fill: 'blue' });
      expect([at(20, 20), at(6, 6), at(50, 20)]).toEqual(['clear', 'red', 'clear']);
      expect([at(50, 70), at(65, 70)]).toEqual(['clear', 'blue']);
    });

    test('gradients run between their points with y up, take the tint, and fade without greying', () => {
      const { add, at, channelsAt } = setUp();
      const upwards = { from: point(0, 0), to: point(0, 100), colors: ['red', 'yellow'], stops: [0.2, 0.8] };
      const glow = { center: point(70, 50), radius: 20, colors: ['white', 'transparent'] };
      const node = add(new DrawNode())
        .drawRect(box(0, 0, 20, 100), { fillGradient: upwards })
        .drawLine(point(30, 0), point(30, 100), { strokeGradient: upwards, lineWidth: 4 })
        .drawCircle(glow.center, 20, { fillGradient: glow });
      expect([at(10, 10), at(10, 90), at(30, 10), at(30, 90)]).toEqual(['red', 'yellow', 'red', 'yellow']);
      expect(distance(channelsAt(10, 50), [255, 130, 0, 255])).toBeLessThan(4);
      expect(distance(channelsAt(80, 50), [255, 255, 255, 121])).toBeLessThan(6);
      node.setColor(0, 255, 0);
      expect(at(10, 90)).toBe('lime');
    });

    test('dashes have their lengths, dots are round, and the next stroke is whole', () => {
      const { add, at } = setUp();
      const node = add(new DrawNode());
      const row = (y, style) => {
        node.drawLine(point(0, y), point(100, y), { stroke: 'red', lineWidth: 8, ...style });
        return [1, 8, 11, 18, 21].map((x) => (at(x, y) === 'red' ? '#' : '.')).join('');
      };
      expect(row(10, { dash: [10, 10] })).toBe('##..#');
      expect(row(30, { dash: [10], dashOffset: 10 })).toBe('..##.');
      expect(row(50, { dash: [0, 20] })).toBe('#..##');
      expect(row(70, {})).toBe('#####');
    });

    test('refuses bad gradients and dashes', () => {
      const node = new DrawNode();
      const good = { from: point(0, 0), to: point(1, 0), colors: ['red', 'blue'] };
      const draw = (style) => () => node.drawRect(box(0, 0, 1, 1), style);
      for (const change of [{ to: good.from }, { colors: ['red'] }, { stops: [0] }, { radius: 1 }])
        expectCode('INVALID_ARGUMENT', draw({ fillGradient: { ...good, ...change } }));
      expectCode('INVALID_NUMBER', draw({ fillGradient: { ...good, stops: [0.6, 0.5] } }));
      expectCode('INVALID_ARGUMENT', draw({ strokeGradient: 'red' }));
      for (const key of ['fill', 'stroke'])
        expect(expectCode('INVALID_ARGUMENT', draw({ [key]: good })).message).toContain(`${key}Gradient`);
      expectCode('INVALID_ARGUMENT', draw({ dash: 4 }));
      expectCode('INVALID_NUMBER', draw({ dash: [4, -1] }));
      expect(node.getDrawnBounds()).toBe(null);
    });

    test('arcs run clockwise, like rotation', () => {
      const { add, at } = setUp();
      add(new DrawNode()).drawPath(new Path().moveTo(50, 50).arc(50, 50, 40, 0, 90), { fill: 'red' });
      expect([at(60, 40), at(60, 60), at(40, 40)]).toEqual(['red', 'clear', 'clear']);
    });

    test.each([
      ['a spike', new Path().polygon([point(20, 48), point(80, 50), point(20, 52)])],
      ['a cubic', new Path().moveTo(30, 50).bezierCurveTo(140, 140, -40, -30, 70, 50)],
      ['a quadratic', new Path().moveTo(20, 20).quadraticCurveTo(50, 130, 80, 20)],
      ['an arc', new Path().arc(50, 50, 30, 20, -200)],
      ['a curve after a close', new Path().rect(box(20, 20, 9, 9)).quadraticCurveTo(120, 50, 30, 80)],
    ])('the bounds of %s are those of its pixels', (_, path) => {
      const { add, painted } = setUp();
      const node = add(new DrawNode()).drawPath(path, { stroke: 'red', lineWidth: 10 });
      const { x, y, width, height } = node.getDrawnBounds();
      expect(distance([x, y, x + width, y + height], Object.values(painted()))).toBeLessThanOrEqual(1);
    });

    test('is drawn while only its stroke is in view, and culled after', () => {
      const { add, at, stage } = setUp();
      const node = add(new DrawNode(), -200, 0);
      node.drawLine(point(190, 0), point(190, 100), { stroke: 'red', lineWidth: 30 });
      expect([at(2, 50), stage.stats.drawn]).toEqual(['red', 1]);
      node.x = -220;
      expect([at(2, 50), stage.stats.drawn]).toEqual(['clear', 0]);
      node.drawCircle(point(270, 50), 10, { fill: 'blue' });
      expect(at(50, 50)).toBe('blue');
    });

    test('shows additions and clear, but not later changes to a path', () => {
      const { add, at, stage } = setUp();
      const path = new Path().rect(box(0, 0, 20, 20));
      const node = add(new DrawNode()).drawPath(path, { fill: 'red' });
      path.rect(box(50, 50, 20, 20));
      expect([at(10, 10), at(60, 60)]).toEqual(['red', 'clear']);
      node.drawRect(box(0, 0, 20, 20), { fill: 'blue' });
      expect(at(10, 10)).toBe('blue');
      node.clear();
      expect([at(10, 10), node.getDrawnBounds(), stage.stats.drawn]).toEqual(['clear', null, 0]);
    });

    test('is multiplied by its colour and opacity, and keeps its shapes while off stage', () => {
      const { add, at, channelsAt } = setUp();
      const node = add(new DrawNode()).drawRect(box(0, 0, 50, 50), { fill: 'hsl(60, 100%, 50%)' });
      node.setColor(255, 0, 255);
      expect(at(10, 10)).toBe('red');
      node.removeFromParent();
      expect(at(10, 10)).toBe('clear');
      add(node).opacity = 51;
      expect(channelsAt(10, 10)).toEqual([255, 0, 0, 51]);
    });

    test('refuses bad shapes and colours, and changes nothing', () => {
      const node = new DrawNode();
      const unit = box(0, 0, 1, 1);
      expect(expectCode('INVALID_ARGUMENT', () => node.drawRect(unit, { fill: 'rde' })).message).toMatch(
        /fill.*"rde"/,
      );
      expectCode('INVALID_ARGUMENT', () => node.drawRect(unit, { stroke: 0xff0000 }));
      expectCode('INVALID_NUMBER', () => node.drawRect(unit, { fill: { r: 1, g: 2 } }));
      expectCode('INVALID_NUMBER', () => node.drawRect(unit, { lineWidth: -1 }));
      expectCode('INVALID_NUMBER', () => node.drawCircle(point(0, NaN), 1));
      expectCode('INVALID_ARGUMENT', () => node.drawLine(0, 0, 1, 1));
      expectCode('INVALID_ARGUMENT', () => node.drawPolygon([point(0, 0), null]));
      expectCode('INVALID_ARGUMENT', () => node.drawPath('M0 0'));
      expectCode('INVALID_NUMBER', () => new Path().lineTo(1, Infinity));
      expect(node.getDrawnBounds()).toBe(null);
      node.destroy();
      expectCode('DESTROYED', () => node.drawRect(unit));
    });
  });

  describe('CanvasNode', () => {
    test('draws like a small canvas: y down from the top left, in black at first', () => {
      const { add, painted, at } = setUp();
      const node = add(
        new CanvasNode({ width: 40, height: 30, draw: (c) => c.fillRect(0, 0, 10, 5) }),
        20,
        20,
      );
      expect(painted()).toEqual({ left: 20, right: 30, bottom: 45, top: 50 });
      node.setContentSize(40, 50);
      expect(at(25, 67)).toBe('0,0,0,255');
    });

    test('by default it is redrawn every frame, wherever its box is', () => {
      const { add, at } = setUp();
      let color = 'red';
      add(new CanvasNode({ width: 10, height: 10, draw: (context) => fillAll(color)(context) }), -200, 0);
      expect(at(50, 50)).toBe('red');
      color = 'blue';
      expect(at(50, 50)).toBe('blue');
    });

    test('bounded and not live, it is clipped, culled, and drawn only when needed', () => {
      const { add, at } = setUp();
      let calls = 0;
      const draw = (context) => fillAll(++calls > 1 ? 'blue' : 'red')(context);
      const node = add(new CanvasNode({ width: 20, height: 20, draw, bounded: true, live: false }));
      expect([at(10, 10), at(30, 30), calls]).toEqual(['red', 'clear', 1]);
      node.invalidate();
      expect([at(10, 10), calls]).toEqual(['blue', 2]);
      node.setContentSize({ width: 40, height: 40 });
      expect([at(30, 30), calls]).toEqual(['blue', 3]);
      node.x = -200;
      expect([at(10, 10), calls]).toEqual(['clear', 3]);
    });

    const square = (context) => context.fillRect(0, 0, 10, 10);
    const wipe = (erase) => (context) => {
      context.fillRect(10, 10, 10, 10);
      erase(context);
      square(context);
    };

    describe.each([
      ['clearRect', wipe((context) => context.clearRect(-500, -500, 1000, 1000))],
      ['reset', wipe((context) => context.reset(context.save(context.scale(3, 3))))],
      ['setTransform', (context) => context.fillRect(0, 0, 5, 5, context.setTransform(2, 0, 0, 2, 0, 0))],
      ['resetTransform', (context) => square(context, context.resetTransform(context.translate(9, 9)))],
      [
        'getTransform',
        (context) => {
          const before = context.getTransform();
          context.translate(9, 9);
          context.setTransform(before);
          square(context);
        },
      ],
      [
        'putImageData',
        (context) => {
          const pixels = context.createImageData(20, 20);
          for (let i = 0; i < 400; i++) if (i < 200 && i % 20 < 10) pixels.data[i * 4 + 3] = 255;
          context.putImageData(pixels, 0, 0);
        },
      ],
    ])('%s', (_, draw) => {
      test.each([{}, { live: false }, { cached: true }])(
        'acts only on the node, from its first frame: %o',
        ({ cached = false, live }) => {
          const { add, at, count } = setUp();
          const parent = add(new Node().attr({ cached }));
          parent.addChild(new DrawNode().drawRect(box(0, 0, 100, 100), { fill: 'red' }));
          parent.addChild(new CanvasNode({ width: 30, height: 30, draw, live })).setPosition(40, 20);
          expect(count((r, g, b, a) => r === 255 && a === 255)).toBe(9900);
          expect([at(40, 49), at(49, 40)]).toEqual(['0,0,0,255', '0,0,0,255']);
        },
      );
    });

    function spoil(context) {
      context.save();
      context.globalAlpha = 0.1;
      context.translate(30, 30);
      context.rect(0, 0, 1, 1);
      context.clip();
      context.save();
    }

    function clippedAfter(draw) {
      const easel = setUp();
      const clip = easel.add(new ClippingNode(box(0, 0, 50, 50)));
      clip.addChild(new CanvasNode({ draw }));
      clip.addChild(new DrawNode().drawRect(box(0, 0, 100, 100), { fill: 'red' }));
      easel.add(new Sprite(easel.stripes(['blue'])), 80, 80);
      return { ...easel, seen: () => [easel.at(25, 25), easel.at(60, 25), easel.at(80, 80)] };
    }

    test.each([
      ['saves', spoil],
      ['restores', (context) => [1, 2, 3, 4].forEach(() => context.restore())],
    ])('too many %s spoil nothing', (_, draw) => {
      expect(clippedAfter(draw).seen()).toEqual(['red', 'clear', 'blue']);
    });

    test('a throw is reported after the rest of the frame is drawn', () => {
      const { stage, canvas } = clippedAfter((context) => {
        spoil(context);
        throw new Error('out of paint');
      });
      const pixel = (x, y) => [...canvas.getContext('2d').getImageData(x, 99 - y, 1, 1).data].join();
      for (let frame = 0; frame < 2; frame++) {
        expect(() => stage.step(0)).toThrow('out of paint');
        expect([pixel(25, 25), pixel(60, 25), pixel(80, 80)]).toEqual([
          '255,0,0,255',
          '0,0,0,0',
          '0,0,255,255',
        ]);
      }
    });

    test('draw may destroy a later node, and make many more', () => {
      const { add, at, stage, stripes } = setUp();
      const blue = stripes(['blue']);
      const draw = () => {
        if (victim.isDestroyed()) return;
        victim.destroy();
        for (let i = 0; i < 5000; i++) add(new Node());
      };
      add(new CanvasNode({ draw }));
      const victim = add(new Sprite(stripes(['red'])), 20, 20);
      add(new Sprite(blue), 80, 80);
      stage.render();
      expect([at(20, 20), at(80, 80)]).toEqual(['clear', 'blue']);
    });

    test('refuses bad options', () => {
      expectCode('INVALID_ARGUMENT', () => new CanvasNode({ width: 1, height: 1 }));
      expectCode('INVALID_ARGUMENT', () => new CanvasNode({ bound: true, draw() {} }));
      expectCode('INVALID_NUMBER', () => new CanvasNode({ width: NaN, draw() {} }));
    });
  });
}
