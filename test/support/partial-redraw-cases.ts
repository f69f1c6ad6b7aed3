// Two stages get the same random edits. One takes a short cut and the other paints plain whole frames, and their
// pixels must agree.
import { expect, test } from 'vitest';
import {
  DrawNode,
  NineSliceSprite,
  Path,
  Sprite,
  SpriteFrame,
  Stage,
  Texture,
  TilingSprite,
} from 'zelkova2d';
import { ENGINE } from './engine.js';
import { countDifferences, HEIGHT, paintedCanvas, pixelsOf, randomGame, WIDTH } from './random-game.js';

export const PLAIN = { partialRedraw: false, compositor: 'never' };

// A canvas antialiases an edge a little differently where a layer or a patch cuts it, and browsers differ in which
// edges. A sprite that was missed would be hundreds of pixels.
export const STRAY_IN_PATCHES = ENGINE === 'webkit' ? 32 : 0;
const STRAY_IN_LAYERS = ENGINE === 'chromium' ? 11 : 56;
/** A canvas places an image to a sixteenth of a texel, which at a corner of full contrast makes this much difference. */
const FILTERING = 32;
/** The compositor may also settle the other way an edge that runs through the centres of a row of pixels. */
const EDGE_PIXELS = 63;
const BORDERS = { left: 5, right: 5, top: 5, bottom: 5 };

/** How far a pixel may differ, and how many may differ by more. */
export function allowanceFor(compositor) {
  // Firefox softens the edges of pixel art that is turned, by up to a quarter.
  if (ENGINE === 'firefox') return [64, 16];
  return compositor === 'never' ? [3, STRAY_IN_LAYERS] : [FILTERING, EDGE_PIXELS];
}

function curve() {
  const path = new Path().moveTo(-20, 0).bezierCurveTo(-30, 30, 30, -30, 20, 0);
  return new DrawNode().drawPath(path, { stroke: '#000', lineWidth: 3 });
}

export function partialRedrawCases(createCanvas) {
  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])(
    'partial redraw gives the pixels of a full one, seed %i',
    (seed) => {
      const slanted = seed > 4 && seed !== 9;
      const filters = seed > 8;
      const [partial, full] = [true, false].map((on) =>
        randomGame(createCanvas, seed, { ...PLAIN, partialRedraw: on, slanted, filters }),
      );
      let patched = 0;
      for (let frame = 0; frame < 80; frame++) {
        expect(countDifferences(partial.play(), full.play()), `frame ${frame}`).toBeLessThanOrEqual(
          STRAY_IN_PATCHES,
        );
        const { repainted } = partial.stage.stats;
        if (repainted > 0 && repainted < 1) patched++;
        expect(full.stage.stats.repainted).toBe(full.stage.stats.skipped ? 0 : 1);
      }
      expect(patched).toBeGreaterThan(20);
      partial.stage.dispose();
      full.stage.dispose();
    },
  );

  test.each([
    [11, 'never'],
    [12, 'never'],
    [13, 'never'],
    [14, 'never'],
    [15, 'always'],
    [16, 'auto'],
    [17, 'never'],
    [18, 'always'],
  ])('cached, patched frames match plain ones, seed %i, compositor %s', (seed, compositor) => {
    const filters = seed > 16;
    const quick = randomGame(createCanvas, seed, { compositor, groups: 'cached', filters });
    const plain = randomGame(createCanvas, seed, { ...PLAIN, groups: 'isolated', filters });
    let saved = 0;
    for (let frame = 0; frame < 80; frame++) {
      const [tolerance, allowed] = allowanceFor(compositor);
      expect(countDifferences(quick.play(), plain.play(), tolerance), `frame ${frame}`).toBeLessThanOrEqual(
        allowed,
      );
      saved += plain.stage.stats.drawn - quick.stage.stats.drawn;
    }
    expect(saved).toBeGreaterThan(800);
    quick.stage.dispose();
    plain.stage.dispose();
  });

  test.each([
    ['a curve whose control points lie outside it', curve],
    ['a sprite', (art) => new Sprite(art).attr({ width: 48, height: 48 })],
    ['a nine-slice', (art) => new NineSliceSprite(art, BORDERS, { width: 60, height: 48 })],
    ['a tiling', (art) => new TilingSprite(art, 60, 48)],
  ])('%s is the same after a dot has passed over it, at any scale', (_, make) => {
    const canvas = createCanvas(1, 1);
    const stage = new Stage({ canvas, width: WIDTH, height: HEIGHT, pixelRatio: 1, compositor: 'never' });
    const art = Texture.from(paintedCanvas(createCanvas, '#00f'));
    const node = stage.root.addChild(make(art));
    const dot = stage.root.addChild(new Sprite(art));
    let patched = 0;
    for (const [scale, place] of [
      [1, 100.3],
      [1.1, 100],
      [1.25, 100.3],
      [1.25, 100],
      [2, 100],
      [3, 100],
    ]) {
      node.attr({ scale, x: place, y: place });
      dot.setPosition(10, 10);
      stage.invalidate();
      stage.render();
      const before = pixelsOf(canvas);
      for (const x of [43, 69, 82, 95, 108, 121, 147, 10]) {
        dot.setPosition(x, x === 10 ? 10 : 70 + x / 3);
        stage.render();
        if (stage.stats.repainted < 1) patched++;
      }
      expect(countDifferences(before, pixelsOf(canvas), 1), `scale ${scale}`).toBe(0);
    }
    expect(patched).toBeGreaterThan(30);
    stage.dispose();
  });

  function crowd() {
    const canvas = createCanvas(1, 1);
    const stage = new Stage({ canvas, width: WIDTH, height: HEIGHT, pixelRatio: 1 });
    const source = paintedCanvas(createCanvas, '#f00');
    const texture = Texture.from(source);
    const sprites = Array.from({ length: 300 }, (_, i) => {
      const sprite = stage.root.addChild(new Sprite(texture));
      sprite.setPosition(8 + (i % 20) * 16, 8 + Math.floor(i / 20) * 16);
      return sprite;
    });
    stage.render();
    return { stage, canvas, source, texture, sprites };
  }

  test('one move repaints a small patch, and many repaint everything', () => {
    const { stage, sprites } = crowd();
    sprites[150].x += 3;
    stage.render();
    expect(stage.stats.repainted).toBeGreaterThan(0);
    expect(stage.stats.repainted).toBeLessThan(0.01);
    for (const sprite of sprites) sprite.x += 1;
    stage.render();
    expect(stage.stats.repainted).toBe(1);
  });

  test('a frame that reaches outside its box leaves no trail', () => {
    const { stage, canvas, texture } = crowd();
    const before = pixelsOf(canvas);
    const frame = new SpriteFrame(texture, undefined, { trimOffset: { x: 45, y: 0 } });
    const sprite = stage.root.addChild(new Sprite(frame));
    sprite.setPosition(-20, 100);
    stage.render();
    expect(countDifferences(before, pixelsOf(canvas))).toBeGreaterThan(0);
    sprite.removeFromParent();
    stage.render();
    expect(countDifferences(before, pixelsOf(canvas))).toBe(0);
  });

  test.each(['live', 'invalidated'])(
    'a %s source is repainted everywhere while something else moves',
    (kind) => {
      const { stage, canvas, source, texture, sprites } = crowd();
      texture.live = kind === 'live';
      stage.render();
      const context = source.getContext('2d');
      context.fillStyle = '#00f';
      context.fillRect(0, 0, 16, 16);
      if (kind === 'invalidated') texture.invalidate();
      sprites[150].x += 3;
      stage.render();
      expect([...pixelsOf(canvas).subarray(0, 4)]).toEqual([0, 0, 255, 255]);
    },
  );
}
