// Bundles the benchmark page as a game would be bundled for release, and serves it.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';

/** Cross-origin isolation takes Chromium's timer from steps of 100 µs to steps of 5 µs. */
const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const pathOf = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

/** Leaves out the engines and scenes that will not run, which is quicker and needs no peer to be installed. */
function onlyFiles(wanted) {
  return {
    name: 'only-files',
    enforce: 'pre',
    resolveId(source, importer) {
      const name =
        importer?.endsWith('/page/main.ts') && source.match(/\/((?:engines|scenes)\/[^/]+)\.ts$/)?.[1];
      return name && !wanted.includes(name) ? '\0unused' : null;
    },
    load: (id) => (id === '\0unused' ? 'export default undefined;' : null),
  };
}

/**
 * Resolves to `{ url, close }`. `files` are such as `engines/pixi`. With `source` the library comes from src/, not
 * dist/. Without `minify`, functions keep their names for a profile.
 */
export async function serveSite({ files, source, minify }) {
  const outDir = await mkdtemp(join(tmpdir(), 'zelkova2d-bench-'));
  const removeBundle = () => rm(outDir, { recursive: true, force: true });
  const config = {
    configFile: false,
    logLevel: 'error',
    root: pathOf('bench/page/'),
    plugins: [onlyFiles(files)],
    resolve: {
      alias: {
        'zelkova2d/spine': pathOf(source ? 'src/spine/index.ts' : 'dist/spine.js'),
        'zelkova2d/webgl': pathOf(source ? 'src/render/webgl/index.ts' : 'dist/webgl.js'),
        zelkova2d: pathOf(source ? 'src/index.ts' : 'dist/index.js'),
      },
    },
    build: {
      outDir,
      minify,
      target: 'esnext',
      reportCompressedSize: false,
      // As the package's own build does.
      rolldownOptions: source ? { optimization: { inlineConst: { mode: 'all', pass: 3 } } } : {},
    },
    preview: { host: '127.0.0.1', port: 0, headers: ISOLATION_HEADERS },
  };
  try {
    await build(config);
    const server = await preview(config);
    return { url: server.resolvedUrls.local[0], close: () => server.close().finally(removeBundle) };
  } catch (error) {
    await removeBundle();
    throw error;
  }
}
