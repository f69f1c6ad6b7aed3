// A node as a ClippingNode's stencil, on any back end.
import { describe, expect, test } from 'vitest';
import * as z from 'zelkova2d';
import { expectCode } from '../support/errors';
import { box, distance, point } from './easel';

const sheet = (color = 'red') => new z.LayerColor(color, 100, 100).attr({ pickable: true });
const disc = (radius) => new z.DrawNode().drawCircle(point(0, 0), radius, { fill: 'blue' });

export function defineStencilTests(setUp) {
  function clipped(stencil, options = {}, stageOptions = {}) {
    const easel = setUp(stageOptions);
    const clip = easel.add(new z.ClippingNode(stencil, options));
    return { ...easel, clip, child: clip.addChild(sheet()) };
  }

  describe('a node as a stencil', () => {
    test.each([false, true])('keeps by its alpha, and is not itself shown; inverted: %s', (inverted) => {
      const { add, stripes, channelsAt } = setUp();
      const stencil = new z.Sprite(stripes(['#00f', '#00f4', '#0000'])).attr({ x: 30, y: 10 });
      add(new z.ClippingNode(stencil, { inverted }), 10, 0).addChild(sheet().attr({ x: -10 }));
      const alphas = [5, 20, 40, 60, 80].map((x) => channelsAt(x, 10)[3]);
      const kept = [0, 255, 68, 0, 0].map((alpha) => (inverted ? 255 - alpha : alpha));
      expect(distance(alphas, kept)).toBeLessThan(3);
      expect(channelsAt(inverted ? 60 : 20, 10)).toEqual([255, 0, 0, 255]);
    });

    test('lets hits through only while it is at least half opaque', () => {
      const { stage, clip, child } = clipped(disc(20).attr({ x: 30, y: 30 }));
      const isHit = (opacity) => ((clip.getStencil().opacity = opacity), stage.hitTest(30, 30) === child);
      expect([255, 130, 120].map(isHit)).toEqual([true, true, false]);
    });

    test('leaves what is behind and after it alone, and holds children of any z', () => {
      const { add, at, clip, child, stage } = clipped(disc(20).attr({ x: 30, y: 30, globalZOrder: 5 }));
      stage.root.addChild(sheet('lime'), -1);
      clip.attr({ ySort: true }).addChild(new z.LayerColor('yellow', 30, 100), -(2 ** 31)).globalZOrder = 9;
      child.globalZOrder = -9;
      add(new z.LayerColor('blue', 10, 10), 80, 80);
      expect([at(25, 30), at(40, 30), at(12, 12), at(70, 70), at(85, 85)]).toEqual([
        'yellow',
        'red',
        'lime',
        'lime',
        'blue',
      ]);
    });

    test('text keeps as much as it would paint', () => {
      const label = () => new z.Label('Hg', { fontSize: 50, color: 'red' }).attr({ x: 50, y: 50 });
      const { pixels } = clipped(label());
      const alphas = (data) => [...data].filter((_, i) => i % 4 === 3);
      const masked = alphas(pixels());
      const plain = setUp();
      plain.stage.root.addChild(label());
      expect(masked.filter((alpha) => alpha > 200).length).toBeGreaterThan(200);
      expect(distance(masked, alphas(plain.pixels()))).toBeLessThan(4);
    });

    test('runs its actions, repaints as it changes, and waits while the clipping node is stopped', () => {
      const { add, at, stage, stripes } = setUp();
      const texture = stripes(['#fff', '#0000']);
      const [full, empty] = [0, 20].map((x) => new z.SpriteFrame(texture, box(x, 0, 20, 20)));
      const stencil = new z.Sprite(full).attr({ x: 20, y: 50 });
      const clip = add(new z.ClippingNode(stencil));
      clip.addChild(sheet());
      stencil.runAction(z.moveBy(2, point(60, 0)));
      stage.step(0);
      expect([at(20, 50), at(50, 50)]).toEqual(['red', 'clear']);
      stage.step(1);
      clip.timeScale = 0;
      stage.step(1);
      expect([at(20, 50), at(50, 50), stage.stats.skipped]).toEqual(['clear', 'red', true]);
      stencil.setSpriteFrame(empty);
      expect(at(50, 50)).toBe('clear');
    });

    test('one that shows nothing keeps nothing, or all if inverted', () => {
      const { at, clip } = clipped(disc(20).attr({ x: 500 }));
      expect(at(5, 5)).toBe('clear');
      clip.inverted = true;
      expect(at(5, 5)).toBe('red');
      clip.getStencil().x = 0;
      expect([at(5, 5), at(50, 50)]).toEqual(['clear', 'red']);
      clip.getStencil().visible = false;
      expect(at(5, 5)).toBe('red');
    });

    test.each(['isolated', 'cached'])('nests, turns and fades in a node that is %s', (property) => {
      const { add, channelsAt, at } = setUp();
      const stencil = new z.LayerColor('#fff', 40, 20);
      const outer = add(new z.ClippingNode(stencil), 50, 50).attr({ rotation: -90, opacity: 128 });
      outer[property] = true;
      outer.setCascadeOpacityEnabled(true);
      outer.addChild(new z.ClippingNode(disc(15), { inverted: true })).addChild(sheet());
      expect(distance(channelsAt(40, 80), [255, 0, 0, 128])).toBeLessThan(3);
      expect([at(45, 55), at(20, 80), at(40, 95)]).toEqual(['clear', 'clear', 'clear']);
      stencil.height = 40;
      expect(channelsAt(20, 80)[3]).toBeGreaterThan(120);
    });

    test('clips a snapshot, and cuts its bounds', () => {
      const { add, painted, at } = setUp({ pixelRatio: 1 });
      const clip = new z.ClippingNode(disc(10).attr({ x: 30, y: 30 }));
      clip.addChild(sheet());
      const texture = z.snapshot(clip, { scale: 2 });
      expect([texture.width, texture.height]).toEqual([40, 40]);
      add(new z.Sprite(texture), 50, 50);
      expect([at(50, 50), at(32, 32), painted().left]).toEqual(['red', 'clear', 30]);
    });

    test('descendants are hit where its picture is at least half opaque, and it is never hit', () => {
      const { stage, clip, child, stripes } = clipped(new z.Node());
      const stencil = clip.getStencil();
      stencil.addChild(disc(20).attr({ x: 30, y: 30 }));
      stencil.addChild(disc(5).attr({ x: 30, y: 30, blendMode: 'erase' }));
      stencil.addChild(new z.Sprite(stripes(['#fffc', '#fff4'])).attr({ x: 70, y: 80 }));
      const spots = [point(30, 45), point(13, 13), point(30, 30), point(60, 80), point(80, 80)];
      const hits = () => spots.map(({ x, y }) => stage.getNodesAt(x, y).map((node) => node === child));
      expect(hits()).toEqual([[true], [], [], [true], []]);
      clip.inverted = true;
      expect(hits()).toEqual([[], [true], [true], [], [true]]);
    });

    test('is not a child, can be swapped and used again, and must have no parent', () => {
      const stencil = disc(20);
      const { at, clip, child, stage } = clipped(stencil);
      expect([clip.children, clip.getStencil(), stencil.isRunning()]).toEqual([[child], stencil, true]);
      expectCode('HAS_PARENT', () => new z.ClippingNode(stencil));
      expectCode('HAS_PARENT', () => clip.setStencil(child));
      expectCode('STAGE_ROOT', () => clip.setStencil(stage.root));
      const top = new z.Node();
      expectCode('CYCLE', () => top.addChild(new z.ClippingNode(box(0, 0, 1, 1))).setStencil(top));
      expect([at(5, 5), at(60, 60)]).toEqual(['red', 'clear']);
      clip.setStencil(box(50, 50, 50, 50));
      expect([at(5, 5), at(60, 60), clip.getStencil(), stencil.parent]).toEqual(['clear', 'red', null, null]);
      clip.setStencil(stencil);
      clip.removeAllChildren();
      clip.addChild(child);
      expect([at(5, 5), at(60, 60), stage.counts.nodes]).toEqual(['red', 'clear', 5]);
    });
  });
}
