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

/** Leaves out the engines that will not run, so that their packages need not be installed. */
function onlyEngines(engines) {
  return {
    name: 'only-engines',
    load(id) {
      const engine = id.match(/\/bench\/engines\/([^/]+)\.ts$/)?.[1];
      return engine && !engines.includes(engine) ? 'export default undefined;' : null;
    },
  };
}

/** Resolves to `{ url, close }`. Without `minify`, functions keep their names for a profile. */
export async function serveSite({ engines, minify }) {
  const outDir = await mkdtemp(join(tmpdir(), 'zelkova2d-bench-'));
  const removeBundle = () => rm(outDir, { recursive: true, force: true });
  const config = {
    configFile: false,
    logLevel: 'error',
    root: fileURLToPath(new URL('../page/', import.meta.url)),
    plugins: [onlyEngines(engines)],
    resolve: { alias: { zelkova2d: fileURLToPath(new URL('../../dist/index.js', import.meta.url)) } },
    build: { outDir, minify, target: 'esnext' },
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
