import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './code-blocks.js';
import { brokenLinks, relativeLinks } from './links.js';

const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

test.each(pages)('the links and anchors in %s resolve', (page) => {
  const path = join(ROOT, page);
  expect(brokenLinks(path, relativeLinks(readFileSync(path, 'utf8')))).toEqual([]);
});

test('a missing page, image or heading is noticed, and code and other sites are left alone', () => {
  const links = relativeLinks(
    '[a](errors.md#limits) [b](#the-stage) [c](https://example.com) `[d](code.md)` ' +
      '[`e`](nowhere.md) ![f](images/none.png) [g](errors.md#nothing) [h](#nothing) <img src="none.svg">',
  );
  expect(links).toHaveLength(7);
  expect(brokenLinks(join(ROOT, 'docs/basics.md'), links)).toEqual(links.slice(2));
});
