// Wren's Grove: which screen leads to which. Nothing from here down touches the DOM, so the game
// also runs on a headless stage.

import { enableGamepads, fadeTransition, slideTransition, type Stage } from 'zelkova2d';
import type { Art } from './art.js';
import type { Context } from './context.js';
import { Dice } from '../scenes/dice.js';
import { FOREST } from './palette.js';
import { gameOverScreen } from './screens/game-over.js';
import { PlayScreen } from './screens/play.js';
import { titleScreen } from './screens/title.js';

/** The shorter side of the stage that the game is laid out for, in stage units. */
export const DESIGN_SIZE = 960;

export interface Game {
  readonly screen: 'title' | 'playing' | 'paused' | 'over';
  readonly score: number;
  /** Pauses a round in play. On any other screen it does nothing. */
  pause(): void;
}

/** Shows the title screen. The same seed, steps and input always give the same game. */
export function createGame(stage: Stage, art: Art, seed: number): Game {
  const context: Context = { art, dice: new Dice(seed) };
  let round: PlayScreen | undefined;
  let best = 0;

  function play(): void {
    round = new PlayScreen(context, { onLose: showScore, onQuit: quit });
    // A transition would ignore a finger put down during it, so the round fades itself in.
    stage.replaceScene(round);
  }

  function showScore(score: number): void {
    const screen = gameOverScreen(art, { score, bestBefore: best, onRetry: play, onQuit: quit });
    best = Math.max(best, score);
    stage.replaceScene(screen, fadeTransition(0.8, FOREST));
  }

  function quit(): void {
    best = Math.max(best, round?.score ?? 0);
    round = undefined;
    stage.replaceScene(titleScreen(art, play), slideTransition(0.5, 'right'));
  }

  enableGamepads(stage);
  stage.runScene(titleScreen(art, play));

  return {
    get screen() {
      if (round && stage.scene === round) return round.isMenuOpen ? 'paused' : 'playing';
      return stage.scene?.name === 'over' ? 'over' : 'title';
    },
    get score() {
      return round?.score ?? 0;
    },
    pause() {
      if (stage.scene === round) round?.openMenu();
    },
  };
}
