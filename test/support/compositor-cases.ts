// The automatic compositor, by its counters and against the ordinary path's pixels. These run on a software canvas.
import { describe, expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random.js';
import { cacheSize, forgetPixels } from '../../src/paint/pixel-cache.js';
import { expectAlike } from './likeness.js';
import { countDifferences, pixelsOf } from './random-game.js';

const WIDTH = 240;
const HEIGHT = 160;

export function compositorCases(createCanvas) {
  function ball(color = '#4fae6d', side = 16) {
    const canvas = createCanvas(side, side);
    const context = canvas.getContext('2d');
    context.fillStyle = color;
    context.arc(side / 2, side / 2, side * 0.4, 0, 7);
    context.fill();
    context.fillStyle = '#fff6d6';
    context.fillRect(side / 4, side / 4, side / 4, side / 8);
    return z.Texture.from(canvas);
  }

  function open(options = {}) {
    const canvas = createCanvas(1, 1);
    const stage = new z.Stage({ canvas, width: WIDTH, height: HEIGHT, pixelRatio: 1, ...options });
    onTestFinished(() => stage.dispose());
    const random = createRandom(3);
    const texture = ball();
    const scatter = (node, parent = stage.root) => {
      parent.addChild(node).setPosition(random() * WIDTH, random() * HEIGHT);
      return node;
    };
    const crowd = (count, parent = stage.root, picture = texture) =>
      Array.from({ length: count }, () => scatter(new z.Sprite(picture), parent));
    /** Paints a whole frame, and returns how much of it was composited. */
    const repaint = () => (stage.invalidate(), stage.render(), stage.stats.batched);
    return { stage, root: stage.root, random, scatter, crowd, repaint, pixels: () => pixelsOf(canvas) };
  }

  const set = (nodes, properties) => nodes.forEach((node) => Object.assign(node, properties));

  /** Each scene, with the least that must be composited of it. */
  const SCENES = {
    'a crowd': [600, ({ crowd }) => crowd(600)],
    'labels, shapes, boxes and nine-slices among a crowd': [
      636,
      ({ crowd, scatter }) => {
        for (let i = 0; i < 3; i++) {
          scatter(new z.Label('Player', { fontSize: 14 })).rotation = i * 20;
          crowd(100);
          scatter(new z.DrawNode().drawCircle({ x: 0, y: 0 }, 9, { fill: '#f80' }));
          scatter(new z.LayerColor('#00f8', 30.5, 9));
          scatter(new z.NineSliceSprite(ball('#a3e'), { left: 4, right: 4, top: 4, bottom: 4 })).attr({
            x: 99,
            y: 80,
          });
          crowd(110);
        }
      },
    ],
    'a CanvasNode that blends with the crowd behind it': [
      900,
      ({ crowd, root }) => {
        const draw = (pen) => {
          pen.globalCompositeOperation = 'difference';
          pen.fillStyle = '#fff';
          pen.fillRect(0, 0, 150, 100);
        };
        crowd(700);
        root.addChild(new z.CanvasNode({ width: 150, height: 100, bounded: true, live: false, draw }));
        crowd(200);
      },
    ],
    'flashed and tinted sprites': [
      600,
      ({ crowd }) =>
        crowd(600).forEach((sprite, i) => {
          if (i % 2) sprite.setFlash('#f4f', (i % 3) / 2);
          if (i % 5 === 0) sprite.setColor(255, 90, 0);
        }),
    ],
    'smooth and sharp textures together': [
      600,
      ({ crowd, root }) => {
        const sharp = Object.assign(ball('#d33', 6), { smoothing: false });
        for (let i = 0; i < 300; i++) set([...crowd(1), ...crowd(1, root, sharp)], { scale: 2 });
      },
    ],
    ...Object.fromEntries(
      ['add', 'erase', 'multiply', 'screen'].map((blendMode) => [
        `a crowd that blends by ${blendMode}, between two others`,
        [900, ({ crowd }) => (crowd(600), set(crowd(200), { blendMode }), crowd(100))],
      ]),
    ),
    'a dimmed glow over a bright tiling': [
      700,
      ({ crowd, root }) => {
        root.addChild(new z.TilingSprite(ball('#fff'), WIDTH * 2, HEIGHT * 2));
        set(crowd(600), { blendMode: 'add' });
        set(crowd(100, root, ball('#000')), { opacity: 128 });
      },
    ],
    'a crowd in a clip, over another': [
      700,
      ({ crowd, root }) => {
        crowd(600);
        const clip = root.addChild(new z.ClippingNode(new z.Path().circle({ x: 120, y: 80 }, 70)));
        crowd(400, clip, ball('#d33'));
      },
    ],
    ...Object.fromEntries(
      ['isolated', 'cached'].map((kind) => [
        `a faded, ${kind} crowd with holes erased in it`,
        [
          // A cached node is one item.
          kind === 'cached' ? 601 : 1260,
          ({ crowd, root }) => {
            crowd(600);
            const group = root.addChild(Object.assign(new z.Node(), { [kind]: true, opacity: 180 }));
            const inner = group.addChild(new z.Node().attr({ x: 31, y: 17, scale: 0.7 }));
            crowd(600, inner);
            set(crowd(60, inner), { blendMode: 'erase' });
          },
        ],
      ]),
    ),
  };

  describe.each(['auto', 'always'])('with compositor %s', (compositor) => {
    test.each(Object.keys(SCENES))('it draws %s as the ordinary path does', (name) => {
      const [least, build] = SCENES[name];
      const background = compositor === 'auto' ? '#345' : undefined;
      const [composited, plain] = [compositor, 'never'].map((mode) => open({ compositor: mode, background }));
      for (const scene of [composited, plain]) {
        build(scene);
        scene.repaint();
      }
      expect(composited.stage.stats.batched).toBeGreaterThanOrEqual(least);
      expect(plain.stage.stats.batched).toBe(0);
      expectAlike(plain.pixels(), composited.pixels(), WIDTH);
    });
  });

  test('labels among a crowd leave it in one piece', () => {
    const { crowd, scatter, repaint, stage } = open();
    for (let i = 0; i < 10; i++) scatter(new z.Label(`Player ${i}`), crowd(100)[0].parent);
    crowd(1);
    let uploads = 0;
    const context = stage.canvas.getContext('2d');
    context.drawImage = context.fillText = () => uploads++;
    expect([repaint(), uploads]).toEqual([1011, 0]);
  });

  test('a scene with little to gain goes the ordinary way', () => {
    const [few, always] = [open(), open({ compositor: 'always' })];
    for (const { crowd } of [few, always]) crowd(30);
    expect([few, always].map(({ repaint }) => repaint())).toEqual([0, 30]);
    expect(few.stage.stats.unbatchedItems).toMatchObject([{ reason: 'no-gain', count: 30 }]);
  });

  test('a crowd that is split into many sparse parts goes the ordinary way', () => {
    const { crowd, repaint, scatter, stage } = open({ pixelRatio: 4 });
    const dot = ball('#d33', 4);
    const splitters = Array.from({ length: 40 }, () => {
      crowd(50, undefined, dot);
      return scatter(new z.CanvasNode({ draw: (pen) => pen.fillRect(0, 0, 2, 2) }));
    });
    expect([repaint(), stage.stats.unbatched]).toEqual([0, stage.stats.drawn]);
    const { count, nodes } = stage.stats.unbatchedItems.find(({ reason }) => reason === 'own-drawing');
    expect([count, nodes.length, nodes.every((node, i) => node === splitters[i])]).toEqual([40, 16, true]);
  });

  test.each(['auto', 'always', 'never'])(
    'a SpriteBatchNode is composited with compositor %s',
    (compositor) => {
      const { crowd, root, repaint } = open({ compositor });
      crowd(150, root.addChild(new z.SpriteBatchNode()));
      expect(repaint()).toBe(150);
    },
  );

  test('a crowd whose size hovers at the threshold does not switch back and forth', () => {
    const { crowd, repaint } = open();
    const sprites = [];
    while (!repaint() && sprites.length < 2000) sprites.push(...crowd(20));
    const shown = (share) => {
      sprites.forEach((sprite, i) => (sprite.visible = i < sprites.length * share));
      repaint();
      return repaint() > 0;
    };
    expect([0.7, 1, 0.7, 0.2, 0.7, 1].map(shown)).toEqual([true, true, true, false, false, true]);
  });

  test.each([undefined, '#345'])(
    'a crowd that stops is patched with no seam, on background %s',
    (background) => {
      const { crowd, stage, repaint, pixels, random } = open({ background });
      const sprites = crowd(600);
      for (const sprite of sprites.slice(0, 20)) sprite.rotation = random() * 360;
      repaint();
      for (const sprite of sprites.slice(100, 110)) {
        sprite.x += 3.3;
        stage.render();
        expect(stage.stats.repainted).toBeLessThan(0.5);
        expect(stage.stats.batched).toBeGreaterThan(0);
      }
      const patched = pixels();
      repaint();
      expect(countDifferences(patched, pixels(), 1)).toBe(0);
    },
  );

  test('thousands of tints cost one image', () => {
    const { crowd, repaint } = open();
    crowd(3000).forEach((sprite, i) => sprite.setColor(i % 256, i >> 4, 255));
    const before = cacheSize().entries;
    expect(repaint()).toBe(3000);
    expect(cacheSize().entries - before).toBeLessThanOrEqual(1);
  });

  test('the picture comes back after the browser has lost its canvases', () => {
    const { crowd, root, scatter, stage, repaint, pixels } = open();
    const clip = root.addChild(new z.ClippingNode({ x: 9, y: 9, width: 200, height: 120 }));
    crowd(500, clip);
    scatter(new z.Label('Kept'), clip);
    crowd(300, clip);
    const batched = repaint();
    const before = pixels();
    forgetPixels();
    stage.canvas.getContext('2d').clearRect(0, 0, WIDTH, HEIGHT);
    stage.render();
    expect(batched).toBeGreaterThan(500);
    expect([stage.stats.batched, countDifferences(before, pixels(), 0)]).toEqual([batched, 0]);
  });

  test('a large picture that changes in every frame is not read in every frame', () => {
    const { crowd, root, repaint } = open();
    const screen = ball('#036', 300);
    root.addChild(new z.Sprite(screen)).setPosition(100.5, 80.5);
    crowd(600);
    const changed = () => (screen.invalidate(), repaint());
    expect([repaint(), changed(), changed(), repaint()]).toEqual([601, 600, 600, 601]);
  });

  test.each(['auto', 'never'])('an image that fails is reported once, with compositor %s', (compositor) => {
    const { crowd, root, repaint } = open({ compositor });
    const batch = root.addChild(new z.SpriteBatchNode());
    crowd(500, batch, z.Texture.from({ width: 16, height: 16 } as ImageBitmap));
    crowd(500, batch);
    expect(repaint).toThrow(/image|type/i);
    // What is left out interrupts nothing.
    expect(repaint()).toBe(1000);
  });
}
