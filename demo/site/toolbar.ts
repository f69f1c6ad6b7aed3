// The header's two buttons. What they open is downloaded only when they are first pressed.

import type { Stage } from 'zelkova2d';
import type { attachInspector, Inspector } from 'zelkova2d/inspector';
import { find } from './dom.js';

const sourceButton = find('#show-source', HTMLButtonElement);
const inspectorButton = find('#show-inspector', HTMLButtonElement);
let stage: Stage;
let attach: typeof attachInspector | undefined;
let inspector: Inspector | undefined;

sourceButton.addEventListener('click', async () => {
  const { showSource } = await import('./source-viewer.js');
  // A dialog that closes gives the focus back to whatever had it before.
  focusGameOr(sourceButton);
  await showSource(sourceButton.dataset.folder!);
});

inspectorButton.addEventListener('click', async () => {
  attach ??= (await import('zelkova2d/inspector')).attachInspector;
  if (inspector) return putInspectorAway();
  showInspector(true);
  find('main canvas', HTMLElement).scrollIntoView({ block: 'nearest' });
});

// A stage hears the whole page's keyboard, but keys pressed in these are not meant for it.
find('#source', HTMLElement).addEventListener('keydown', (event) => event.stopPropagation());
find('.masthead', HTMLElement).addEventListener('keydown', (event) => {
  if (event.key === 'Enter' || event.key === ' ') event.stopPropagation();
});

/** Says which stage the Inspector button opens. Call it again if the page makes a new one. */
export function offerInspector(current: Stage): void {
  stage = current;
  inspectorButton.disabled = false;
  if (inspector) showInspector(true);
}

/** Calls back whenever the visitor turns away from a game: to another window, tab or page, or to its source. */
export function onTurningAway(pause: () => void): void {
  addEventListener('blur', pause);
  document.addEventListener('visibilitychange', pause);
  sourceButton.addEventListener('click', pause);
}

function putInspectorAway(): void {
  showInspector(false);
  focusGameOr(inspectorButton);
}

/** A canvas that is played by keyboard has `role="application"`. Left on the button, Enter would press it again. */
function focusGameOr(button: HTMLElement): void {
  (document.querySelector<HTMLElement>('canvas[role=application]') ?? button).focus({ preventScroll: true });
}

function showInspector(shown: boolean): void {
  inspector?.dispose();
  inspector = shown ? attach?.(stage, { onClose: putInspectorAway }) : undefined;
  inspectorButton.ariaExpanded = String(shown);
}
