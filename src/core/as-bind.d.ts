// The part of as-bind's runtime that we use. The declarations it ships do not match it.
declare module 'as-bind/dist/as-bind.esm.js' {
  export interface Converter {
    ascToJs(instance: unknown, address: number): unknown;
    jsToAsc(instance: unknown, value: string): number;
  }

  export const converters: Map<string | RegExp, Converter>;

  export function instantiateSync(
    binary: Uint8Array,
    imports: WebAssembly.Imports,
  ): {
    /** Wrapped to convert their arguments and results. */
    exports: Record<string, unknown>;
    typeDescriptor: { exportedFunctions: Record<string, unknown> };
    loadedModule: { instance: WebAssembly.Instance };
  };
}
