/** A DOM class's instances, or `unknown` in a project without the DOM library, so that our types compile there too. */
export type Dom<Name extends string> =
  typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : unknown;
