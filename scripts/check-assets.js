// Parses and loads every atlas and bitmap font under a folder, and prints what each holds.
// It exits with 1 if a file is refused. A file whose images are absent is only parsed.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';

const target = process.argv[2];
const kind = target && statSync(target, { throwIfNoEntry: false });
if (!kind) {
  console.error('Usage: node scripts/check-assets.js FOLDER (or one file). Run `npm run setup` first.');
  process.exit(2);
}

// Vite runs the sources as they are, parsers included, and listens on no port.
const vite = await createServer({
  root: fileURLToPath(new URL('..', import.meta.url)),
  configFile: false,
  logLevel: 'error',
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
  ssr: { noExternal: ['as-bind'] },
});
const source = (path) => vite.ssrLoadModule(`/src/assets/${path}.ts`);
const { loadAtlas } = await source('load-atlas');
const { loadBitmapFont } = await source('bitmap-font');
const { parseSheet } = await source('formats/atlas-file');
const { parseBitmapFont } = await source('formats/bmfont');
const { decodeText } = await source('formats/text');

const sizesOf = (textures) => textures.map(({ width, height }) => `${width}x${height}`).join(', ');

function isTrimmed({ rect, sourceSize }) {
  return rect.width !== sourceSize.width || rect.height !== sourceSize.height;
}

const ATLAS = {
  async describe(bytes) {
    const { pages, animations } = await parseSheet(bytes);
    const frames = pages.flatMap((page) => page.frames);
    const rotated = frames.filter((frame) => frame.rotated).length;
    const seconds = frames.reduce((sum, { duration }) => sum + (duration ?? 0), 0);
    return [
      `${frames.length} frames, ${rotated} rotated, ${frames.filter(isTrimmed).length} trimmed`,
      `scale ${frames[0]?.scale ?? 1}`,
      ...[...animations].map(([name, played]) => `animation ${name} of ${played.length}`),
      ...(seconds ? [`total ${Math.round(seconds * 1000)} ms`] : []),
      pages.map(({ image }) => image ?? 'names no image').join(', '),
    ].join('; ');
  },
  async load(path) {
    const { frameNames, textures } = await loadAtlas(path);
    return `${frameNames.length} frames from ${sizesOf(textures)}`;
  },
};

const FONT = {
  async describe(bytes) {
    const { glyphs, kernings, pages, lineHeight } = await parseBitmapFont(bytes);
    return `${glyphs.length} chars, ${kernings.length} kernings, ${pages.length} pages, lineHeight ${lineHeight}`;
  },
  load: async (path) => sizesOf((await loadBitmapFont(path)).textures),
};

/** Undefined for a file that is neither. */
function formatOf(path, bytes) {
  const text = decodeText(bytes);
  if (/\.fnt$/i.test(path) || /^BMF|<font\b|"chars"\s*:/.test(text)) return FONT;
  return /"frames"\s*:|<key>frames</.test(text) ? ATLAS : undefined;
}

function isMissingFile(error) {
  return Boolean(error) && (error.code === 'ENOENT' || isMissingFile(error.cause));
}

const paths = kind.isDirectory()
  ? readdirSync(target, { recursive: true }).map((name) => join(target, name))
  : [target];
const tally = { loaded: 0, 'only parsed': 0, refused: 0, 'neither atlas nor font': 0 };

for (const path of paths.toSorted()) {
  if (!/\.(json|plist|fnt|xml|bin)$/i.test(path) || !statSync(path).isFile()) continue;
  if (kind.isDirectory()) console.log(relative(target, path));
  let outcome = 'neither atlas nor font';
  let detail = '';
  try {
    const bytes = readFileSync(path);
    const format = formatOf(path, bytes);
    if (format) {
      console.log(`  ${await format.describe(bytes)}`);
      [outcome, detail] = ['loaded', await format.load(resolve(path))];
    }
  } catch (error) {
    if (error.name !== 'ZelkovaError') throw error;
    [outcome, detail] = [isMissingFile(error) ? 'only parsed' : 'refused', error.message];
  }
  tally[outcome]++;
  console.log(`  ${outcome}${detail && `: ${detail}`}`);
}

await vite.close();
console.log(
  Object.entries(tally)
    .map(([outcome, count]) => `${count} ${outcome}`)
    .join(', '),
);
process.exitCode = tally.refused > 0 || tally.loaded + tally['only parsed'] === 0 ? 1 : 0;
