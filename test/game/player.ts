// Runs the demo game on a stage with no page, and plays it through injected input.

import { expect, onTestFinished } from 'vitest';
import { Loader, Stage } from 'zelkova2d';
import { loadArt } from '../../demo/game/art';
import { createGame } from '../../demo/game/game';

const art = await loadArt(new Loader());

export function startGame({ seed = 1, dt = 1 / 30, stage = new Stage({ width: 1600, height: 960 }) } = {}) {
  onTestFinished(() => stage.dispose());
  const game = createGame(stage, art, seed);

  function wait(seconds, afterStep = () => {}) {
    for (let step = 0; step < Math.round(seconds / dt); step++) {
      stage.step(dt);
      afterStep();
    }
  }

  /** Steps until the screen shows, and returns the seconds that took. */
  function waitFor(screen, limit = 60) {
    const start = stage.time;
    while (game.screen !== screen && stage.time - start < limit) stage.step(dt);
    expect(game.screen).toBe(screen);
    return stage.time - start;
  }

  const key = (type, code) => stage.input.sendKey({ type, code });

  const thumb = (type, x) => stage.input.sendPointer({ type, pointerType: 'touch', x, y: 300 });

  function press(code) {
    key('down', code);
    key('up', code);
  }

  function find(name) {
    const node = stage.getDrawOrder().find((each) => each.name === name);
    expect(node, name).toBeDefined();
    return node!;
  }

  function click(name) {
    const point = find(name).convertToWorldSpaceAR({ x: 0, y: 0 });
    stage.input.sendPointer({ type: 'down', ...point });
    stage.input.sendPointer({ type: 'up', ...point });
  }

  /** Flies one lap of a square, which takes four seconds. */
  function flyLap(afterStep?) {
    for (const code of ['ArrowRight', 'ArrowUp', 'ArrowLeft', 'ArrowDown']) {
      key('down', code);
      wait(1, afterStep);
      key('up', code);
    }
  }

  /** Starts a round from the title or the game-over screen, and waits out the transition. */
  function play() {
    wait(1);
    press('Enter');
    wait(1);
    expect(game.screen).toBe('playing');
  }

  return { stage, game, wait, waitFor, key, thumb, press, find, click, flyLap, play };
}
