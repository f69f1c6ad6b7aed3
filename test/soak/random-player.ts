// Presses keys and touches the screen at random, one frame at a time.

import { seededRandom } from '../support/random';

const ARROWS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];

/** Takes what `startGame` returns. `playFrame` sends one frame's input and steps; `letGo` lifts every finger. */
export function randomPlayer({ stage, game, key, press }, seed) {
  const random = seededRandom(seed);
  let isTouching = false;

  function touch() {
    const type = isTouching ? random.pick(['move', 'move', 'move', 'up', 'cancel']) : 'down';
    isTouching = type === 'down' || type === 'move';
    stage.input.sendPointer({
      type,
      pointerType: 'touch',
      x: random.between(0, stage.width),
      y: random.between(0, stage.height),
    });
  }

  /** Aims at the middle, where the menus' buttons are. */
  function tapMenu() {
    const point = {
      x: stage.width / 2 + random.between(-200, 200),
      y: stage.height / 2 + random.between(-300, 100),
    };
    for (const type of ['down', 'up']) stage.input.sendPointer({ type, pointerId: 2, ...point });
  }

  function playFrame() {
    if (random.chance(0.1)) key(random.pick(['down', 'up']), random.pick(ARROWS));
    if (random.chance(0.05)) touch();
    if (random.chance(0.02)) tapMenu();
    if (random.chance(0.02)) press('Enter');
    if (random.chance(0.002)) press('KeyP');
    if (random.chance(0.001)) game.pause();
    stage.step(random.chance(0.01) ? 0.1 : random.between(1 / 120, 1 / 20));
  }

  function letGo() {
    for (const code of ARROWS) key('up', code);
    stage.input.sendPointer({ type: 'cancel', pointerType: 'touch', x: 0, y: 0 });
    isTouching = false;
  }

  return { playFrame, letGo };
}
