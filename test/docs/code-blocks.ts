// Reads the fenced code out of the manual, so that tests check the very text a reader copies.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const TUTORIAL = 'docs/tutorial.md';

/** The README and the pages directly under docs/, as paths from the repository's root. */
export function manualPages() {
  const names = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
  return ['README.md', ...names.map((name) => `docs/${name}`)];
}

/** A page's blocks in one language, each with the number of the line that its code starts on. */
export function codeBlocks(page: string, language: string) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  return [...text.matchAll(/^( *)```(\w*)\r?\n(.*?)^\1```/gms)]
    .filter((match) => match[2] === language)
    .map((match) => ({ code: match[3]!, line: text.slice(0, match.index).split('\n').length + 1 }));
}

/** The reader's main.ts after each step of the tutorial. */
export function tutorialSteps() {
  const blocks = codeBlocks(TUTORIAL, 'ts').map((block) => block.code);
  return blocks.map((_, index) => blocks.slice(0, index + 1).join('\n'));
}
