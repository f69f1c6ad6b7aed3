// Compiles the core and embeds it in a module that the host imports.
// --check only type-checks it; --names keeps function names, for a profiler.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import asc from 'assemblyscript/asc';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const checkOnly = process.argv.includes('--check');
const flags = checkOnly ? ['--noEmit'] : ['--transform', './scripts/as-bind-transform.js'];
if (process.argv.includes('--names')) flags.push('--debug');

const { error } = await asc.main(['--config', 'asconfig.json', ...flags], { stderr: process.stderr });
if (error) {
  console.error(error.message);
  process.exit(1);
}

if (!checkOnly) {
  // Hex is longer than base64, but a sixth smaller once compressed, because it keeps bytes aligned.
  const hex = readFileSync('build/core.wasm').toString('hex');
  writeFileSync('src/core/wasm.generated.ts', `export const CORE_WASM: string = '${hex}';\n`);
}
