// Leaves out of the package the parts of as-bind that the core never reaches, but that no bundler can drop: over 2 kB
// gzipped. as-bind still instantiates the core, checks it, reads its bindings and wraps the exports that take a string.
// It is published only minified, so the cuts are by text. Its version is pinned, and a cut that misses fails the build.

/** Each replaces what lies from the start of `from` up to `before`. */
const CUTS = [
  { what: 'the type table, which is for arrays', from: 'getTypeId(t){', before: '_validate(){', put: '' },
  {
    what: 'the wrapping of imports, none of which takes a string',
    from: 'for(const[r,e]of Object.entries(this.typeDescriptor.importedFunctions))',
    before: '}_instantiateBindUnboundExports(){',
    put: '',
  },
  {
    what: 'asynchronous instantiation',
    from: 'async _instantiate(t,r){',
    before: '_instantiateSync(t,r){',
    put: '',
  },
  {
    what: "AssemblyScript's loader, whose helpers are for arrays and classes",
    from: 'function(t,r){return p.instantiateSync(t,r)}',
    before: '(this.module,this.importObject)',
    put: 'function(module,imports){const instance=new WebAssembly.Instance(module,imports);return{module,instance,exports:instance.exports}}',
  },
  {
    what: 'the converters for arrays, and the one for strings that src/core/instance.ts replaces',
    from: ',["~lib/string/String",{',
    before: ']),A=new Set',
    put: '',
  },
  {
    what: "the loader's tables, whose making counts as a side effect",
    from: 'const r="undefined"!=typeof BigUint64Array',
    before: 'function d(t,r,e){return r}',
    put: '',
  },
];

export const leanAsBind = {
  name: 'lean-as-bind',
  transform(code, id) {
    if (!id.endsWith('as-bind.esm.js')) return null;
    for (const { what, from, before, put } of CUTS) {
      const start = code.indexOf(from);
      const end = code.indexOf(before, start);
      if (start < 0 || end < 0) throw new Error(`as-bind has changed: cannot find ${what}.`);
      code = code.slice(0, start) + put + code.slice(end);
    }
    return code;
  },
};
