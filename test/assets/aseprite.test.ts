// What Aseprite's export options do to the meaning of tags and slices.
import { describe, expect, test } from 'vitest';
import { expectCode } from '../support/errors';
import { jsonArray, jsonHash, load, packed } from './atlas-fixtures';

/** Frames are "a,b,c", and tags are "name 0-1,name 2-3". A frame's x is its place in the sheet. */
function sheetOf(names, tags, meta = {}, write = jsonArray) {
  const frames = names.split(',').map((name, x) => packed(name, { x, extra: { duration: 100 } }));
  const frameTags = tags.split(',').map((tag) => {
    const [name, from, to] = tag.split(/[ -]/);
    return { name, from: Number(from), to: Number(to) };
  });
  return load(write(frames, { app: 'https://www.aseprite.org/', version: '1.3.7-x64', frameTags, ...meta }));
}

const ase = (names) => names.replaceAll(/,|$/g, '.aseprite$&');

function played(atlas, name) {
  try {
    return atlas
      .getAnimation(name)
      .map(({ rect }) => rect.x)
      .join('');
  } catch (error) {
    expect([error.code, error.message]).toEqual(['INVALID_FILE', expect.stringContaining('Export')]);
    return 'refused';
  }
}

test.each([
  ['one sprite', ase('a 0,a 1,a 2'), 'run 0-1,hop 2-2', '01 2'],
  ['a sprite named as one of its tags', ase('run 0,run 1,run 2'), 'run 0-1,hop 2-2', '01 2'],
  ['numbers from 1', ase('a 1,a 2,a 3'), 'run 0-1,hop 2-2', '01 2'],
  ['names by tag', 'Run_0,Run_1,_0,hop_0,hop_1', 'run 0-1,all 0-4,hop 3-4', '01 01234 34'],
  ['frames counted within their tags', 'a 0,a 1,a 0,a 1', 'run 0-1,hop 2-3', '01 23'],
  ['two sprites, in an order that tells', ase('a 0,a 1,a 2,b 0,b 1'), 'run 0-1,die 2-2,hop 0-1', '01 2 34'],
  ['two sprites, of which only one is long enough', ase('icon,a 0,a 1'), 'run 0-1', '12'],
  [
    'two sprites, with titles in the tags',
    'hero 0,hero 1,slime 0,slime 1',
    'hero_run 0-1,slime_hop 0-1',
    '01 23',
  ],
  ['two sprites, split by tag', ase('a #run 0,a #run 1,b #hop 0,b #hop 1'), 'run 0-1,hop 0-1', '01 23'],
  ['two sprites, and nothing to tell', 'hero 0,hero 1,slime 0,slime 1', 'run 0-1,hop 0-1', 'refused refused'],
  ['two sprites, with a separator at the end of a tag', 'hero 0,slope_ 0', 'hero 0-0,slope_ 0-0', '0 1'],
  ['two sprites, whose tags differ by a separator', 'slope 0,slope_ 0', 'slope 0-0,slope_ 0-0', '0 1'],
  ['two sprites, of which one is named as its tag', 'hero 0,slope 0', 'hero 0-0,ramp 0-0', '0 refused'],
  ['a range of frames', 'a 2,a 3,a 4', 'run 0-1', 'refused'],
  ['a range of frames as long as the tags', ase('a 2,a 3'), 'run 0-1', 'refused'],
  ['two sprites with bare numbers', '0,1,0,1', 'run 0-1,hop 0-1', 'refused refused'],
  ['split tags with untagged frames left out', ase('a #run 0,a #run 1,a #hit2'), 'run 1-2,hit2 5-5', '01 2'],
  ['split tags that overlap', ase('a #all 0,a #all 1,a #end'), 'all 0-1,end 1-1', '01 2'],
  ['one tag of several', ase('a #hop 0,a #hop 1'), 'run 0-1,hop 2-3', 'refused 01'],
  ['split layers', ase('a (body) 0,a (body) 1,a (hat) 0,a (hat) 1'), 'run 0-1', 'refused'],
  [
    'split layers and tags',
    ase('a (body) #run 0,a (body) #run 1,a (hat) #run 0,a (hat) #run 1'),
    'run 0-1',
    'refused',
  ],
  ['an empty frame left out', ase('a 0,a 1,a 3,a 4,a 5'), 'run 0-1,hop 3-4', '01 refused'],
  ['an empty frame left out, and a tag past the end', ase('a 0,a 1,a 3'), 'run 0-1,hop 2-3', '01 refused'],
  ['an empty first frame left out', ase('a 1,a 2,a 3,a 4'), 'run 1-2', 'refused'],
])('tags with %s', async (_, names, tags, expected) => {
  const atlas = await sheetOf(names, tags);
  expect(atlas.animationNames.map((name) => played(atlas, name)).join(' ')).toBe(expected);
  expect(atlas.frameNames).toHaveLength(names.split(',').length);
});

test('tags that Aseprite renumbered around an empty frame are taken as they are', async () => {
  expect(played(await sheetOf(ase('a 0,a 2,a 3'), 'hop 1-2', { version: '1.2.25-x64' }), 'hop')).toBe('12');
});

test('tags survive sorted keys under any numbered names', async () => {
  const names = Array.from({ length: 11 }, (_, index) => `f${index}`).toSorted();
  const atlas = await sheetOf(names.join(), 'run 1-2', {}, jsonHash);
  expect(atlas.getAnimation('run').map(({ name }) => name)).toEqual(['f1', 'f2']);
});

describe('a slice', () => {
  const bounds = { x: 1, y: 2, w: 8, h: 10 };
  const key = { frame: 1, bounds, center: { x: 1, y: 3, w: 5, h: 3 }, pivot: { x: 2, y: 10 } };
  const trimmed = { x: 20, y: 30, w: 4, h: 20, left: 3, top: 1, fullW: 30, fullH: 30 };
  const sheetWith = (names, keys) =>
    load(jsonHash([packed(names[0]), packed(names[1], trimmed)], { slices: [{ name: 'panel', keys }] }));

  test('is cut from its frame, with its borders and pivot, and is not among the frames', async () => {
    const atlas = await sheetWith(['ui 0', 'ui 1'], [key]);
    expect([atlas.frameNames, atlas.sliceNames]).toEqual([['ui 0', 'ui 1'], ['panel']]);
    expect(atlas.getSlice('panel')).toMatchObject({
      rect: { x: 20, y: 31, width: 4, height: 10 },
      sourceSize: { width: 8, height: 10 },
      trimOffset: { x: 2, y: 0 },
      borders: { left: 1, right: 2, top: 3, bottom: 4 },
      pivot: { x: 0.25, y: 0 },
    });
    expect(expectCode('INVALID_NAME', () => atlas.getSlice('pane')).message).toContain('"panel"?');
  });

  test.each([
    [['ui 0', 'other 0'], [key], 'several sprites'],
    [['ui 0.ase', 'ui 2.ase'], [key], 'left out'],
    [['ui 0', 'ui 1'], [{ ...key, bounds: null }], 'damaged'],
    [['ui 0', 'ui 1'], undefined, 'damaged'],
  ])('that cannot be placed is refused when asked for: %#', async (names, keys, cause) => {
    const atlas = await sheetWith(names, keys);
    expect(expectCode('INVALID_FILE', () => atlas.getSlice('panel')).message).toContain(cause);
  });
});
