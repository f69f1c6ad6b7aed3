// The game's page: a canvas that fits the window, and a line of text for those who cannot see it.

import { Stage } from 'zelkova2d';
import { find } from '../site/dom.js';
import { loadArt } from './art.js';
import { createGame, DESIGN_SIZE } from './game.js';

const SCREEN_NAMES = { title: 'Ready', playing: 'Playing', paused: 'Paused', over: 'Game over' };

const canvas = find('canvas', HTMLCanvasElement);
const statusLine = find('#status', HTMLElement);
const scoreLine = find('#score', HTMLElement);
const stage = new Stage({ canvas });
fitShorterSide();
new ResizeObserver(fitShorterSide).observe(canvas);

const game = createGame(stage, await loadArt(), Date.now());
addEventListener('blur', () => game.pause());
stage.root.schedule(describeGame);
stage.start();

/** A wide canvas shows more of the grove to the sides, and a tall one more above and below. */
function fitShorterSide(): void {
  const policy = canvas.clientWidth > canvas.clientHeight ? 'fixedHeight' : 'fixedWidth';
  stage.setDesignResolutionSize(DESIGN_SIZE, DESIGN_SIZE, policy);
}

function describeGame(): void {
  // Writing the same words again would make a screen reader repeat them.
  const status = SCREEN_NAMES[game.screen];
  if (statusLine.textContent !== status) statusLine.textContent = status;
  if (scoreLine.textContent !== String(game.score)) scoreLine.textContent = String(game.score);
}
