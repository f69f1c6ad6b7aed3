// Compiles each WASM module, and embeds it in a module that the host imports.
// --check only type-checks them; --names keeps function names, for a profiler; --only=raster builds just that one.
// --package builds build/core-package.generated.ts instead: the core without the validator, which only tests call.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import asc from 'assemblyscript/asc';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

// Growing memory detaches a buffer, and from then on V8 checks every typed array in the page for that, a game's own
// included. So each module starts with 16 MiB, which costs only address space until it is used.
const FIRST_PAGES = '256';
// A browser may also collect all its garbage at each growth, and the core is the one that grows with a level: 64 MiB.
const CORE_FIRST_PAGES = '1024';
// A 32-bit browser reserves address space for the most that a memory may grow to: here 384 and 256 MiB.
const RASTER_PAGES = '6144';
const PARTICLE_PAGES = '4096';

// The colliders' module works in the core's memory. Its static data lies between the shared counters and the core's.
const COLLISION_DATA = '1024';
const CORE_DATA = '4096';
// Likewise for the meshes' module, in the compositor's memory.
const MESHES_DATA = '256';
const RASTER_DATA = '512';

// For a module that inlines its hot loops by hand, and so is no slower for it.
const SMALL = ['--shrinkLevel', '2'];

const MODULES = [
  {
    name: 'core',
    entry: 'assembly/index.ts',
    flags: [
      '--exportRuntime',
      '--initialMemory',
      CORE_FIRST_PAGES,
      '--memoryBase',
      CORE_DATA,
      '--shrinkLevel',
      '1',
    ],
    transforms: ['as-bind-transform', 'inline-transform'],
  },
  {
    name: 'raster',
    entry: 'assembly/raster/index.ts',
    flags: [
      '--initialMemory',
      FIRST_PAGES,
      '--memoryBase',
      RASTER_DATA,
      '--maximumMemory',
      RASTER_PAGES,
      ...SMALL,
    ],
  },
  {
    name: 'meshes',
    entry: 'assembly/meshes/index.ts',
    flags: [
      '--importMemory',
      '--noExportMemory',
      '--memoryBase',
      MESHES_DATA,
      '--lowMemoryLimit',
      RASTER_DATA,
    ],
  },
  {
    name: 'skinning',
    entry: 'assembly/meshes/skinning.ts',
    flags: ['--initialMemory', '32', '--maximumMemory', '2048'],
  },
  {
    name: 'particles',
    entry: 'assembly/raster/particle-module.ts',
    flags: ['--initialMemory', FIRST_PAGES, '--maximumMemory', PARTICLE_PAGES],
  },
  // It works in the compositor's memory, and has no static data.
  { name: 'effects', entry: 'assembly/effects/index.ts', flags: ['--importMemory', '--noExportMemory'] },
  {
    name: 'collision',
    entry: 'assembly/collision/index.ts',
    flags: [
      '--importMemory',
      '--noExportMemory',
      '--memoryBase',
      COLLISION_DATA,
      '--lowMemoryLimit',
      CORE_DATA,
    ],
  },
];

/**
 * A byte is a digit in base 91, after a mark if it is 91 or more. Equal bytes thus stay equal text, which compresses
 * almost as well as they do, and a quarter better than base64. Adding 4 first makes one character of 0xFC and 0xFD,
 * which start the instructions for memory and vectors. `bytesOf` reads it.
 */
const asText = (bytes) =>
  Array.from(bytes, (byte) => {
    const value = (byte + 4) % 256;
    return ['', ' ', '#'][Math.floor(value / 91)] + String.fromCharCode(36 + (value % 91));
  }).join('');

const forPackage = process.argv.includes('--package');
const checkOnly = process.argv.includes('--check');
const only = forPackage
  ? 'core'
  : process.argv.find((argument) => argument.startsWith('--only='))?.slice('--only='.length);

for (const { name, entry, flags, transforms = [] } of MODULES) {
  if (only && only !== name) continue;
  const file = `build/${name}${forPackage ? '-package' : ''}.wasm`;
  if (forPackage) flags.push('--use', 'FOR_PACKAGE=1');
  if (checkOnly) flags.push('--noEmit');
  else for (const transform of transforms) flags.push('--transform', `./scripts/${transform}.js`);
  if (process.argv.includes('--names')) flags.push('--debug');

  const { error } = await asc.main([entry, '--config', 'asconfig.json', '--outFile', file, ...flags], {
    stderr: process.stderr,
  });
  if (error) {
    console.error(error.message);
    process.exit(1);
  }
  if (checkOnly) continue;
  writeFileSync(
    forPackage ? 'build/core-package.generated.ts' : `src/core/${name}-wasm.generated.ts`,
    `export const ${name.toUpperCase()}_WASM: string = ${JSON.stringify(asText(readFileSync(file)))};\n`,
  );
}
