// Shows a page's own files in a dialog. Each is fetched when it is chosen.

import { parse, type ParsedToken, type ParseOptions } from 'sugar-high/core';
import * as css from 'sugar-high/lang/css';
import * as html from 'sugar-high/lang/html';
import * as ts from 'sugar-high/lang/typescript';
import { find } from './dom.js';

const loaders = import.meta.glob<string>(['../index.html', '../*/**/*.{ts,css,html}', '!../site/**'], {
  query: '?raw',
  import: 'default',
});
// The highlighter's HTML module is typed more loosely than its own parser asks.
const LANGUAGES: Record<string, ParseOptions> = { css, html: html as ParseOptions, ts };
const PATHS = ['scenes/drawing-paths.ts', 'scenes/workbench.css'];
const FRAME_TIMES = ['scenes/frame-panel.ts', 'scenes/frame-graph.ts'];
const RULES = ['scenes/dice.ts', 'scenes/geometry.ts', 'scenes/random.ts'];
/** The files that a page uses from outside its folder. */
const BORROWED: Record<string, string[]> = {
  playground: ['index.html'],
  effects: [...PATHS, 'horde/art.ts', 'horde/look.ts'],
  game: RULES,
  horde: [...PATHS, ...FRAME_TIMES, ...RULES],
  swarm: [...PATHS, ...FRAME_TIMES, 'scenes/swarm.ts', 'scenes/swarm-motion.ts', 'scenes/random.ts'],
  world: [...PATHS, 'scenes/random.ts'],
};

const dialog = find('#source', HTMLDialogElement);
const chooser = find('select', HTMLSelectElement, dialog);
const listing = find('pre', HTMLElement, dialog);
chooser.addEventListener('change', showChosenFile);

/** Opens the dialog on the files of `demo/FOLDER`, starting with its main.ts. */
export async function showSource(folder: string): Promise<void> {
  if (chooser.length === 0) {
    const paths = Object.keys(loaders).map((key) => key.slice('../'.length));
    const own = paths.filter((path) => path.startsWith(`${folder}/`));
    chooser.append(...[...own, ...(BORROWED[folder] ?? [])].map((path) => new Option(path)));
    chooser.value = `${folder}/main.ts`;
  }
  dialog.showModal();
  await showChosenFile();
}

async function showChosenFile(): Promise<void> {
  const path = chooser.value;
  const content = await loaders[`../${path}`]().then(
    (text) => highlight(text, path),
    () => [`${path} did not load. Reload the page to try again.`],
  );
  // Another file may have been chosen while this one was on its way.
  if (chooser.value !== path) return;
  listing.replaceChildren(...content);
  listing.scrollTo(0, 0);
}

function highlight(text: string, path: string): HTMLElement[] {
  const { lines } = parse(text.trimEnd(), LANGUAGES[path.split('.').at(-1)!]);
  return lines.map(({ tokens }) => {
    const line = document.createElement('code');
    line.append(...tokens.map(createToken), '\n');
    return line;
  });
}

function createToken({ type, value }: ParsedToken): HTMLElement {
  const span = document.createElement('span');
  span.className = type;
  span.textContent = value;
  return span;
}
