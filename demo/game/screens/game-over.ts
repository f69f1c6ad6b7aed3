import { easeSineOut, tween, type Scene } from 'zelkova2d';
import type { Art } from '../art.js';
import { GOLD, LIME } from '../palette.js';
import { button, menu, onKeys, text } from '../ui/widgets.js';
import { backdrop } from './backdrop.js';

export interface GameOverOptions {
  score: number;
  best: number;
  onRetry(): void;
}

export function gameOverScreen(art: Art, { score, best, onRetry }: GameOverOptions): Scene {
  const tally = text('0', 220, GOLD);
  tally.runAction(tween(1.2, 0, score, (value) => tally.setString(value.toFixed(0))).easing(easeSineOut));

  const scene = backdrop(art, 'over');
  scene.addChild(
    menu(110, [
      [250, text('The grove is overrun', 92)],
      [60, tally],
      [-100, text(verdict(score, best), 46, LIME)],
      [-270, button('Play again', 'gold', onRetry)],
    ]),
  );
  onKeys(scene, ['Enter', 'Space'], onRetry);
  return scene;
}

function verdict(score: number, best: number): string {
  if (score === 0) return 'A wren throws seeds only while it flies.';
  return score === best ? 'Your best yet!' : `Your best is ${best}.`;
}
