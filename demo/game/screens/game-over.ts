import { easeSineOut, tween, type Scene } from 'zelkova2d';
import type { Art } from '../art.js';
import { GOLD, LIME } from '../palette.js';
import { button, menu, onPress, text } from '../ui/widgets.js';
import { backdrop } from './backdrop.js';

export interface GameOverOptions {
  score: number;
  /** The best of the earlier rounds, those that were quit included. */
  bestBefore: number;
  onRetry(): void;
  onQuit(): void;
}

export function gameOverScreen(art: Art, { score, bestBefore, onRetry, onQuit }: GameOverOptions): Scene {
  const tally = text('0', 220, GOLD);
  tally.runAction(tween(1.2, 0, score, (value) => tally.setString(value.toFixed(0))).easing(easeSineOut));

  const scene = backdrop(art, 'over');
  scene.addChild(
    menu(110, [
      [330, text('The grove is overrun', 92)],
      [150, tally],
      [0, text(verdict(score, bestBefore), 46, LIME)],
      [-160, button('Play again', 'gold', onRetry)],
      [-325, button('Quit', 'dark', onQuit)],
    ]),
  );
  onPress(scene, ['Enter', 'Space', 'A'], onRetry);
  onPress(scene, ['KeyQ', 'Escape', 'B'], onQuit);
  return scene;
}

function verdict(score: number, bestBefore: number): string {
  if (score === 0) return 'A wren throws seeds only while it flies.';
  return score > bestBefore ? 'Your best of this visit!' : `Your best of this visit is ${bestBefore}.`;
}
