// The game's page: a canvas that fits the window, and a line of text for those who cannot see it.

import { Loader, Stage } from 'zelkova2d';
import { find } from '../site/dom.js';
import { offerInspector, onTurningAway } from '../site/toolbar.js';
import { loadArt, type Art } from './art.js';
import { createGame, DESIGN_SIZE } from './game.js';

const SCREEN_NAMES = { title: 'Ready', playing: 'Playing', paused: 'Paused', over: 'Game over' };

const canvas = find('canvas', HTMLCanvasElement);
const statusLine = find('#status', HTMLElement);
const scoreLine = find('#score', HTMLElement);
const stage = new Stage({ canvas, width: DESIGN_SIZE, height: DESIGN_SIZE, resolutionPolicy: 'expand' });
// These would otherwise scroll the page.
stage.input.captureKeys(['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space']);

const game = createGame(stage, await loadWithProgress(), Date.now());
onTurningAway(() => game.pause());
stage.root.schedule(describeGame);
stage.start();
offerInspector(stage);

async function loadWithProgress(): Promise<Art> {
  const bar = find('progress', HTMLProgressElement);
  const loader = new Loader({ onProgress: (progress) => (bar.value = progress) });
  try {
    return await loadArt(loader);
  } catch (error) {
    statusLine.textContent = 'The art did not load. Reload to try again';
    throw error;
  } finally {
    bar.remove();
  }
}

function describeGame(): void {
  // Writing the same words again would make a screen reader repeat them.
  const status = SCREEN_NAMES[game.screen];
  if (statusLine.textContent !== status) statusLine.textContent = status;
  if (scoreLine.textContent !== String(game.score)) scoreLine.textContent = String(game.score);
}
