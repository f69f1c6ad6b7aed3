// Pixel tests that hold on any real canvas. They look at the middle of flat areas, where all rasterisers agree.
import { describe, expect, onTestFinished, test } from 'vitest';
import { Sprite, Stage, Texture, type Node, type StageOptions } from 'zelkova2d';

const COLORS = { red: '255,0,0', lime: '0,255,0', blue: '0,0,255', yellow: '255,255,0' };

/** The name of the colour at a device pixel, or its four numbers. */
export function colorAt(canvas, x: number, y: number) {
  const [r, g, b, alpha] = canvas.getContext('2d').getImageData(x, y, 1, 1).data;
  if (alpha === 0) return 'clear';
  const name = Object.keys(COLORS).find((key) => COLORS[key] === `${r},${g},${b}`);
  return name && alpha === 255 ? name : `${r},${g},${b},${alpha}`;
}

/** @param backEnd - Gives the options that put a new stage on another back end. */
export function definePixelTests(createCanvas, backEnd = () => ({})) {
  /** A 40 by 40 texture. Its quarters are given in reading order. */
  function textureOf(...quarters: string[]) {
    const image = createCanvas(40, 40);
    const context = image.getContext('2d');
    for (let i = 0; i < 4; i++) {
      context.fillStyle = quarters[i % quarters.length];
      context.fillRect((i % 2) * 20, (i >> 1) * 20, 20, 20);
    }
    return Texture.from(image);
  }

  function setUp(options: Partial<StageOptions>) {
    const stage = new Stage({
      canvas: createCanvas(1, 1),
      width: 100,
      height: 100,
      ...backEnd(),
      ...options,
    });
    onTestFinished(() => stage.dispose());
    const { canvas } = stage;
    const toDevice = (x, y): [number, number] => [
      Math.floor(x * stage.pixelRatio),
      Math.floor((100 - y) * stage.pixelRatio),
    ];
    const at = (x, y) => {
      stage.render();
      return colorAt(canvas, ...toDevice(x, y));
    };
    return {
      stage,
      root: stage.root,
      at,
      channelsAt(x, y) {
        stage.render();
        return [...canvas.getContext('2d').getImageData(...toDevice(x, y), 1, 1).data];
      },
      /** The four quarters around a stage point, in reading order. */
      around: (x, y) =>
        [at(x - 10, y + 10), at(x + 10, y + 10), at(x - 10, y - 10), at(x + 10, y - 10)].join(' '),
    };
  }

  function place(parent: Node, texture: Texture, x = 50, y = 50) {
    const sprite = new Sprite(texture);
    sprite.setPosition(x, y);
    parent.addChild(sprite);
    return sprite;
  }

  const quartered = () => textureOf('red', 'lime', 'blue', 'yellow');

  describe.each([1, 1.5, 2])('at pixel ratio %d', (pixelRatio) => {
    /** Red, lime and blue squares. Each pair overlaps where the third does not. */
    function threeSquares() {
      const { root, at } = setUp({ pixelRatio });
      const squares = [
        place(root, textureOf('red'), 40, 40),
        place(root, textureOf('lime'), 60, 40),
        place(root, textureOf('blue'), 50, 60),
      ];
      return { squares, winners: () => ({ ab: at(50, 30), ac: at(35, 50), bc: at(65, 50) }) };
    }

    test('the later sibling is on top, until the earlier gets a higher local z', () => {
      const { root, at } = setUp({ pixelRatio });
      const first = place(root, textureOf('red'));
      place(root, textureOf('lime'));
      expect(at(50, 50)).toBe('lime');
      first.localZOrder = 1;
      expect(at(50, 50)).toBe('red');
    });

    test('local z A=2, C=1 and global z B=1 draw C, A, B', () => {
      const { squares, winners } = threeSquares();
      const [a, b, c] = squares;
      a.localZOrder = 2;
      c.localZOrder = 1;
      b.globalZOrder = 1;
      expect(winners()).toEqual({ ab: 'lime', ac: 'red', bc: 'lime' });
    });

    test('a child with negative z is behind its parent', () => {
      const { root, at } = setUp({ pixelRatio });
      const child = place(place(root, textureOf('red')), textureOf('lime'), 40, 40);
      expect(at(60, 60)).toBe('lime');
      child.localZOrder = -1;
      expect([at(60, 60), at(80, 80)]).toEqual(['red', 'lime']);
    });

    test('with all three keys equal, stored order stands', () => {
      const { squares, winners } = threeSquares();
      squares.toReversed().forEach((square) => square.setOrderOfArrival(1));
      expect(winners()).toEqual({ ab: 'lime', ac: 'blue', bc: 'blue' });
    });

    test('global z ranks a child apart from its parent', () => {
      const { root, at } = setUp({ pixelRatio });
      place(root, textureOf('red'), 50, 50).globalZOrder = 2;
      const green = place(root, textureOf('lime'), 75, 50);
      green.globalZOrder = 3;
      place(green, textureOf('blue'), -15, 20).globalZOrder = 1;
      expect([at(25, 50), at(40, 50), at(57, 50)]).toEqual(['blue', 'red', 'lime']);
    });

    test.each([
      [0.5, 0.5, 50, 50],
      [0, 0, 70, 70],
      [1, 0, 30, 70],
      [0.25, 1.25, 60, 20],
    ])('the anchor (%d, %d) puts the centre at (%i, %i)', (anchorX, anchorY, x, y) => {
      const { root, at, around } = setUp({ pixelRatio });
      place(root, quartered()).setAnchorPoint(anchorX, anchorY);
      expect(around(x, y)).toBe('red lime blue yellow');
      expect([at(x - 19, y + 19), at(x - 22, y + 19), at(x - 19, y + 22)]).toEqual(['red', 'clear', 'clear']);
    });

    test.each([
      [{ rotation: 90 }, 'blue red yellow lime'],
      [{ rotation: 180 }, 'yellow blue lime red'],
      [{ rotation: -90 }, 'lime yellow red blue'],
      [{ flippedX: true }, 'lime red yellow blue'],
      [{ flippedY: true }, 'blue yellow red lime'],
      [{ flippedX: true, flippedY: true }, 'yellow blue lime red'],
      [{ scaleX: -1 }, 'lime red yellow blue'],
      [{ scaleY: -1, flippedY: true }, 'red lime blue yellow'],
      [{ flippedX: true, rotation: 90 }, 'yellow lime blue red'],
    ])('%j shows %s', (properties, expected) => {
      const { root, around } = setUp({ pixelRatio });
      Object.assign(place(root, quartered()), properties);
      expect(around(50, 50)).toBe(expected);
    });

    test('a rotation turns about the anchor, and does not leak into the next sprite or frame', () => {
      const { root, at } = setUp({ pixelRatio });
      const turned = place(root, quartered());
      turned.setAnchorPoint(0, 0);
      place(root, textureOf('blue'), 20, 80);
      turned.rotation = 45;
      expect([at(78, 64), at(92, 50), at(55, 75), at(5, 95)]).toEqual(['red', 'lime', 'clear', 'blue']);
      turned.visible = false;
      expect(at(78, 64)).toBe('clear');
    });

    test('a flip stays inside the content box and leaves children alone', () => {
      const { root, at } = setUp({ pixelRatio });
      const sprite = place(root, quartered());
      sprite.setAnchorPoint(0, 0);
      sprite.flippedX = true;
      place(sprite, textureOf('red'), 0, -25);
      expect([at(60, 80), at(40, 80), at(40, 25), at(80, 25)]).toEqual(['lime', 'clear', 'red', 'clear']);
    });

    test('a sub-rectangle is measured from the top left of the image', () => {
      const { root, at } = setUp({ pixelRatio });
      const sprite = place(root, quartered());
      sprite.setTextureRect({ x: 20, y: 0, width: 20, height: 40 });
      expect([at(50, 60), at(50, 40), at(35, 60)]).toEqual(['lime', 'yellow', 'clear']);
      sprite.setTextureRect({ x: 0, y: 20, width: 40, height: 20 });
      sprite.flippedX = true;
      expect([at(40, 50), at(60, 50), at(40, 65)]).toEqual(['yellow', 'blue', 'clear']);
    });

    test('opacity blends with the background, cascades, and does not build up over frames', () => {
      const { root, channelsAt } = setUp({ pixelRatio, background: 'blue' });
      const expectRedShare = (red) => {
        const errors = [red, 0, 255 - red, 255].map((value, i) => Math.abs(channelsAt(50, 50)[i] - value));
        expect(Math.max(...errors)).toBeLessThanOrEqual(2);
      };
      place(root, textureOf('red')).opacity = 128;
      root.opacity = 128;
      expectRedShare(128);
      root.setCascadeOpacityEnabled(true);
      expectRedShare(64);
    });

    test('a translucent background does not build up either', () => {
      const { root, channelsAt } = setUp({ pixelRatio, background: 'rgba(0, 0, 255, 0.5)' });
      const sprite = place(root, textureOf('red'));
      const before = channelsAt(5, 5);
      sprite.x++;
      expect(channelsAt(5, 5)).toEqual(before);
      expect(Math.abs(before[3] - 128)).toBeLessThanOrEqual(1);
    });
  });

  test('at pixel ratio 2, a double-size image keeps every one of its pixels', () => {
    const stripes = createCanvas(8, 2);
    const context = stripes.getContext('2d');
    const expected = Array.from({ length: 8 }, (_, x) => (x % 2 ? 'red' : 'blue'));
    expected.forEach((color, x) => {
      context.fillStyle = color;
      context.fillRect(x, 0, 1, 2);
    });
    const { stage } = setUp({ width: 400, height: 300, pixelRatio: 2 });
    const { canvas } = stage;
    place(stage.root, Texture.from(stripes), 2, 0.5).setScale(0.5);
    stage.render();
    expect([canvas.width, canvas.height]).toEqual([800, 600]);
    expect(expected.map((_, x) => colorAt(canvas, x, 599))).toEqual(expected);
  });
}
