// Damaged, enormous and merely large atlases.
import { describe, expect, test } from 'vitest';
import { ZelkovaError } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { seededRandom } from '../support/random';
import { blank, FORMATS, jsonArray, jsonHash, LINE_FORMATS, load, packed, refusal } from './atlas-fixtures';

describe('fuzzing', () => {
  const extra = { duration: 100, aliases: [], pivot: { x: 0, y: 1 } };
  const frames = [packed('a', { rotated: true, extra }), packed('7', { left: 1, fullW: 9, extra })];
  const frameTags = [{ name: 'run', from: 0, to: 1, direction: 'pingpong', repeat: '3' }];
  const box = { x: 1, y: 1, w: 2, h: 2 };
  const slices = [
    { name: 's', keys: [{ frame: 0, bounds: { ...box, w: 4, h: 4 }, center: box, pivot: box }] },
  ];
  const samples = [
    ...FORMATS.map(({ format, write }) => [format, write(frames)]),
    ...LINE_FORMATS.map(({ format, write }) => [
      format,
      write([packed('a', { rotated: true }), packed('b')]),
    ]),
    ['Aseprite', jsonHash(frames, { frameTags, slices, scale: '1', related_multi_packs: [] })],
    ['animations', jsonArray(frames, {}, { animations: { run: ['a', 7] } })],
  ];
  const VALUES = 'null true -1 0 0.5 1e308 1e999 "" "x" "__proto__" [] [null] [[]] {} {"toString":1}'.split(
    ' ',
  );
  const ELEMENTS = [
    '<dict/>',
    '<array><dict/></array>',
    '<true/>',
    '<string>{,}</string>',
    '<real>NaN</real>',
    '',
  ];
  const VALUE =
    /(?<=: ?)("[^"]*"|[\w.]+|\{[^{}]*\}|\[[^[\]]*\])|<(string|real)>[^<]*<\/\w+>|<\w+\/>|\b\d+\b/g;

  function mutate(text, random) {
    const at = random.below(text.length);
    const values = [...text.matchAll(VALUE)];
    // Most edits swap one value for another, which keeps the syntax whole and so reaches the checks behind it.
    if (values.length > 0 && random.chance(0.75)) {
      const { 0: old, index } = random.pick(values);
      return (
        text.slice(0, index) +
        random.pick(old[0] === '<' ? ELEMENTS : VALUES) +
        text.slice(index + old.length)
      );
    }
    const from = random.below(text.length);
    const inserted = random.pick(['', String.fromCharCode(random.below(256)), text.slice(from, from + 40)]);
    return text.slice(0, at) + inserted + text.slice(at + random.below(8));
  }

  test.each(samples)('%s loads sound frames, or is refused on purpose', async (_, sample) => {
    const image = blank();
    const outcomes = { loaded: 0, refused: 0 };
    for (let seed = 1; seed <= 1000; seed++) {
      const random = seededRandom(seed);
      let text = sample;
      for (let edits = 1 + random.below(3); edits > 0; edits--) text = mutate(text, random);
      const result = await load(text, image).catch((error) => error);
      if (result instanceof Error) {
        // Loading wraps whatever is thrown, so only this code shows that a parser meant to refuse.
        expect(result).toBeInstanceOf(ZelkovaError);
        expect(result.code, `seed ${seed}: ${result.message}`).toBe('INVALID_FILE');
        outcomes.refused++;
      } else {
        const sizes = result.getFrames().flatMap(({ width, height }) => [width, height]);
        expect(
          sizes.every((size) => size >= 0 && size < Infinity),
          `seed ${seed}`,
        ).toBe(true);
        outcomes.loaded++;
      }
    }
    expect(Math.min(outcomes.loaded, outcomes.refused)).toBeGreaterThan(20);
  });
});

test.each([
  ['a nested plist', () => `<plist>${'<array>'.repeat(100_000)}`, '64 levels'],
  ['frames', () => `{"frames":[${'0,'.repeat(1_000_000)}0]}`, '1000001 frames'],
  ['animations', () => `{"frames":[],"animations":{"a":[${'0,'.repeat(1_000_000)}0]}}`, '1000001 frames'],
  [
    'images',
    () => JSON.stringify({ textures: Array.from({ length: 1025 }, () => ({ frames: [] })) }),
    '1,024 images',
  ],
])('there is a limit on %s', async (_, write, cause) => {
  expect(await refusal(load(write()))).toContain(cause);
});

describe('50,000 frames', () => {
  const many = (count) => Array.from({ length: count }, (_, index) => packed(`walk${100_000 + index}`));

  // Counting calls would miss these, whose cost is the length of what they are called on.
  const SCANS = [
    'indexOf',
    'includes',
    'find',
    'findIndex',
    'some',
    'filter',
    'map',
    'forEach',
    'slice',
    'concat',
  ];

  async function elementsScanned(text) {
    const originals = SCANS.map((name) => Array.prototype[name]);
    let elements = 0;
    for (const [index, name] of SCANS.entries()) {
      // oxlint-disable-next-line no-extend-native -- Put back below.
      Array.prototype[name] = function (...values) {
        elements += this.length;
        return originals[index].apply(this, values);
      };
    }
    try {
      return { atlas: await load(text), elements };
    } finally {
      // oxlint-disable-next-line no-extend-native
      for (const [index, name] of SCANS.entries()) Array.prototype[name] = originals[index];
    }
  }

  test.each(FORMATS.filter(({ rotates }) => rotates))(
    'of $format scan ten times as much as 5,000',
    async ({ write }) => {
      const small = await elementsScanned(write(many(5000)));
      const large = await elementsScanned(write(many(50_000)));
      expect(large.atlas.frameNames).toHaveLength(50_000);
      expect(small.elements).toBeGreaterThanOrEqual(5000);
      expect(large.elements).toBeLessThan(small.elements * 11);
    },
  );

  test('still suggest the nearest name', async () => {
    const atlas = await load(jsonHash(many(50_000)));
    expect(expectCode('INVALID_NAME', () => atlas.getFrame('wolk131415')).message).toContain('"walk131415"?');
    expectCode('INVALID_NAME', () => atlas.getFrame('w'.repeat(1_000_000)));
  });
});
