// Finds the relative links in Markdown, and the anchors that GitHub gives a page's headings.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const withoutCodeBlocks = (text: string) => text.replace(/^( *)```.*?^\1```/gms, '');

function anchorsOf(text: string) {
  const anchors = new Set<string>();
  for (const [, heading] of withoutCodeBlocks(text).matchAll(/^#+ +(.*?)\s*$/gm)) {
    const words = heading!.replace(/\]\(.*?\)/g, '').toLowerCase();
    const slug = words.replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

/** Inline links and images, link definitions, and HTML attributes. */
export function relativeLinks(text: string) {
  const prose = withoutCodeBlocks(text).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\(([^)\s]+)|^\[[^\]]+\]: +(\S+)|\b(?:href|src)="([^"]+)"/gm)]
    .map((match) => (match[1] ?? match[2] ?? match[3])!)
    .filter((link) => !/^[a-z]+:/.test(link));
}

/** Those of `links` that lead nowhere from the page at `path`. */
export function brokenLinks(path: string, links: string[]) {
  return links.filter((link) => {
    const [file, anchor] = link.split('#').map(decodeURIComponent);
    const target = file ? join(dirname(path), file) : path;
    if (!existsSync(target)) return true;
    return Boolean(anchor) && target.endsWith('.md') && !anchorsOf(readFileSync(target, 'utf8')).has(anchor!);
  });
}
