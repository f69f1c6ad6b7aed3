// Generates the reference as `npm run docs` does, which fails on a {@link} that leads nowhere.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT } from './code-blocks.js';

const folder = mkdtempSync(join(tmpdir(), 'zelkova2d-reference-'));
const pages = new Map<string, string>();

beforeAll(() => {
  const typedoc = join(ROOT, 'node_modules/typedoc/bin/typedoc');
  execFileSync(process.execPath, [typedoc, '--out', folder], { cwd: ROOT, stdio: 'inherit' });
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.html')) pages.set(join(folder, name), readFileSync(join(folder, name), 'utf8'));
  }
});

afterAll(() => rmSync(folder, { recursive: true }));

test('Node shows the members of its unexported bases, and the inspector has a page', () => {
  const node = pages.get(join(folder, 'classes/zelkova2d.Node.html'));
  for (const member of ['setposition', 'opacity', 'runaction', 'addchild'])
    expect(node).toContain(`id="${member}"`);
  expect([...pages.keys()].filter((path) => path.endsWith('.attachInspector.html'))).toHaveLength(1);
});

test('no page shows an internal member', () => {
  expect([...pages].filter(([, html]) => />\$\w/.test(html)).map(([path]) => path)).toEqual([]);
});

test('every link within the reference resolves', () => {
  const links = new Set<string>();
  for (const [path, html] of pages) {
    for (const [, file, anchor] of html.matchAll(/<a [^>]*?href="([^":#]*)(#[^"]+)?"/g))
      links.add((file ? join(dirname(path), file) : path) + (anchor ?? ''));
  }
  const broken = [...links].filter((link) => {
    const [path, anchor] = link.split('#');
    return anchor ? !pages.get(path!)?.includes(`id="${anchor}"`) : !existsSync(path!);
  });
  expect(links.size).toBeGreaterThan(pages.size);
  expect(broken).toEqual([]);
});
