// A bundler plugin that leaves the core's validator, which only tests call, out of the package.
// Everything else is the code that the tests ran.
import { readFileSync } from 'node:fs';
import binaryen from 'assemblyscript/binaryen';

const FEATURES = [
  'MutableGlobals',
  'NontrappingFPToInt',
  'SignExt',
  'BulkMemory',
  'BulkMemoryOpt',
  'SIMD128',
];

export const stripValidator = {
  name: 'strip-validator',
  load(id) {
    if (!/core[\\/]wasm\.generated\.ts$/.test(id)) return null;
    const module = binaryen.readBinary(readFileSync('build/core.wasm'));
    module.setFeatures(
      binaryen.Features.MVP | FEATURES.reduce((all, name) => all | binaryen.Features[name], 0),
    );
    for (const name of ['validateNode', 'validateDetachedTrees']) module.removeExport(name);
    module.runPasses(['remove-unused-module-elements']);
    return `export const CORE_WASM = '${Buffer.from(module.emitBinary()).toString('hex')}';`;
  },
};
