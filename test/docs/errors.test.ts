import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './code-blocks.js';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

test('the manual gives a cause and a remedy for every error code, and for no other', () => {
  const union = read('src/errors.ts').match(/type ErrorCode =([^;]+);/)![1]!;
  const codes = [...union.matchAll(/'(\w+)'/g)].map((match) => match[1]);
  const rows = read('docs/errors.md').matchAll(/^\| `([A-Z_]+)` +\| [^|\s][^|]*\| [^|\s][^|]*\|\s*$/gm);

  expect(codes).toContain('HAS_PARENT');
  expect([...rows].map((row) => row[1])).toEqual(codes.toSorted());
});
