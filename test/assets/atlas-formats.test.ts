import { describe, expect, test } from 'vitest';
import {
  FORMATS,
  jsonArray,
  jsonHash,
  libGdx,
  LINE_FORMATS,
  load,
  packed,
  plist,
  refusal,
} from './atlas-fixtures';

const TRIMMED = { x: 3, y: 5, w: 7, h: 4, left: 1, top: 4, fullW: 12, fullH: 9 };
const namesOf = (frames) => frames.map(({ name }) => name).join(' ');
const factsOf = (atlas) => atlas.frameNames.map((name) => ({ ...atlas.getFrame(name), texture: null }));
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe.each(FORMATS)('$format', ({ write, rotates }) => {
  const names = ['hero 1.png', '__proto__', 'constructor', 'a\\b & "c": {', '英雄/🐞', 'frames'];
  const clean = write(names.map((name) => packed(name, { ...TRIMMED, rotated: rotates })));

  test('gives every frame its place, trim and rotation, whatever its name', async () => {
    const atlas = await load(clean);
    expect(atlas.frameNames).toEqual(names);
    for (const name of names) {
      expect(atlas.getFrame(name)).toMatchObject({
        name,
        rect: { x: 3, y: 5, width: 7, height: 4 },
        trimOffset: { x: 1, y: 4 },
        width: 12,
        height: 9,
        rotated: rotates,
        pivot: null,
        duration: null,
      });
    }
    expect(atlas.hasFrame('toString')).toBe(false);
  });

  test.each([
    ['a byte-order mark', (text) => `\uFEFF${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['one line', (text) => text.replaceAll('\n', '')],
    ['loose spacing', (text) => `\n ${text.replaceAll('\n', '\n\n\t').replace(/(\d),/g, '$1 , ')}\n`],
    ['UTF-16', (text) => utf16(`\uFEFF${text}`)],
    ['big-endian UTF-16', (text) => utf16(`\uFEFF${text}`).swap16()],
    [
      'values in quotes',
      (text) => text.replace(/(": ?)(\d+|true|false)/g, '$1"$2"').replaceAll('real>', 'string>'),
    ],
  ])('reads the same with %s', async (_, save) => {
    expect(factsOf(await load(save(clean)))).toEqual(factsOf(await load(clean)));
  });

  test('is refused wherever it is cut short', async () => {
    const text = write([packed('a')]);
    for (let length = 0; length < text.length; length++) await refusal(load(text.slice(0, length)));
  });

  test.each([{ x: 61 }, { y: 59 }, { x: -1 }])('refuses a frame outside its image: %o', async (place) => {
    expect(await refusal(load(write([packed('a', place)])))).toMatch(/frame "a".* outside its 64x64 image/);
  });
});

describe('TexturePacker', () => {
  test('measures a rotated frame as it lies in the image', async () => {
    await refusal(load(jsonHash([packed('a', { x: 60, rotated: true })])));
    expect((await load(jsonHash([packed('a', { y: 60, rotated: true })]))).hasFrame('a')).toBe(true);
  });

  test.each(['pivot', 'anchor'])('turns a %s so that y points up', async (key) => {
    const atlas = await load(jsonHash([packed('a', { extra: { [key]: { x: 0.25, y: 1 } } })]));
    expect(atlas.getFrame('a').pivot).toEqual({ x: 0.25, y: 0 });
  });

  test('divides sizes by the scale', async () => {
    const atlas = await load(jsonArray([packed('a')], { scale: '0.5' }));
    expect(atlas.getFrame('a')).toMatchObject({ width: 8, height: 12 });
  });

  test('reads keys in any order, and only the top-level "frames"', async () => {
    const frames =
      '{"2": {"frame": {"h": 4, "w": 3, "y": 2, "x": 1}}, "1": {"frame": {"x":0,"y":0,"w":1,"h":1}}}';
    const atlas = await load(`{"meta": {"frames": {"x": 1}}, "frames": ${frames}, "other": {"y": 1}}`);
    expect(atlas.frameNames).toEqual(['2', '1']);
    expect(atlas.getFrame(2).rect).toEqual({ x: 1, y: 2, width: 3, height: 4 });
  });

  test('reads animations', async () => {
    const animations = { ['__proto__']: ['b', 'a', 'b'] };
    const atlas = await load(jsonArray([packed('a'), packed('b')], {}, { animations }));
    expect(atlas.animationNames).toEqual(['__proto__']);
    expect(namesOf(atlas.getAnimation('__proto__'))).toBe('b a b');
  });
});

describe('Aseprite', () => {
  const frames = ['30', '20', '10', '4', '0'].map((name) => packed(name, { extra: { duration: 250 } }));
  const tagged = (tag) => ({ frameTags: [{ name: 'run', from: 1, to: 3, ...tag }] });

  test.each([
    [{}, '20 10 4'],
    [{ direction: 'reverse' }, '4 10 20'],
    [{ direction: 'pingpong' }, '20 10 4 10'],
    [{ direction: 'pingpong_reverse' }, '4 10 20 10'],
    [{ direction: 'forward', repeat: '2' }, '20 10 4 20 10 4'],
    [{ direction: 'reverse', repeat: '2' }, '4 10 20 4 10 20'],
    [{ direction: 'pingpong', repeat: '1' }, '20 10 4'],
    [{ direction: 'pingpong', repeat: '2' }, '20 10 4 10 20'],
    [{ direction: 'pingpong_reverse', repeat: '3' }, '4 10 20 10 4 10 20'],
    [{ direction: 'pingpong', to: 2 }, '20 10'],
    [{ direction: 'pingpong', to: 1 }, '20'],
  ])('counts frames in the order of the file, and plays %o as %s', async (tag, played) => {
    for (const write of [jsonHash, jsonArray]) {
      expect(namesOf((await load(write(frames, tagged(tag)))).getAnimation('run'))).toBe(played);
    }
  });

  test('puts frames with default names back in order after their keys were sorted', async () => {
    const names = Array.from({ length: 12 }, (_, index) => `my hero ${index}.aseprite`);
    const atlas = await load(
      jsonHash(
        names.toSorted().map((name) => packed(name)),
        tagged({}),
      ),
    );
    expect(namesOf(atlas.getAnimation('run'))).toBe(names.slice(1, 4).join(' '));
  });

  test('gives durations in seconds', async () => {
    expect((await load(jsonHash(frames))).getFrame(0).duration).toBe(0.25);
  });

  test('numbers the frames of an array if they share a name', async () => {
    const sameName = frames.map((frame) => ({ ...frame, name: 'hero' }));
    expect(namesOf((await load(jsonArray(sameName, tagged({})))).getAnimation('run'))).toBe('1 2 3');
  });

  test.each([
    [{ to: 5 }, 'runs from frame 1 to 5, but the frames are 0 to 4'],
    [{ from: 0.5 }, 'from must be a whole number'],
    [{ direction: 'sideways' }, 'but is "sideways"'],
    [{ repeat: 1e12 }, 'the limit is 1000000'],
  ])('refuses the tag %o', async (tag, cause) => {
    expect(await refusal(load(jsonHash(frames, tagged(tag))))).toContain(cause);
  });
});

describe('plist', () => {
  const frameWith = async (format, extra) =>
    (await load(plist(format, [packed('a', { ...TRIMMED, extra })]))).getFrame('a');

  test('makes a frame of each alias', async () => {
    const atlas = await load(plist(3, [packed('a', { x: 9, extra: { aliases: ['b', 'c'] } })]));
    expect(atlas.getFrames().map(({ name, rect }) => name + rect.x)).toEqual(['a9', 'b9', 'c9']);
  });

  test('keeps an anchor as it is, since y already points up', async () => {
    expect((await frameWith(3, { anchor: '{0.25, 1}' })).pivot).toEqual({ x: 0.25, y: 1 });
  });

  test('corrects an offset that was rounded, and obeys one that was moved', async () => {
    expect((await frameWith(2, { offset: '{-1,-1}' })).trimOffset).toEqual({ x: 1, y: 4 });
    expect((await frameWith(2, { offset: '{2.5,-1.5}' })).trimOffset).toEqual({ x: 5, y: 4 });
  });

  test.each(['{85, 121}', '', 7])('does without a sourceColorRect of %j', async (sourceColorRect) => {
    expect((await frameWith(2, { sourceColorRect })).trimOffset).toEqual({ x: 1, y: 4 });
  });

  test('takes negative and absent original sizes', async () => {
    expect(await frameWith(0, { originalWidth: -12, originalHeight: 0 })).toMatchObject({
      width: 12,
      height: 4,
    });
  });
});

describe('Starling', () => {
  const sheetOf = (...entries) =>
    load(
      `<TextureAtlas>${entries.map((each) => `<SubTexture y="0" width="4" height="8" ${each}/>`).join('')}</TextureAtlas>`,
    );

  test('gives the pivot of the first of a series to the rest', async () => {
    const atlas = await sheetOf(
      'name="run00" x="0" pivotX="1" pivotY="8"',
      'name="run01" x="4"',
      'name="run" x="8"',
    );
    const pivot = { x: 0.25, y: 0 };
    expect(atlas.frameNames.map((name) => atlas.getFrame(name).pivot)).toEqual([pivot, pivot, null]);
  });

  test.each([
    ['name="a"', 'frame "a": x must be a number'],
    ['x="0"', 'the name of a SubTexture'],
    ['name="a" x="0" flipX="true"', 'flipX is not supported'],
  ])('refuses %s', async (entry, cause) => {
    expect(await refusal(sheetOf(entry))).toContain(cause);
  });
});

describe.each(LINE_FORMATS)('$format', ({ write }) => {
  const clean = write(
    ['hero 1', '__proto__', '英雄/🐞'].map((name) => packed(name, { ...TRIMMED, rotated: true })),
  );

  test.each([
    ['CRLF and a byte-order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['blank lines', (text) => text.replaceAll('\n', ' \n\n')],
    ['no last line end', (text) => text.trimEnd()],
    ['a header', (text) => `version: 2\n${text}`],
  ])('reads the same with %s', async (_, save) => {
    const facts = factsOf(await load(save(clean)));
    expect(facts).toEqual(factsOf(await load(clean)));
    expect(facts[2]).toMatchObject({ name: '英雄/🐞', trimOffset: { x: 1, y: 4 }, anticlockwise: true });
  });

  test('makes an animation of regions with an index, across pages', async () => {
    const walk = (index) => packed('walk', { extra: { index } });
    const atlas = await load(`${write([walk(10), packed('idle')])}\n${write([walk(2)], { image: 'b.png' })}`);
    expect([atlas.frameNames, atlas.textures.length]).toEqual([['walk_10', 'idle', 'walk_2'], 2]);
    expect(namesOf(atlas.getAnimation('walk'))).toBe('walk_2 walk_10');
  });

  test.each([
    [(text) => text.replace('filter', 'pma: perhaps\nfilter'), 'pma must be'],
    [(text) => text.replace(/rotate:.*/, 'rotate: 180'), 'rotate must be true, false, 90 or 0'],
    [(text) => text.replace(/(xy|bounds): ?3,/, '$1:'), 'numbers'],
    [(text) => text.slice(0, text.indexOf('hero')), 'truncated'],
    [(text) => text.slice(0, text.indexOf('__proto__') + 4), 'region "__pr"'],
  ])('refuses damage %#', async (damage, cause) => {
    expect(await refusal(load(damage(clean)))).toContain(cause);
  });
});

describe('nine-slice borders', () => {
  const borders = { left: 1, right: 2, top: 3, bottom: 4 };
  const panel = (extra) => [packed('a', { w: 10, h: 12, extra })];
  const middle = { x: 1, y: 3, w: 7, h: 5 };

  test.each([
    ['PixiJS', jsonHash(panel({ borders })), borders],
    ['Phaser', jsonArray(panel({ scale9Enabled: true, scale9Borders: middle })), borders],
    ['Phaser, turned off', jsonArray(panel({ scale9Enabled: false, scale9Borders: middle })), null],
    ['libGDX', libGdx('older', panel({ split: [1, 2, 3, 4], pad: [0, 0, 0, 0] })), borders],
    ['something else of that name', jsonHash(panel({ borders: 'thin' })), null],
  ])('for %s', async (_, text, expected) => {
    expect((await load(text)).getFrame('a').borders).toEqual(expected);
  });
});

test.each([
  ['', 'it is empty'],
  ['GIF89a', 'not JSON, XML or a libGDX atlas'],
  ['bplist00', 'binary plist'],
  ['{"level": 1}', 'not an atlas'],
  ['<font/>', 'not a plist'],
  ['<plist><dict/></plist>', 'no "frames"'],
  ['<plist><dict><key>frames</key></dict></plist>', '"frames" has no value'],
  ['{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": "", "h": 1}}}}', 'frame "a": frame.w must be a number'],
  [jsonHash([], { scale: 0 }), '"scale" must be more than 0'],
  [jsonHash([packed('a'), packed('a')]), 'two frames are named "a"'],
  [jsonHash([packed('a', { rotated: 'maybe' })]), 'rotated must be true or false'],
  [jsonHash([packed('a', { extra: { triangles: [[0, 1, 2]] } })]), 'packed as a polygon'],
  [jsonArray([], {}, { animations: { run: ['a'] } }), 'animation "run" plays "a", which is not a frame'],
  [plist(3, [], { format: 4 }), '"format" must be 0, 1, 2 or 3'],
  [plist(1, [packed('a', { extra: { frame: '{1,2}' } })]), 'of the form {{x,y},{width,height}}'],
])('bad file %# is refused with its cause', async (text, cause) => {
  expect(await refusal(load(text))).toContain(cause);
});
