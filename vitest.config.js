import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { chromiumArgs, findChromium } from './scripts/browser.js';

const MINUTE = 60_000;

const project = (name, test) => ({ extends: true, test: { name, ...test } });

export default defineConfig({
  resolve: {
    alias: {
      'zelkova2d/inspector': fileURLToPath(new URL('src/inspector/index.ts', import.meta.url)),
      'zelkova2d/spine': fileURLToPath(new URL('src/spine/index.ts', import.meta.url)),
      'zelkova2d/webgl': fileURLToPath(new URL('src/render/webgl/index.ts', import.meta.url)),
      zelkova2d: fileURLToPath(new URL('src/index.ts', import.meta.url)),
    },
  },
  // The same class semantics as the built package, also for files that tsconfig.json does not include.
  oxc: {
    typescript: { removeClassFieldsWithoutInitializer: true },
    assumptions: { setPublicClassFields: true },
  },
  // Found late, these would make Vite reload the page in the middle of a browser test.
  optimizeDeps: {
    include: [
      'as-bind/dist/as-bind.esm.js',
      'saxes',
      'tiff',
      'fzstd',
      'fast-png',
      '@esotericsoftware/spine-core',
    ],
  },
  test: {
    // Vitest leaves one core free, which on a machine with two would run one file at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // No test asserts on time, so these only have to catch a hang on a slow, busy machine.
    testTimeout: 3 * MINUTE,
    hookTimeout: 10 * MINUTE,
    projects: [
      project('node', {
        include: ['test/**/*.test.ts'],
        exclude: ['test/{browser,e2e,package}/**'],
        // A compiler in the background holds what its function was using, which a test would take for a leak.
        execArgv: ['--expose-gc', '--no-concurrent-recompilation'],
      }),
      project('browser', {
        include: ['test/browser/**/*.test.ts'],
        browser: {
          enabled: true,
          headless: true,
          screenshotFailures: false,
          connectTimeout: 3 * MINUTE,
          provider: playwright({
            launchOptions: {
              executablePath: findChromium(),
              args: chromiumArgs,
            },
          }),
          instances: [{ browser: 'chromium' }],
        },
      }),
      project('e2e', { include: ['test/e2e/**/*.test.ts'] }),
      project('package', { include: ['test/package/*.test.ts'] }),
    ],
  },
});
