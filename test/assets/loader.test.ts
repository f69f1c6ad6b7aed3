import { getEventListeners, once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { GlobalFonts } from '@napi-rs/canvas';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadAtlas, Loader } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { expectRejection, png, serve, sheet } from './loader-site';

const serveArt = () =>
  serve({ 'a.json': sheet('a.png'), 'b.json': sheet('a.png'), 'a.png': png(), 'n.json': '[1]' });

describe('the cache', () => {
  test('shares a file in flight and afterwards, however its address is spelt', async () => {
    const { url, requests } = await serveArt();
    const loader = new Loader();
    const [a, again, b, texture] = await Promise.all([
      loader.atlas(url('a.json')),
      loader.atlas(new URL(url('a.json'))),
      loader.atlas(url('b.json')),
      loader.texture(url('x/../a.png')),
    ]);
    expect(again).toBe(a);
    expect(await loader.atlas(url('a.json'))).toBe(a);
    expect(a.textures[0]).toBe(texture);
    expect(b.textures[0]).toBe(texture);
    expect(requests.toSorted()).toEqual(['a.json', 'a.png', 'b.json']);
  });

  test('keeps apart one atlas with different images', async () => {
    const { url, files } = await serveArt();
    files['night.png'] = png(9, 9);
    const loader = new Loader();
    const night = () => loader.atlas(url('a.json'), { image: { 'a.png': url('night.png') } });
    expect((await loader.atlas(url('a.json'))).textures[0].width).toBe(8);
    expect((await night()).textures[0].width).toBe(9);
    expect(await night()).toBe(await night());
  });

  test('forgets a failure, which spoils nothing else', async () => {
    const { url, files } = await serve({ 'a.json': sheet('a.png'), 'n.json': '[1]' });
    const loader = new Loader();
    const other = loader.json(url('n.json'));
    await expectRejection(loader.atlas(url('a.json')), 'LOAD_FAILED', url('a.json'), url('a.png'), '404');
    files['a.png'] = png(4, 4);
    await expectRejection(loader.atlas(url('a.json')), 'INVALID_FILE', url('a.json'), 'outside');
    files['a.png'] = png();
    expect((await loader.atlas(url('a.json'))).frameNames).toEqual(['in a.png']);
    expect(await other).toEqual([1]);
  });
});

describe('aborting', () => {
  test("leaves another caller's wait alone", async () => {
    const { url, hold, requests } = await serveArt();
    const [loader, first, held] = [new Loader(), new AbortController(), hold('a.png')];
    const aborted = loader.atlas(url('a.json'), { signal: first.signal });
    const wanted = loader.atlas(url('a.json'));
    const response = await held;
    first.abort('left the level');
    expect((await expectRejection(aborted, 'ABORTED', url('a.json'))).cause).toBe('left the level');
    response.end(png());
    expect((await wanted).textures[0].width).toBe(8);
    expect(requests).toEqual(['a.json', 'a.png']);
  });

  test.each([
    ['a Loader', (url, options) => new Loader().atlas(url, options)],
    ['loadAtlas', loadAtlas],
  ])('stops the download of %s when nobody is left', async (_, load) => {
    const { url, hold } = await serveArt();
    const [controller, held] = [new AbortController(), hold('a.png')];
    const loading = load(url('a.json'), { signal: controller.signal });
    const closed = once(await held, 'close');
    controller.abort();
    await expectRejection(loading, 'ABORTED');
    await closed;
  });

  test('lets the same file be asked for again at once', async () => {
    const { url } = await serveArt();
    const [loader, controller] = [new Loader(), new AbortController()];
    const aborted = loader.json(url('n.json'), { signal: controller.signal });
    controller.abort();
    const again = loader.json(url('n.json'));
    await expectRejection(aborted, 'ABORTED');
    expect(await again).toEqual([1]);
  });

  test('beforehand requests nothing, and afterwards changes nothing', async () => {
    const { url, requests } = await serveArt();
    const [loader, controller] = [new Loader(), new AbortController()];
    await expectRejection(loader.texture(url('a.png'), { signal: AbortSignal.abort() }), 'ABORTED');
    const data = await loader.json(url('n.json'), { signal: controller.signal });
    expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
    controller.abort();
    expect(await loader.json(url('n.json'))).toBe(data);
    expect(requests).toEqual(['n.json']);
  });
});

describe('unloading', () => {
  test('keeps an image until the last atlas that needs it goes', async () => {
    const { url } = await serveArt();
    const loader = new Loader();
    const imageOf = async (name) => (await loader.atlas(url(name))).textures[0];
    const [first] = await Promise.all([imageOf('a.json'), imageOf('b.json'), imageOf('b.json')]);
    expect([loader.unload(url('a.json')), loader.unload(url('a.json'))]).toEqual([true, false]);
    expect(await imageOf('a.json')).toBe(first);
    loader.unload(url('a.json'));
    loader.unload(url('b.json'));
    expect(await imageOf('a.json')).not.toBe(first);
  });

  test('aborts what is in flight', async () => {
    const { url, hold, files } = await serveArt();
    const [loader, held] = [new Loader(), hold('a.png')];
    const loading = loader.atlas(url('a.json'));
    await held;
    loader.clear();
    await expectRejection(loading, 'ABORTED', url('a.json'));
    files['a.png'] = png();
    expect((await loader.atlas(url('a.json'))).textures).toHaveLength(1);
    expect(loader.progress).toBe(1);
  });

  test('lets the result be collected', async () => {
    const { url } = await serveArt();
    const loader = new Loader();
    const texture = await loader.atlas(url('a.json')).then(({ textures }) => new WeakRef(textures[0]));
    loader.unload(url('a.json'));
    await new Promise((resolve) => setTimeout(resolve));
    gc();
    expect(texture.deref()).toBeUndefined();
    expect(loader.progress).toBe(1);
  });

  test('removes a web font', async () => {
    const [loader, path] = [new Loader(), fileURLToPath(new URL('../nodes/block.ttf', import.meta.url))];
    await loader.webFont('Loaded Block', path);
    expect(GlobalFonts.has('Loaded Block')).toBe(true);
    loader.unload(path);
    expect(GlobalFonts.has('Loaded Block')).toBe(false);
  });
});

test('text and bytes come as they are, and HTML only when it was asked for', async () => {
  const page = '<!doctype html><p>Help';
  const { url } = await serve({ a: '\uFEFFé\r\n', 'help.html': page, 'gone.txt': page, empty: '' });
  const loader = new Loader();
  expect([await loader.text(url('a')), await loader.text(url('empty'))]).toEqual(['é\r\n', '']);
  expect([...(await loader.bytes(url('a')))]).toEqual([0xef, 0xbb, 0xbf, 0xc3, 0xa9, 13, 10]);
  expect(await loader.text(url('help.html?v=2'))).toBe(page);
  await expectRejection(loader.text(url('gone.txt')), 'LOAD_FAILED', 'HTML page');
});

test('text in another encoding is refused, and not read with its accents lost', async () => {
  const line = 'café;3';
  const { url } = await serve({
    old: Buffer.from(line, 'latin1'),
    wide: Buffer.from(`\uFEFF${line}`, 'utf16le'),
  });
  const loader = new Loader();
  await expectRejection(loader.text(url('old')), 'INVALID_FILE', 'Save it as UTF-8');
  expect(await loader.text(url('wide'))).toBe(line);
});

describe('a frame by its name alone', () => {
  test('comes from whichever atlas is loaded and has it', async () => {
    const { url, files } = await serveArt();
    Object.assign(files, { 'c.json': sheet('c.png'), 'c.png': png() });
    const loader = new Loader();
    const [, , c] = await Promise.all(['a.json', 'b.json', 'c.json'].map((name) => loader.atlas(url(name))));
    expect(loader.getFrame('in c.png')).toBe(c.getFrame('in c.png'));
    expect(loader.getFrame('in a.png').name).toBe('in a.png');
    expect(expectCode('INVALID_NAME', () => loader.getFrame('in c')).message).toContain('"in c.png"?');
    loader.unload(url('c.json'));
    expect([loader.hasFrame('in a.png'), loader.hasFrame('in c.png')]).toEqual([true, false]);
  });

  test('is refused if two atlases disagree', async () => {
    const { url, files } = await serveArt();
    files['night.png'] = png();
    const loader = new Loader();
    await Promise.all([
      loader.atlas(url('a.json')),
      loader.atlas(url('b.json'), { image: url('night.png') }),
    ]);
    const { message } = expectCode('INVALID_NAME', () => loader.getFrame('in a.png'));
    for (const name of ['a.json', 'b.json']) expect(message).toContain(url(name));
  });
});

describe('progress', () => {
  test('waits for any promise that it is given, and passes on how that ends', async () => {
    const loader = new Loader();
    let finish;
    const sound = loader.track(new Promise((resolve) => (finish = resolve)));
    await expect(loader.track(Promise.reject(new RangeError('no')))).rejects.toThrow(RangeError);
    expect(loader.progress).toBe(0.5);
    finish('done');
    expect([await sound, loader.progress]).toEqual(['done', 1]);
    await expectRejection(
      loader.track(() => {}),
      'INVALID_ARGUMENT',
    );
  });

  test('only rises, through late additions and failures, then starts again', async () => {
    const { url, hold } = await serveArt();
    const seen = [];
    const [loader, held] = [new Loader({ onProgress: (value) => seen.push(value) }), hold('a.png')];
    const atlas = loader.atlas(url('a.json'));
    const response = await held;
    await Promise.allSettled(['n.json', 'gone.json', 'b.json'].map((name) => loader.json(url(name))));
    expect(loader.progress).toBeLessThan(1);
    response.end(png());
    await atlas;
    expect(seen).toEqual([...new Set(seen)].toSorted((a, b) => a - b));
    expect([seen[0], seen.length, seen.at(-1)]).toEqual([0, 7, 1]);

    seen.length = 0;
    await loader.json(url('n.json'));
    expect(seen).toEqual([]);
    await loader.json(url('a.json'));
    expect(seen).toEqual([0, 1]);
  });

  test('a listener that throws is logged, and fails no load', async () => {
    const { url } = await serveArt();
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const loader = new Loader({ onProgress: () => JSON.parse('{') });
    expect(await loader.json(url('n.json'))).toEqual([1]);
    expect(log).toHaveBeenCalledWith(expect.any(SyntaxError));
  });
});

test('bad arguments are refused', async () => {
  const loader = new Loader();
  expectCode('INVALID_ARGUMENT', () => new Loader({ onProgress: 1 }));
  expectCode('INVALID_ARGUMENT', () => loader.unload());
  const calls = [
    () => loader.texture(''),
    () => loader.json('a.json', null),
    () => loader.json('a.json', { signal: new AbortController() }),
    () => loader.atlas('a.json', { image: ['a.png'] }),
    () => loader.webFont('a.ttf'),
    () => loader.webFont('A', 'a.ttf', { weight: 'heavy' }),
    () => loader.webFont('A', 'a.ttf', { style: 'slanted' }),
  ];
  for (const call of calls) await expectRejection(call(), 'INVALID_ARGUMENT');
});

test.each([
  ['loadAtlas', loadAtlas],
  ['a Loader', (url) => new Loader().atlas(url)],
])('%s reports a missing image once, naming both files', async (_, load) => {
  const { url } = await serve({ 'a.json': sheet('a.png') });
  const { message } = await expectRejection(load(url('a.json')), 'LOAD_FAILED');
  expect(message).toBe(
    `Could not load "${url('a.json')}": its image "${url('a.png')}" failed: the server answered 404. ` +
      'If it is elsewhere, pass the `image` option.',
  );
});
