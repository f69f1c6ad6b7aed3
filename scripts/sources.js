// Lets a script run the library's sources as they are, with no build.
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';

/** `load` takes a path below src/, with no extension. Call `close` when done. It listens on no port. */
export async function openSources() {
  const vite = await createServer({
    root: fileURLToPath(new URL('..', import.meta.url)),
    configFile: false,
    logLevel: 'error',
    server: { middlewareMode: true, ws: false, watch: null },
    optimizeDeps: { noDiscovery: true },
    ssr: { noExternal: ['as-bind'] },
  });
  return { load: (path) => vite.ssrLoadModule(`/src/${path}.ts`), close: () => vite.close() };
}
