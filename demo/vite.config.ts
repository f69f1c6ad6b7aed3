import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { findPages, siteLayout } from './site/layout.ts';

const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const root = fromHere('.');

export default defineConfig({
  root,
  base: './',
  appType: 'mpa',
  plugins: [siteLayout(root)],
  resolve: {
    alias: {
      'zelkova2d/inspector': fromHere('../src/inspector/index.ts'),
      'zelkova2d/webgl': fromHere('../src/render/webgl/index.ts'),
      zelkova2d: fromHere('../src/index.ts'),
    },
  },
  build: {
    outDir: fromHere('../build/demo'),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: findPages(root).map((page) => page.file),
      // The inspector and the explanations call nodes by their class names.
      output: { keepNames: true },
    },
  },
});
