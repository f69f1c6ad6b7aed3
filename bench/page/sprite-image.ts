import { SPRITE_SIZE } from './plugin.js';

/** Draws a ball with an off-centre spot, so that a flip, a turn or a wrong order changes the picture. */
export function createSpriteImage(): ImageBitmap {
  const canvas = new OffscreenCanvas(SPRITE_SIZE, SPRITE_SIZE);
  const context = canvas.getContext('2d')!;
  context.scale(SPRITE_SIZE, SPRITE_SIZE);

  function fillDisc(x: number, y: number, radius: number, color: string): void {
    context.fillStyle = color;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }

  fillDisc(0.5, 0.5, 0.47, '#17402b');
  fillDisc(0.5, 0.5, 0.39, '#4fae6d');
  fillDisc(0.36, 0.32, 0.13, '#fff6d6');
  return canvas.transferToImageBitmap();
}
