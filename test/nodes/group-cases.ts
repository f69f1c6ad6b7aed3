// Isolated and cached groups, flashes, erasing and snapshots.
import { describe, expect, test } from 'vitest';
import {
  Button,
  CanvasNode,
  ClippingNode,
  DrawNode,
  LayerColor,
  Layout,
  Node,
  snapshot,
  Sprite,
} from 'zelkova2d';
import { box, distance, point } from './easel';

function square(parent, color, x, y, size = 40) {
  const node = parent.addChild(new LayerColor(color, size, size));
  node.setPosition(x, y);
  return node;
}

/** A green square that counts how often it is painted. */
function counter(parent, live = false) {
  const draw = (context) => {
    node.paints++;
    context.fillStyle = '#0f0';
    context.fillRect(0, 0, 10, 10);
  };
  const node = Object.assign(new CanvasNode({ width: 10, height: 10, bounded: true, live, draw }), {
    paints: 0,
  });
  return parent.addChild(node);
}

const near = (actual, expected) => expect(distance(actual, expected), `${actual}`).toBeLessThanOrEqual(2);

export function defineGroupTests(setUp) {
  describe.each(['isolated', 'cached'])('a node that is %s', (kind) => {
    function panel(options = { background: '#000' }) {
      const easel = setUp(options);
      const group = easel.add(new Node(), 10, 10);
      group[kind] = true;
      return { ...easel, group, back: square(group, '#f00', 0, 0), front: square(group, '#00f', 20, 20) };
    }

    test('fades as one', () => {
      const { group, channelsAt } = panel();
      group.opacity = 128;
      near(channelsAt(40, 40), [0, 0, 128, 255]);
      near(channelsAt(15, 15), [128, 0, 0, 255]);
    });

    test('blends as one', () => {
      const { group, channelsAt } = panel({ background: '#0f0' });
      group.blendMode = 'add';
      near(channelsAt(40, 40), [0, 255, 255, 255]);
    });

    test('flashes as one, and only where it has paint', () => {
      const { group, channelsAt } = panel();
      group.setFlash('#fff', 0.5);
      near(channelsAt(40, 40), [128, 128, 255, 255]);
      near(channelsAt(15, 65), [0, 0, 0, 255]);
      group.flashAmount = 0;
      near(channelsAt(40, 40), [0, 0, 255, 255]);
    });

    test('keeps erasing to itself', () => {
      const { front, channelsAt } = panel({ background: '#0f0' });
      front.blendMode = 'erase';
      near(channelsAt(40, 40), [0, 255, 0, 255]);
      near(channelsAt(15, 15), [255, 0, 0, 255]);
    });

    test('is clipped from outside and inside', () => {
      const { add, painted } = setUp();
      const inner = add(new ClippingNode(box(0, 0, 50, 90))).addChild(new ClippingNode(box(10, 10, 90, 20)));
      inner[kind] = true;
      square(inner, '#f00', 0, 0, 100);
      expect(painted()).toEqual({ left: 10, bottom: 10, right: 50, top: 30 });
    });

    test('is hit where its children are', () => {
      const { stage, front } = panel();
      stage.render();
      front.pickable = true;
      expect(stage.hitTest(40, 40)).toBe(front);
    });

    test('is refused past 32 levels, and the rest is drawn', () => {
      const { add, stage, channelsAt } = setUp();
      let node = add(new Node());
      const top = node;
      for (let level = 0; level < 200; level++, node = node.addChild(new Node())) node[kind] = true;
      square(node, '#f00', 0, 0);
      square(stage.root, '#00f', 50, 50);
      expect(() => stage.render()).toThrow(expect.objectContaining({ code: 'TOO_DEEP' }));
      near(channelsAt(60, 60), [0, 0, 255, 255]);
      top.removeFromParent();
      near(channelsAt(60, 60), [0, 0, 255, 255]);
    });
  });

  describe('a cached node', () => {
    function cachedGroup() {
      const easel = setUp();
      const group = easel.add(new Node(), 50, 50);
      group.cached = true;
      return { ...easel, group };
    }

    test('is not painted again to move, turn, fade or flash', () => {
      const { group, stage, painted } = cachedGroup();
      const inside = counter(group);
      stage.render();
      for (const change of [
        { x: 20.3 },
        { opacity: 200 },
        { flashAmount: 1 },
        { rotation: 33 },
        { rotation: 180 },
      ]) {
        Object.assign(group, change);
        stage.render();
      }
      group.x = 20;
      expect(painted()).toEqual({ left: 10, bottom: 40, right: 20, top: 50 });
      expect(inside.paints).toBe(1);
    });

    test('is sharp once it comes upright, though it was first drawn turned', () => {
      const { group, stage, count, painted } = cachedGroup();
      const inside = counter(group);
      for (const rotation of [33, 12, 0, 12, 0]) {
        Object.assign(group, { x: 20, rotation });
        stage.render();
      }
      expect(painted()).toEqual({ left: 20, bottom: 50, right: 30, top: 60 });
      expect(count((_r, _g, _b, alpha) => alpha === 255)).toBe(100);
      expect(inside.paints).toBe(2);
    });

    test('is sharp after it is scaled', () => {
      const { group, stage, count } = cachedGroup();
      counter(group);
      stage.render();
      group.setScale(4);
      expect(count((_r, _g, _b, alpha) => alpha > 0)).toBe(1600);
    });

    test('follows a texture that is invalidated at any depth, and no other', () => {
      const { group, add, stage, stripes, channelsAt } = cachedGroup();
      const [texture, other] = [stripes(['#f00']), stripes(['#f00'])];
      const inner = group.addChild(new Node());
      inner.cached = true;
      inner.addChild(new Sprite(texture));
      add(new Sprite(other));
      const inside = counter(group);
      stage.render();
      other.invalidate();
      stage.render();
      expect(inside.paints).toBe(1);
      const context = texture.source.getContext('2d');
      context.fillStyle = '#00f';
      context.fillRect(0, 0, 20, 20);
      texture.invalidate();
      near(channelsAt(45, 45), [0, 0, 255, 255]);
    });

    test('is painted in every frame while something in it is live', () => {
      const { group, stage } = cachedGroup();
      const inside = counter(group, true);
      for (let frame = 0; frame < 3; frame++) stage.render();
      expect(inside.paints).toBe(3);
      inside.removeFromParent();
      stage.render();
      stage.render();
      expect(stage.stats.skipped).toBe(true);
    });

    test('that is far larger than the view paints only what comes near it', () => {
      const { group, stage, painted } = cachedGroup();
      const row = Array.from({ length: 100 }, (_, i) => Object.assign(counter(group), { x: i * 1000 }));
      stage.render();
      group.x = 20 - 50_000;
      expect(painted()).toEqual({ left: 20, bottom: 50, right: 30, top: 60 });
      expect(row.filter((node) => node.paints).length).toBe(2);
    });
  });

  describe('a flash', () => {
    test('turns one sprite white and keeps its opacity', () => {
      const { add, stripes, channelsAt } = setUp();
      const texture = stripes(['#f008']);
      const [hit] = [20, 50].map((x) => add(new Sprite(texture), x, 20));
      hit.setFlash('#fff');
      near(channelsAt(20, 20), [255, 255, 255, 136]);
      near(channelsAt(50, 20), [255, 0, 0, 136]);
    });

    test('works on a shape', () => {
      const { add, channelsAt } = setUp();
      const shape = add(new DrawNode());
      shape.drawCircle(point(50, 50), 20, { fill: '#00f' });
      shape.setFlash('#f00', 0.5);
      near(channelsAt(50, 50), [128, 0, 127, 255]);
      expect(channelsAt(32, 32)[3]).toBe(0);
    });
  });

  describe('a snapshot', () => {
    test('holds a detached subtree as it was', () => {
      const { add, channelsAt } = setUp();
      const subject = new Node();
      subject.setPosition(500, 500);
      square(subject, '#f00', -10, -10, 20);
      const top = square(subject, '#00f', -10, 10, 20);
      const texture = snapshot(subject, { scale: 2 });
      top.setColor('#0f0');
      expect([texture.width, texture.height]).toEqual([40, 80]);
      add(new Sprite(texture), 50, 50);
      near(channelsAt(31, 11), [255, 0, 0, 255]);
      near(channelsAt(68, 88), [0, 0, 255, 255]);
    });

    test('takes a rectangle of a node on stage, and leaves the stage as it was', () => {
      const { stage, pixels } = setUp();
      square(stage.root, '#f00', 0, 0);
      const before = pixels();
      const { source } = snapshot(stage.root, { rect: box(39, 0, 2, 1) });
      expect([...source.getContext('2d').getImageData(0, 0, 2, 1).data]).toEqual([
        255, 0, 0, 255, 0, 0, 0, 0,
      ]);
      stage.invalidate();
      expect(pixels()).toEqual(before);
    });

    test('takes only what can show, as it would be laid out', () => {
      const clip = new ClippingNode(box(0, 0, 50, 30));
      square(clip, '#f00', 0, 0, 9000);
      const wideHits = new LayerColor('#f00', 20, 10).attr({ hitArea: box(0, 0, 1e6, 1e6) });
      const column = new Layout();
      for (let i = 0; i < 2; i++) square(column, '#f00', 0, 0);
      const holder = new Node();
      holder.addChild(column);
      const sizes = [clip, wideHits, new CanvasNode({ width: 9, height: 9, draw() {} }), holder, new Button()]
        .map((node) => snapshot(node))
        .map(({ width, height }) => `${width}x${height}`);
      expect(sizes).toEqual(['50x30', '20x10', '9x9', '40x80', '160x48']);
    });

    test('refuses what is empty, endless or too large', () => {
      const refusal = expect.objectContaining({ code: 'INVALID_ARGUMENT' });
      expect(() => snapshot(new Node())).toThrow(refusal);
      expect(() => snapshot(new CanvasNode({ draw() {} }))).toThrow(refusal);
      expect(() => snapshot(new LayerColor('#f00', 10, 10), { scale: 820 })).toThrow(refusal);
    });
  });
}
