// Every filter on every path, beside the plain reference and, where it can be trusted, the browser's own filters.
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../demo/scenes/random.js';
import { applyFilters, difference, premultiplied } from './reference';
import { CANVAS_PATHS, HEIGHT, makeFilters, openStage, RED, SMOKE } from './support';

const SWAP_AND_FADE = [0, 1, 0, 0, 0.1, 0.5, 0, 0.9, 0, -0.2, -1, 0, 0, 0.3, 0.6, 0, 0, 0, 0.6, 0];
/** It would make much of a faint pixel's rough colour, so it is in no chain. */
const RED_TO_OPACITY = [1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0.7, 0, 0, 0.2, 0];

const SPECIFIED = [
  ...[1.1, 1.5, 2.4, 3, 5.5, 7, 9].map((deviation) => ['blur', deviation]),
  ['dropShadow', { x: 5, y: -7, blur: 0, color: RED }],
  ['dropShadow', { x: -9, y: 4, blur: 3, color: SMOKE }],
  ...['grayscale', 'sepia', 'invert', 'saturate', 'brightness', 'contrast'].flatMap((name) => [
    [name, 0.35],
    [name, 1.8],
  ]),
  ['hueRotate', 100],
  ['hueRotate', -400],
  ['colorMatrix', SWAP_AND_FADE],
];

const OTHERS = [
  // Chromium leaves out a blur this narrow, whose boxes would be one pixel wide.
  ['blur', 0.6],
  ...[0.5, 1, 2.5, 4, 11].map((width) => ['outline', { width, color: SMOKE }]),
  ['glow', { blur: 2, color: RED }],
  ['glow', { blur: 5, color: SMOKE, strength: 3 }],
  ['dropShadow', { x: 2.5, y: 0.25, blur: 0, color: RED }],
  ...[2.5, 7].map((size) => ['pixelate', size]),
];

function chain(seed, choices) {
  const random = createRandom(seed);
  // The stage has room for only so much spreading.
  const small = choices.filter(
    ([name, argument]) => !(name === 'blur' ? argument > 3 : (argument.width ?? argument.blur) > 4),
  );
  return Array.from({ length: 2 + (seed % 3) }, () => small[Math.floor(random() * small.length)]);
}

const seeds = (first, count) => Array.from({ length: count }, (_, i) => first + i);
const named = (filters) => [
  filters.map(([name, argument]) => `${name}(${JSON.stringify(argument)})`).join(' '),
  filters,
];
const SPECIFIED_CASES = [
  ...SPECIFIED.map((filter) => [filter]),
  [['colorMatrix', RED_TO_OPACITY]],
  ...seeds(1, 10).map((seed) => chain(seed, SPECIFIED)),
];
const OTHER_CASES = [
  ...OTHERS.map((filter) => [filter]),
  ...seeds(20, 6).map((seed) => chain(seed, [...SPECIFIED, ...OTHERS, ...OTHERS])),
];

// In 255ths. The specification lets a blur be three box blurs, which are within about 3% of the real thing.
const TO_REFERENCE = { mean: 1.5, tolerance: 8 };
const TO_BROWSER = { mean: 3, tolerance: 16 };
/** A GPU grows a wide outline in rings, which leave its edge a little softer. */
const TO_RINGS = { mean: 2.5, tolerance: 96 };

function expectWithin({ mean, tolerance }, expected, drawn, where) {
  const found = difference(expected, drawn, tolerance);
  expect.soft(found.mean, `${where}: mean`).toBeLessThan(mean);
  expect.soft(found.outliers, `${where}: outliers, the worst by ${found.most | 0}`).toBe(0);
}

function cssOf([name, argument]) {
  if (name === 'blur') return `blur(${argument}px)`;
  if (name === 'hueRotate') return `hue-rotate(${argument}deg)`;
  if (name === 'colorMatrix') return 'url(#matrix)';
  if (name !== 'dropShadow') return `${name}(${argument})`;
  const { x, y, blur, color } = argument;
  return `drop-shadow(${x}px ${-y}px ${blur}px rgb(${color.r} ${color.g} ${color.b} / ${(color.a ?? 255) / 255}))`;
}

function filteredByBrowser(createCanvas, source, filters) {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = `<svg><filter id="matrix" x="-1" y="-1" width="3" height="3" color-interpolation-filters="sRGB">
    <feColorMatrix values="${filters.find(([name]) => name === 'colorMatrix')?.[1].join(' ')}"/></filter></svg>`;
  const context = createCanvas(source.width, source.height).getContext('2d', { willReadFrequently: true });
  context.filter = filters.map(cssOf).join(' ');
  context.drawImage(source, 0, 0);
  holder.remove();
  return premultiplied(context.getImageData(0, 0, source.width, source.height));
}

export function defineLikenessTests(createCanvas, paths, { asksBrowser = false } = {}) {
  /** Draws the art without filters, then with them in each way. `expectations` gives pictures and their limits. */
  function compareOnEveryPath(filters, expectations, { pixelRatio = 1, scaleX = 1, scaleY = 1 } = {}) {
    const plain = openStage(createCanvas, { ...CANVAS_PATHS.canvas(), pixelRatio, pixelArt: true });
    plain.add('group').setScale(scaleX, scaleY);
    const space = {
      scaleX: scaleX * pixelRatio,
      scaleY: scaleY * pixelRatio,
      originX: 36 * pixelRatio,
      originY: (HEIGHT - 32) * pixelRatio,
    };
    const expected = expectations(applyFilters(plain.picture(), filters, space), plain.canvas);
    const hasRings = filters.some(([, { width }]) => width * Math.max(space.scaleX, space.scaleY) > 4);
    for (const [path, options] of Object.entries(paths)) {
      const easel = openStage(createCanvas, { ...options(), pixelRatio, pixelArt: true });
      for (const kind of ['sprite', 'group']) {
        const node = easel.add(kind);
        node.setScale(scaleX, scaleY);
        node.filters = makeFilters(filters);
        const drawn = easel.picture();
        const usesRings = hasRings && path === 'webgl' && kind === 'group';
        for (const [picture, limits] of expected)
          expectWithin(usesRings ? TO_RINGS : limits, picture, drawn, `${path}, ${kind}`);
        node.removeFromParent();
      }
    }
  }

  describe('what the specification defines', () => {
    test.each(SPECIFIED_CASES.map(named))('%s', (_, filters) => {
      compareOnEveryPath(filters, (reference, source) => [
        [reference, TO_REFERENCE],
        ...(asksBrowser ? [[filteredByBrowser(createCanvas, source, filters), TO_BROWSER]] : []),
      ]);
    });
  });

  describe('the others', () => {
    test.each(OTHER_CASES.map(named))('%s', (_, filters) => {
      compareOnEveryPath(filters, (reference) => [[reference, TO_REFERENCE]]);
    });
  });

  describe.each([{ pixelRatio: 2 }, { scaleY: 2 }])('lengths scale with %o', (scales) => {
    const filters = [
      ['blur', 1.5],
      ['dropShadow', { x: -3, y: 4, blur: 1, color: RED }],
      ['outline', { width: 1.5, color: RED }],
      ['pixelate', 3],
    ];
    test.each(filters)('%s', (...filter) => {
      compareOnEveryPath([filter], (reference) => [[reference, TO_REFERENCE]], scales);
    });
  });
}
