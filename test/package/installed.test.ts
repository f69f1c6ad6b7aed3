// The package as a user gets it: installed in another folder, from a tarball and from a git URL.
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright';
import { publint } from 'publint';
import ts from 'typescript';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumArgs, findChromium } from '../../scripts/browser.js';
import { BASE_ROW, FEATURES, measure, outputOf, statedIn, WHOLE_ROW } from '../../scripts/sizes.js';
import { brokenLinks, relativeLinks } from '../docs/links.js';
import { CHECKOUT, createProject, lend, npm, run, snapshot } from './consumer.js';

const RED_IN_FRONT = { order: ['blue', 'red'], overlap: [255, 0, 0, 255], beside: [0, 0, 255, 255] };
/** How every WASM module begins, as it is embedded. */
const WASM_MAGIC = '( . @ :)(((';
const INSPECTOR_TAG = 'zelkova2d-inspector';
const SPINE = 'Spine, without spine-core';

/** For each feature, texts that are only in its code, and the other features that are built on it. */
const FOOTPRINTS = [
  ['WebGL', ['webglcontextlost'], []],
  // Maps can hold text, shapes and repeating images.
  ['Text', ['measureText', 'fillText'], ['Tile maps', 'Widgets']],
  ['Shapes', ['createLinearGradient'], ['Tile maps']],
  ['Particles', ['new ParticleSystem'], []],
  ['Loader and atlases', ['gridAtlas'], []],
  ['Tile maps', ['new TileMap', 'moveBox', 'createPattern'], []],
  ['Widgets', ['new Button', 'new ScrollView'], []],
  ['Actions', ['repeatForever'], []],
  ['Camera', ['new Camera'], ['Views']],
  ['Views', ['new View'], []],
  ['Filters', ['zValues', 'a node can have at most', '.straighten('], []],
  ['Meshes and trails', ['new Mesh'], []],
  [SPINE, ['spine-core'], []],
  ['Colliders', ['forEachOverlap'], []],
  ['Controls', ['new Controls'], []],
  ['Inspector', [INSPECTOR_TAG], []],
] as const;

/** How many WASM modules a row has besides the core and the compositor, if any. */
const KERNELS = {
  Particles: 1,
  Filters: 1,
  'Meshes and trails': 1,
  [SPINE]: 2,
  Colliders: 1,
  [WHOLE_ROW]: 4,
};

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'zelkova2d-')));
const tarball = () =>
  join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz')),
  );
let browser;

beforeAll(async () => {
  const repository = join(scratch, 'repository');
  await snapshot(repository);
  // Only `npm pack` borrows the checkout's tools. The git install clones the commit, and has to get its own.
  lend(repository, 'node_modules');
  await npm(repository, 'pack', '--pack-destination', scratch);
  await createProject(join(scratch, 'tarball'), tarball());
  await createProject(join(scratch, 'git'), `git+${pathToFileURL(repository)}`);
  browser = await chromium.launch({ executablePath: findChromium(), args: chromiumArgs });
});

afterAll(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true, force: true });
});

/** What the page at a Vite server reports. Closes the server. */
async function visit(server, path = '') {
  const page = await browser.newPage();
  try {
    const crashed = new Promise((_, reject) => page.on('pageerror', reject));
    const reported = page.goto(server.resolvedUrls.local[0] + path).then(() => page.textContent('output'));
    return JSON.parse(await Promise.race([reported, crashed]));
  } finally {
    await page.close();
    await server.close();
  }
}

describe.each(['tarball', 'git'])('installed from %s', (source) => {
  const root = join(scratch, source);
  const vite = { root, logLevel: 'error' };

  test('it brings no other package', () => {
    const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages)).toEqual(['', 'node_modules/zelkova2d']);
  });

  test('it draws in Node', async () => {
    const files = ['server.ts', 'scene.ts', 'art.ts'].map((file) => join(root, file));
    ts.createProgram(files, {
      outDir: join(root, 'out'),
      rootDir: root,
      noCheck: true,
      noResolve: true,
    }).emit();
    expect(JSON.parse(await run(root, process.execPath, 'out/server.js'))).toEqual(RED_IN_FRONT);
  });

  test("it draws under Vite's development server, with no configuration", async () => {
    const server = await createServer(vite);
    expect(await visit(await server.listen())).toEqual(RED_IN_FRONT);
  });

  test('it draws in a Vite build, with no configuration', async () => {
    await build(vite);
    expect(await visit(await preview(vite))).toEqual(RED_IN_FRONT);
  });

  test('it loads on-demand formats in a Worker of a Vite build, with no configuration', async () => {
    const site = {
      ...vite,
      build: { outDir: 'dist-worker', rolldownOptions: { input: join(root, 'worker.html') } },
    };
    await build(site);
    expect(await visit(await preview(site), 'worker.html')).toEqual(['red', 'blue']);
  });
});

describe('the tarball', () => {
  const root = join(scratch, 'tarball');
  const installed = join(root, 'node_modules/zelkova2d');
  const read = (file) => readFileSync(join(installed, file), 'utf8');
  const shipped = (suffix) =>
    readdirSync(join(installed, 'dist'), { recursive: true })
      .filter((file) => file.endsWith(suffix))
      .map((file) => read(join('dist', file)));

  test('passes publint', async () => {
    const { messages } = await publint({
      pack: { tarball: new Uint8Array(readFileSync(tarball())).buffer },
      level: 'warning',
    });
    expect(messages).toEqual([]);
  });

  test('passes attw', async () => {
    const attw = join(CHECKOUT, 'node_modules/@arethetypeswrong/cli/dist/index.js');
    const flags = ['--profile', 'esm-only', '--no-definitely-typed'];
    expect(await run(scratch, process.execPath, attw, tarball(), ...flags)).toMatch(/ESM/);
  });

  test.each([
    ['Node, without the DOM library', 'server.ts', { module: 'nodenext', lib: ['es2022'], types: ['node'] }],
    ['a page', 'page.ts', { module: 'preserve', lib: ['es2022', 'dom'], types: [] }],
    ['the inspector', 'inspected.ts', { module: 'preserve', lib: ['es2022', 'dom'], types: [] }],
  ])('has strict types for %s', (_, entry, settings) => {
    const json = { ...settings, strict: true, noEmit: true, typeRoots: ['node_modules/@types'] };
    const { options } = ts.convertCompilerOptionsFromJson(json, root);
    const program = ts.createProgram([join(root, entry), join(root, 'misuse.ts')], options);
    // The package's declarations and the user's code: other libraries' faults are not this test's business.
    const ours = program.getSourceFiles().filter(({ fileName }) => join(fileName).startsWith(root));
    const errors = ours.flatMap((file) => ts.getPreEmitDiagnostics(program, file));
    expect(ours.map(({ fileName }) => join(fileName))).toContain(join(installed, 'dist/index.d.ts'));
    expect(ts.formatDiagnostics(errors, ts.createCompilerHost(options))).toBe('');
  });

  test('keeps doc comments in its types, and leaves out internal members', () => {
    const declarations = shipped('.d.ts').join('\n');
    expect(declarations).toMatch(/\*\/\s+declare class Stage\b/);
    expect(declarations).not.toContain('@internal');
  });

  test('has layout offsets as literals', async () => {
    const offsets = Object.entries(await import('../../assembly/layout.js'));
    const code = shipped('.js').join('\n');
    // Other modules have constants of the same names, with other values.
    const isKept = ([name, value]) => new RegExp(`\\b(const|let|var) ${name} = ${value};`).test(code);
    expect(offsets.filter(isKept)).toEqual([]);
  });

  test('has every page and picture that its README links to', () => {
    const links = relativeLinks(read('README.md'));
    expect(links).toContain('docs/tutorial.md');
    expect(brokenLinks(join(installed, 'README.md'), links)).toEqual([]);
  });

  test('declares as values only what it exports at run time', async () => {
    const program = ts.createProgram([join(installed, 'dist/index.d.ts')], { noLib: true, types: [] });
    const statement = program.getSourceFile(join(installed, 'dist/index.d.ts')).statements.at(-1);
    const declared = statement.exportClause.elements
      .filter((name) => !name.isTypeOnly)
      .map(({ name }) => name.text);
    const exported = Object.keys(await import(pathToFileURL(join(installed, 'dist/index.js')).href));
    expect(declared.toSorted()).toEqual(exported.toSorted());
  });

  test('carries its licence, notices and changelog', () => {
    expect(read('CHANGELOG.md')).toContain(`## ${JSON.parse(read('package.json')).version}\n`);
    expect(read('LICENSE')).toContain('the zelkova2d authors');
    expect(read('THIRD_PARTY_NOTICES.md')).toMatch(/Isaac Z\. Schlueter.*Aaron Turner.*Apache License/s);
    for (const code of shipped('.js')) expect(code).toMatch(/^\/\*![^/]*as-bind[^/]*AssemblyScript/);
  });

  const bundleOf = async (...names) =>
    (await outputOf(root, names)).map((file) => file.code ?? file.source).join('\n');

  test('leaves the XML tokenizer out of what a game with a Loader downloads first', async () => {
    const output = await outputOf(root, ['Loader']);
    const withXml = output.filter(({ code }) => code.includes('unclosed tag: '));
    expect(withXml.map(({ isDynamicEntry }) => isDynamicEntry)).toEqual([true]);
    expect(output.flatMap(({ imports }) => imports)).not.toContain(withXml[0].fileName);
  });

  test('bundles Node, Sprite, Stage and Texture, with the core, to at most 79,000 bytes gzipped', async () => {
    const code = await bundleOf('Node', 'Sprite', 'Stage', 'Texture');
    expect(code.includes(WASM_MAGIC), 'the core is in the bundle').toBe(true);
    expect(gzipSync(code).length).toBeLessThanOrEqual(79_000);
  });

  test('adds at most 14,000 bytes gzipped for a filter, and none unless one is imported', async () => {
    const [without, withBlur] = [await bundleOf('Stage', 'webgl'), await bundleOf('Stage', 'webgl', 'blur')];
    for (const text of ['zValues', 'a node can have at most', '.straighten('])
      expect(
        [without, withBlur].map((code) => code.includes(text)),
        text,
      ).toEqual([false, true]);
    expect(gzipSync(withBlur).length - gzipSync(without).length).toBeLessThanOrEqual(14_000);
  });

  describe("the README's table of sizes", () => {
    let rows;
    beforeAll(async () => {
      rows = await measure(
        root,
        Object.keys(await import(pathToFileURL(join(installed, 'dist/index.js')).href)),
      );
    });

    test('has a row and a footprint for each feature', () => {
      expect(Object.keys(statedIn(read('README.md')))).toEqual(Object.keys(rows));
      expect(FOOTPRINTS.map(([feature]) => feature)).toEqual(Object.keys(FEATURES));
    });

    test.each([BASE_ROW, ...Object.keys(FEATURES), WHOLE_ROW])('is not outgrown by %s', (row) => {
      const stated = statedIn(read('README.md'))[row];
      // Where gzip happens to start its blocks moves any figure by a few hundred bytes.
      for (const part of ['first', 'later'])
        expect(rows[row][part], 'if the growth is meant, run `npm run sizes`').toBeLessThanOrEqual(
          stated[part] + Math.max(stated[part] * 0.03, 500),
        );
    });

    test.each(FOOTPRINTS)('shows none of %s in a game that does not need it', (feature, texts, users) => {
      for (const text of texts) {
        const carriers = [BASE_ROW, ...Object.keys(FEATURES)].filter((row) => rows[row].code.includes(text));
        expect(carriers.toSorted(), text).toEqual([feature, ...users].toSorted());
      }
    });

    test('shows each WASM module once, and only with its feature', () => {
      for (const [row, { code }] of Object.entries<{ code: string }>(rows))
        expect(code.split(WASM_MAGIC).length - 1, row).toBe(2 + (KERNELS[row] ?? 0));
    });

    test('counts the on-demand readers in the whole main entry, and not the inspector', () => {
      const holds = (text) => rows[WHOLE_ROW].code.includes(text);
      expect(['unclosed tag: ', INSPECTOR_TAG].map(holds)).toEqual([true, false]);
    });
  });

  test('has an inspector that imports the library instead of holding a copy', () => {
    const code = read('dist/inspector.js');
    expect(code.match(/(?<=^import .* from ")[^"]+/gm)).toEqual(['./index.js']);
    expect([code.includes(INSPECTOR_TAG), code.includes(WASM_MAGIC)]).toEqual([true, false]);
  });

  test("runs the inspector under Vite's development server, and in a build", async () => {
    const site = {
      root,
      logLevel: 'error',
      build: { outDir: 'dist-inspected', rolldownOptions: { input: join(root, 'inspected.html') } },
    };
    const server = await createServer(site);
    expect(await visit(await server.listen(), 'inspected.html')).toEqual(['root', 'hero']);
    await build(site);
    expect(await visit(await preview(site), 'inspected.html')).toEqual(['root', 'hero']);
  });

  test('lets a bundler drop what a game does not import', async () => {
    const whole = await bundleOf('Stage');
    expect([whole.includes(WASM_MAGIC), whole.includes('drawImage')]).toEqual([true, true]);
    expect((await bundleOf('Node')).includes('drawImage'), 'the renderer comes with Node').toBe(false);
    expect((await bundleOf('ZelkovaError')).includes(WASM_MAGIC), 'the core comes with ZelkovaError').toBe(
      false,
    );
  });
});
