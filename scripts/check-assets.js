// Parses and loads every atlas, bitmap font, particle effect and Tiled map under a folder, and prints what each holds.
// It exits with 1 if a file is refused. An atlas or a font whose images are absent is only parsed.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { openSources } from './sources.js';

const target = process.argv[2];
const kind = target && statSync(target, { throwIfNoEntry: false });
if (!kind) {
  console.error('Usage: node scripts/check-assets.js FOLDER (or one file). Run `npm run setup` first.');
  process.exit(2);
}

const sources = await openSources();
const source = (path) => sources.load(`assets/${path}`);
const { loadTileMap, TileLayer, TileMap } = await sources.load('index');
const { loadAtlas } = await source('load-atlas');
const { loadBitmapFont } = await source('bitmap-font');
const { loadParticles } = await source('load-particles');
const { parseSheet } = await source('formats/atlas-file');
const { parseBitmapFont } = await source('formats/bmfont');

const sizesOf = (textures) => textures.map(({ width, height }) => `${width}x${height}`).join(', ');

function isTrimmed({ rect, sourceSize }) {
  return rect.width !== sourceSize.width || rect.height !== sourceSize.height;
}

const ATLAS = {
  async describe(bytes) {
    const { pages, animations = [] } = await parseSheet(bytes);
    const frames = pages.flatMap((page) => page.frames);
    const rotated = frames.filter((frame) => frame.rotated).length;
    const seconds = frames.reduce((sum, { duration }) => sum + (duration ?? 0), 0);
    return [
      `${frames.length} frames, ${rotated} rotated, ${frames.filter(isTrimmed).length} trimmed`,
      `${frames.filter((frame) => frame.borders).length} with borders`,
      `scale ${frames[0]?.scale ?? 1}`,
      ...[...animations].map(
        ([name, played]) => `animation ${name} ${Array.isArray(played) ? `of ${played.length}` : 'refused'}`,
      ),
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

const PARTICLES = {
  async load(path) {
    const { options, blendMode, texture } = await loadParticles(path);
    return `${Math.round(options.rate)} particles a second, blended ${blendMode}, from ${sizesOf([texture])}`;
  },
};

const MAP = {
  async load(path) {
    const map = new TileMap(await loadTileMap(path));
    const layers = map.getLayers().filter((layer) => layer instanceof TileLayer);
    const { column, row, columns, rows } = map.getCellRange();
    let tiles = 0;
    let gidSum = 0;
    for (const layer of layers) {
      for (let i = 0; i < columns * rows; i++) {
        const tile = layer.getTileAt(column + (i % columns), row + Math.floor(i / columns));
        tiles += tile ? 1 : 0;
        gidSum += tile?.gid ?? 0;
      }
    }
    return (
      `${map.orientation}, ${columns}x${rows} cells from (${column}, ${row}); ${layers.length} tile layers, ` +
      `${tiles} tiles, gid sum ${gidSum}, ${map.getObjects().length} objects`
    );
  },
};

/** Undefined for any other kind of file. */
function formatOf(path, bytes) {
  const text = bytes.toString('latin1').replaceAll('\0', '');
  if (/\.tm[xj]$/i.test(path) || /<map\b|"tilesets"\s*:/.test(text)) return MAP;
  if (/\.fnt$/i.test(path) || /^BMF|<font\b|"chars"\s*:/.test(text)) return FONT;
  if (text.includes('<key>maxParticles<')) return PARTICLES;
  return /\.atlas$/i.test(path) || /"frames"\s*:|<key>frames<|<TextureAtlas\b/.test(text) ? ATLAS : undefined;
}

function isMissingFile(error) {
  return Boolean(error) && (error.code === 'ENOENT' || isMissingFile(error.cause));
}

const paths = kind.isDirectory()
  ? readdirSync(target, { recursive: true }).map((name) => join(target, name))
  : [target];
const tally = { loaded: 0, 'only parsed': 0, refused: 0, 'of another kind': 0 };

for (const path of paths.toSorted()) {
  if (!/\.(json|plist|fnt|xml|bin|atlas|tmx|tmj)$/i.test(path) || !statSync(path).isFile()) continue;
  if (kind.isDirectory()) console.log(relative(target, path));
  let outcome = 'of another kind';
  let detail = '';
  let format;
  try {
    const bytes = readFileSync(path);
    format = formatOf(path, bytes);
    if (format) {
      if (format.describe) console.log(`  ${await format.describe(bytes)}`);
      [outcome, detail] = ['loaded', await format.load(resolve(path))];
    }
  } catch (error) {
    if (error.name !== 'ZelkovaError') throw error;
    [outcome, detail] = [format?.describe && isMissingFile(error) ? 'only parsed' : 'refused', error.message];
  }
  tally[outcome]++;
  console.log(`  ${outcome}${detail && `: ${detail}`}`);
}

await sources.close();
console.log(
  Object.entries(tally)
    .map(([outcome, count]) => `${count} ${outcome}`)
    .join(', '),
);
process.exitCode = tally.refused > 0 || tally.loaded + tally['only parsed'] === 0 ? 1 : 0;
