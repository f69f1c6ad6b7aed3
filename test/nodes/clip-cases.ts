import { describe, expect, test } from 'vitest';
import { CanvasNode, ClippingNode, DrawNode, Label, LayerColor, Path, Sprite } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { box, point } from './easel';

const RGB = { red: { r: 255, g: 0, b: 0 }, lime: { r: 0, g: 255, b: 0 }, blue: { r: 0, g: 0, b: 255 } };

function sheet(color) {
  const node = new DrawNode().drawRect(box(0, 0, 100, 100), { fill: color });
  node.setContentSize(100, 100);
  return node;
}

/** A label that is solid around its position in any font, thanks to its outline. */
const solidLabel = (color) => new Label('HH', { fontSize: 16, color, outline: { color, width: 6 } });

export function defineClipTests(setUp) {
  describe('ClippingNode', () => {
    test('global z does not escape it, and a later node is not clipped', () => {
      const { add, at, stage, stripes } = setUp();
      const child = sheet('red');
      child.globalZOrder = 9;
      add(new ClippingNode(box(0, 0, 50, 50))).addChild(child);
      add(new Sprite(stripes(['blue'])), 85, 15);
      expect([at(25, 25), at(75, 75), at(85, 15)]).toEqual(['red', 'clear', 'blue']);
      expect([stage.hitTest(25, 25) === child, stage.hitTest(75, 75)]).toEqual([true, null]);
    });

    test('an inner clip keeps the outer, and so does its later sibling', () => {
      const { add, at, painted } = setUp();
      const outer = add(new ClippingNode(box(0, 0, 50, 100)));
      const inner = new ClippingNode(box(25, 0, 75, 100));
      inner.addChild(sheet('red'));
      outer.addChild(inner);
      expect(painted()).toEqual({ left: 25, right: 50, bottom: 0, top: 100 });
      outer.addChild(new DrawNode().drawRect(box(0, 0, 100, 10), { fill: 'blue' }));
      expect([at(10, 5), at(40, 5), at(60, 5)]).toEqual(['blue', 'blue', 'clear']);
    });

    test('clips children behind it too, and leaves no state to the sprites after it', () => {
      const { add, at, channelsAt, stripes } = setUp();
      const texture = stripes(['blue']);
      const [inside, after] = [new Sprite(texture), new Sprite(texture)];
      const clip = add(new ClippingNode(box(0, 0, 50, 50)));
      clip.addChild(sheet('red'), -1);
      clip.addChild(inside);
      add(after, 80, 20);
      for (const sprite of [inside, after]) Object.assign(sprite, { opacity: 51, flippedX: true });
      expect([at(25, 25), at(75, 75), channelsAt(80, 20)]).toEqual(['red', 'clear', [0, 0, 255, 51]]);
    });

    test('follows changes of shape, side and position', () => {
      const { add, at } = setUp();
      const clip = add(new ClippingNode(box(0, 0, 50, 50)));
      clip.addChild(sheet('red'));
      const seen = () => [at(25, 25), at(75, 75)].join();
      expect(seen()).toBe('red,clear');
      clip.inverted = true;
      expect(seen()).toBe('clear,red');
      clip.setStencil(new Path().circle(point(75, 75), 10));
      expect(seen()).toBe('red,clear');
      clip.setStencil(new Path());
      expect(seen()).toBe('red,red');
      clip.setInverted(false);
      expect(seen()).toBe('clear,clear');
      clip.setStencil(box(0, 0, 50, 50));
      clip.setPosition(50, 50);
      expect(seen()).toBe('clear,red');
    });

    test('scaled to nothing, it shows nothing and spoils nothing', () => {
      const { add, at } = setUp();
      const clip = add(new ClippingNode(box(0, 0, 5, 5), { inverted: true }));
      clip.addChild(sheet('red'));
      clip.setScale(0);
      add(new DrawNode()).drawRect(box(0, 0, 10, 10), { fill: 'blue' });
      expect([at(50, 50), at(5, 5)]).toEqual(['clear', 'blue']);
    });

    test.each([false, true])('hits agree with pixels in turned, nested paths (inverted: %s)', (inverted) => {
      const { add, pixels, stage } = setUp();
      const blob = new Path().moveTo(5, 5).bezierCurveTo(160, 0, 60, 150, 10, 70).circle(point(50, 40), 12);
      const outer = add(new ClippingNode(blob, { inverted }), -5, 10);
      const inner = new ClippingNode(new Path().rect(box(20, 50, 40, 40), 15), { inverted: true });
      const child = sheet('red');
      outer.rotation = 15;
      inner.setScale(1.2, 0.8);
      inner.addChild(child);
      outer.addChild(inner);
      const data = pixels();
      const tally = { painted: 0, clear: 0, wrong: 0 };
      for (let i = 0; i < 10_000; i++) {
        const alpha = data[i * 4 + 3];
        // Pixels that an edge crosses could go either way.
        if (![-101, -99, 0, 99, 101].every((near) => data[(i + near) * 4 + 3] === alpha) || alpha % 255)
          continue;
        tally[alpha ? 'painted' : 'clear']++;
        if ((stage.hitTest((i % 100) + 0.5, 99.5 - Math.floor(i / 100)) === child) !== alpha > 0)
          tally.wrong++;
      }
      expect(tally.wrong).toBe(0);
      expect(Math.min(tally.painted, tally.clear)).toBeGreaterThan(1000);
    });

    test('refuses a bad stencil', () => {
      expectCode('INVALID_ARGUMENT', () => new ClippingNode());
      expectCode('INVALID_NUMBER', () => new ClippingNode(box(0, 0, -1, 1)));
    });
  });

  describe('global z', () => {
    const drawables = {
      Sprite: (color, { stripes }) => new Sprite(stripes([color])),
      Label: solidLabel,
      DrawNode: sheet,
      LayerColor: (color) => new LayerColor(RGB[color], 20, 20),
      CanvasNode: (color) =>
        new CanvasNode({
          height: 9,
          draw: (c) => Object.assign(c, { fillStyle: color }).fillRect(0, 0, 9, 9),
        }),
    };

    test.each(Object.keys(drawables))('orders each %s', (kind) => {
      const easel = setUp();
      const [red, green, blue] = ['red', 'lime', 'blue'].map((color) => drawables[kind](color, easel));
      easel.add(red, 50, 50).globalZOrder = 2;
      easel.add(green, 50, 50).globalZOrder = 3;
      blue.setPosition(green.convertToNodeSpace(point(50, 50)));
      blue.globalZOrder = 1;
      green.addChild(blue);
      const seen = [green, red, blue].map((top) => {
        const color = easel.at(51, 51);
        top.opacity = 0;
        return color;
      });
      expect(seen).toEqual(['lime', 'red', 'blue']);
    });

    test('a raised panel covers its label, unless it is a sorting group', () => {
      const { add, at, stripes } = setUp();
      const panel = add(new LayerColor(RGB.blue, 60, 60));
      const label = solidLabel('yellow');
      label.setPosition(30, 30);
      panel.addChild(label);
      panel.globalZOrder = 10;
      add(new Sprite(stripes(['red'], 80)), 40, 40).globalZOrder = 5;
      expect([at(30, 30), at(5, 5), at(70, 70)]).toEqual(['blue', 'blue', 'red']);
      panel.sortingGroup = true;
      expect([at(30, 30), at(5, 5), at(70, 70)]).toEqual(['yellow', 'blue', 'red']);
    });
  });
}
