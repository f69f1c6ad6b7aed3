import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { describeDeclarations, makeReport, REPORT } from '../../scripts/api-report.js';

test('the public API is the one in the committed report', async () => {
  const committed = readFileSync(REPORT, 'utf8').replaceAll('\r\n', '\n');
  expect(await makeReport(), 'If the change is meant, run `npm run api`').toBe(committed);
});

test('the report follows shared chunks, and shows all that a user can depend on and no more', () => {
  const folder = mkdtempSync(join(tmpdir(), 'zelkova2d-report-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(
    join(folder, 'chunk.d.ts'),
    `declare class Base { inherited(): void; }
     /** A comment. */
     declare class Thing extends Base { #private; private secret; private constructor(); shown: number; }
     export { Thing as t };`,
  );
  writeFileSync(join(folder, 'main.d.ts'), `import { t as Thing } from './chunk.js'; export { type Thing };`);

  expect(describeDeclarations({ main: join(folder, 'main.d.ts') }).replace(/\s+/g, ' ')).toBe(
    '## main ```ts // Exported as a type only. class Thing extends Base { private constructor(); shown: number; } ``` ' +
      '## Used above, but not exported ```ts class Base { inherited(): void; } ```',
  );
});
