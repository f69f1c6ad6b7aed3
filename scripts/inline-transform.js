// Inlines small functions, such as the helpers for vectors, before the optimiser runs. Optimising for speed alone would
// also copy larger ones into cold code, which adds a tenth to the core and gains nothing.
import { Transform } from 'assemblyscript/transform';

/** In expressions. */
const LARGEST_INLINED = 26;

export default class InlineSmallFunctions extends Transform {
  afterCompile(module) {
    module.runPasses(['remove-unused-names', 'remove-unused-brs', 'simplify-locals', 'vacuum']);
    this.binaryen.setAlwaysInlineMaxSize(LARGEST_INLINED);
    this.binaryen.setOneCallerInlineMaxSize(LARGEST_INLINED);
    module.runPasses(['inlining-optimizing']);
  }
}
