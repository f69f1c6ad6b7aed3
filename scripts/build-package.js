// Builds dist/: one readable ES module for each entry point, and the declarations that those entries reach.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import ts from 'typescript';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Each of these also needs a line in the "exports" of package.json. */
const ENTRIES = { index: 'src/index.ts' };

// A legal comment, which is the kind that bundlers and minifiers can keep.
const NOTICE = `/*!
 * zelkova2d, copyright (c) the zelkova2d authors, MIT License.
 * Includes as-bind, copyright (c) 2019 Aaron Turner, MIT License, and the AssemblyScript loader, runtime and
 * standard library, copyright (c) the AssemblyScript authors, Apache License 2.0.
 * The full terms are in this package's LICENSE and THIRD_PARTY_NOTICES.md.
 */`;

function bundle() {
  return build({
    input: ENTRIES,
    platform: 'neutral',
    tsconfig: 'tsconfig.json',
    // Setters are hot: a literal offset costs nothing, where a module's constant is a load and a check.
    optimization: { inlineConst: { mode: 'all', pass: 3 } },
    // An import that did not resolve is only a warning, and would ship as a missing dependency.
    onLog: (level, log, report) => report(level === 'warn' ? 'error' : level, log),
    output: { dir: 'dist', format: 'esm', postBanner: NOTICE, comments: { jsdoc: false } },
  });
}

function stopOn(diagnostics) {
  if (diagnostics.length === 0) return;
  console.error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  process.exit(1);
}

/** The text of every source file's declarations, by absolute path. */
function compileDeclarations() {
  const config = ts.getParsedCommandLineOfConfigFile('tsconfig.build.json', undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: (diagnostic) => stopOn([diagnostic]),
  });
  stopOn(config.errors);
  const texts = new Map();
  const program = ts.createProgram(config.fileNames, config.options);
  stopOn(program.emit(undefined, (path, text) => texts.set(resolve(path), text)).diagnostics);
  return texts;
}

function writeDeclarations() {
  const texts = compileDeclarations();
  const declarationOf = (path) => path.replace(/\.[jt]s$/, '.d.ts');
  const reached = new Set(Object.values(ENTRIES).map((entry) => resolve('dist/types', declarationOf(entry))));
  for (const path of reached) {
    const text = texts.get(path);
    if (text === undefined) throw new Error(`The public types need ${path}, which src/ does not produce.`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      reached.add(resolve(dirname(path), declarationOf(fileName)));
    }
  }
}

rmSync('dist', { recursive: true, force: true });
await bundle();
writeDeclarations();
