import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const ASSEMBLY = new URL('../../assembly/', import.meta.url);
/** A variable that is given to `any_true`, and is named again before the end of the function or class. */
const USED_AFTER = /any_true\((\w+)\)(?=(?:(?!\n\}).)*\b\1\b)/gs;

test('no variable is used after any_true, which overwrites it in Safari before 17.2 on ARM', () => {
  const sources = readdirSync(ASSEMBLY, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => readFileSync(new URL(name, ASSEMBLY), 'utf8'));
  const faulty = 'if (v128.any_true(push)) {\n    add(push);\n  }\n}';
  expect(sources.length).toBeGreaterThan(20);
  expect([...sources, faulty].flatMap((source) => source.match(USED_AFTER) ?? [])).toEqual([
    'any_true(push)',
  ]);
});
