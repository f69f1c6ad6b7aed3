// Rewrites the README's table of what each feature adds to a game, from Vite builds against dist/.
// test/package/installed.test.ts measures in the same way, and fails when a feature has outgrown the table.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { format, resolveConfig } from 'prettier';
import { build } from 'vite';

export const BASE = ['Node', 'Sprite', 'Stage', 'Texture'];

/** What a game imports for each row of the table. */
export const FEATURES = {
  WebGL: 'webgl',
  Text: 'Label BitmapLabel loadBitmapFont',
  Shapes: 'DrawNode Path',
  Particles: 'ParticleSystem loadParticles',
  'Loader and atlases': 'Loader loadAtlas gridAtlas',
  'Tile maps': 'TileMap TileLayer loadTileMap moveBox',
  Widgets: 'Button Dialog Layout ProgressBar ProgressDial ScrollView Slider TextField Toggle TouchStick',
  Actions:
    'animate bezierTo blink callFunc delayTime fadeTo follow jumpTo moveTo repeat repeatForever rotateTo scaleTo ' +
    'sequence spawn speed tintTo tween',
  Camera: 'Camera',
  Views: 'View',
  Filters: 'blur colorMatrix dropShadow glow grayscale hueRotate outline pixelate',
  'Meshes and trails': 'Mesh Rope Trail',
  'Spine, without spine-core': 'Spine loadSpine',
  Colliders: 'Colliders',
  Controls: 'Controls',
  Inspector: 'attachInspector',
};

export const BASE_ROW = '`Node`, `Sprite`, `Stage` and `Texture`';
export const WHOLE_ROW = 'Every export of the main entry';

const ENTRY_OF = { webgl: '/webgl', Spine: '/spine', loadSpine: '/spine', attachInspector: '/inspector' };
const TABLE = /(?<=<!-- sizes: .* -->\n)[^]*(?=<!-- end of sizes -->)/;

/** The chunks that Vite emits, minified, for a game in the folder `root` that imports these names. */
export async function outputOf(root, names) {
  const input = join(root, 'imports.js');
  const imports = names.map((name) => `import { ${name} } from 'zelkova2d${ENTRY_OF[name] ?? ''}';`);
  const game = {
    name: 'game',
    resolveId: (id) => (id === input ? id : null),
    load: (id) => (id === input ? `${imports.join('')} console.log(${names});` : null),
  };
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [game],
    build: { write: false, minify: true, rolldownOptions: { input, external: [/spine-core$/] } },
  });
  return output;
}

/** Gzipped bytes: what the page downloads at once, and what it fetches on demand. */
function weigh(chunks) {
  const first = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports } of first)
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) first.add(chunk);
  const bytesOf = (some) => some.reduce((sum, { code }) => sum + gzipSync(code).length, 0);
  return { first: bytesOf([...first]), later: bytesOf(chunks.filter((chunk) => !first.has(chunk))) };
}

/** Each row's bytes and code, by its name. A feature's bytes are what it adds to the base. */
export async function measure(root, everyExport) {
  const rowOf = async (names, less = 0) => {
    const chunks = await outputOf(root, names);
    const { first, later } = weigh(chunks);
    return { first: first - less, later, code: chunks.map(({ code }) => code).join('\n') };
  };
  const rows = { [BASE_ROW]: await rowOf(BASE) };
  for (const [feature, names] of Object.entries(FEATURES))
    rows[feature] = await rowOf([...BASE, ...names.split(' ')], rows[BASE_ROW].first);
  rows[WHOLE_ROW] = await rowOf(everyExport);
  return rows;
}

/** The bytes that a README states, in the form of `measure`. */
export function statedIn(readme) {
  const lines = readme.match(TABLE)[0].trim().split('\n').slice(2);
  const cells = lines.map((line) => line.split('|').map((cell) => cell.trim()));
  return Object.fromEntries(
    cells.map(([, name, first, later]) => [name, { first: first * 1000, later: later * 1000 }]),
  );
}

function tableOf(rows) {
  const kB = (bytes) => (bytes ? (bytes / 1000).toFixed(1) : '');
  const lines = Object.entries(rows).map(
    ([name, { first, later }]) => `| ${name} | ${name in FEATURES ? '+' : ''}${kB(first)} | ${kB(later)} |`,
  );
  return ['', '| Imports | kB | On demand |', '| - | -: | -: |', ...lines, '', ''].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const root = fileURLToPath(new URL('..', import.meta.url));
  const filepath = join(root, 'README.md');
  const table = tableOf(await measure(root, Object.keys(await import('zelkova2d'))));
  const readme = readFileSync(filepath, 'utf8').replace(TABLE, () => table);
  writeFileSync(filepath, await format(readme, { ...(await resolveConfig(filepath)), filepath }));
}
