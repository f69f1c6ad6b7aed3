// Builds dist/: for each entry point, one readable ES module and one file of declarations.
// What entries share, and what is imported on demand, such as the XML tokenizer, get modules of their own beside them.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { dts } from 'rolldown-plugin-dts';
import { leanAsBind } from './lean-as-bind.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Each of these also needs a line in the "exports" of package.json. */
const ENTRIES = {
  index: 'src/index.ts',
  inspector: 'src/inspector/index.ts',
  spine: 'src/spine/index.ts',
  webgl: 'src/render/webgl/index.ts',
};

// A legal comment, which is the kind that bundlers and minifiers can keep.
const NOTICE = `/*!
 * zelkova2d, copyright (c) the zelkova2d authors, MIT License.
 * Includes as-bind, copyright (c) 2019 Aaron Turner, MIT License, and the AssemblyScript loader, runtime and
 * standard library, copyright (c) the AssemblyScript authors, Apache License 2.0.
 * Reads XML with saxes, copyright (c) Isaac Z. Schlueter and contributors, ISC License, and xmlchars, copyright
 * Louis-Dominique Dubeau and contributors, MIT License.
 * Reads TIFF and PNG with tiff, fast-png and iobuffer, copyright (c) 2015 Michaël Zasso, and
 * fflate, copyright (c) Arjun Barrett, MIT License.
 * Inflates zstd with fzstd, copyright (c) 2020 Arjun Barrett, MIT License.
 * The full terms are in this package's LICENSE and THIRD_PARTY_NOTICES.md.
 */`;

/** The inspector imports the built library, as a game does, so that both use one copy. */
const importBuiltLibrary = {
  name: 'import-built-library',
  resolveId: {
    order: 'pre',
    handler: (source, importer) =>
      source === '../index.js' && /inspector[\\/][^\\/]+$/.test(importer)
        ? { id: './index.js', external: true }
        : null,
  },
};

/** The call keeps a text of WASM from being inlined, which would copy it to each place that uses it. */
const readWasm = (file) => readFileSync(file, 'utf8').replace(/= (".*");/, '= /* @__PURE__ */ String($1);');

/**
 * Swaps in the core that has no validator, and puts the compositor just before it. Gzip looks back only 32 kB, so each
 * text of WASM makes it forget the code before. The two that every stage needs cost over 1 kB less side by side.
 */
const embedWasm = {
  name: 'embed-wasm',
  load(id) {
    const name = id.match(/(\w+)-wasm\.generated\.ts$/)?.[1];
    if (name === 'raster') return "export { RASTER_WASM } from './core-wasm.generated.js';";
    if (name !== 'core') return name ? readWasm(id) : null;
    execFileSync(process.execPath, ['scripts/build-wasm.js', '--package'], { stdio: 'inherit' });
    return readWasm('src/core/raster-wasm.generated.ts') + readWasm('build/core-package.generated.ts');
  },
};

const shared = {
  input: ENTRIES,
  // It has a licence of its own, so a game installs it.
  external: ['@esotericsoftware/spine-core'],
  platform: 'neutral',
  // The XML parser has no "exports".
  resolve: { mainFields: ['module', 'main'] },
  makeAbsoluteExternalsRelative: false,
  tsconfig: 'tsconfig.build.json',
  // An import that did not resolve is only a warning, and would ship as a missing dependency.
  onLog: (level, log, report) => report(level === 'warn' ? 'error' : level, log),
  // A busy machine is no reason to fail.
  checks: { bundlerTimings: false },
};

// The API report passes an empty folder of its own.
const dir = process.argv[2] ?? 'dist';
if (dir === 'dist') rmSync(dir, { recursive: true, force: true });

/** A module that several share would otherwise be named after whichever file happens to come last in it. */
const chunkFileNames = ({ isDynamicEntry }) => `${isDynamicEntry ? '[name]' : 'shared'}-[hash].js`;

await build({
  ...shared,
  plugins: [importBuiltLibrary, embedWasm, leanAsBind],
  // Setters are hot: a literal offset costs nothing, where a module's constant is a load and a check.
  optimization: { inlineConst: { mode: 'all', pass: 3 } },
  output: { dir, chunkFileNames, postBanner: NOTICE, comments: { jsdoc: false } },
});

/** The other entries' declarations take every type that is not their own from the library's. */
const importLibraryTypes = {
  name: 'import-library-types',
  resolveId: {
    order: 'pre',
    handler: (source, importer) =>
      source.startsWith('../') && /(inspector|spine|webgl)[\\/][^\\/]+$/.test(importer)
        ? { id: './index.js', external: true }
        : null,
  },
};

// Bundling drops the declarations that no public name reaches, and with them any need for the DOM library.
await build({
  ...shared,
  plugins: [importLibraryTypes, dts({ tsconfig: shared.tsconfig, emitDtsOnly: true })],
  output: { dir },
});
