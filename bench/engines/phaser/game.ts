import Phaser from 'phaser';
import { FRAME_SECONDS, VIEW } from '../../page/plugin.js';

export const TEXTURE_KEY = 'sprite';

export interface SteppedGame {
  canvas: HTMLCanvasElement;
  scene: Phaser.Scene;
  /** Runs one pass of the game's own loop. */
  render(): void;
}

/** Boots a game on the canvas renderer, with no input or sound, and stops its loop. */
export async function startGame(image: ImageBitmap): Promise<SteppedGame> {
  const scene = new Phaser.Scene('bench');
  const game = await new Promise<Phaser.Game>(
    (postBoot) =>
      new Phaser.Game({
        ...VIEW,
        type: Phaser.CANVAS,
        transparent: true,
        banner: false,
        audio: { noAudio: true },
        input: { keyboard: false, mouse: false, touch: false, gamepad: false },
        scene,
        callbacks: { postBoot },
      }),
  );
  game.loop.stop();
  // Phaser passes the source straight to drawImage, so a bitmap serves as well as the element it asks for.
  game.textures.addImage(TEXTURE_KEY, image as unknown as HTMLImageElement);

  const stepMs = FRAME_SECONDS * 1000;
  let now = 0;
  return { canvas: game.canvas, scene, render: () => game.step((now += stepMs), stepMs) };
}
