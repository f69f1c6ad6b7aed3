// The scenes' images, painted here so that the benchmark needs no files.

import { SPRITE_SIZE } from './kit.js';

type Pen = OffscreenCanvasRenderingContext2D;

export function paint(width: number, height: number, painter: (pen: Pen) => void): ImageBitmap {
  const canvas = new OffscreenCanvas(width, height);
  painter(canvas.getContext('2d', { willReadFrequently: true })!);
  return canvas.transferToImageBitmap();
}

export function fillDisc(pen: Pen, x: number, y: number, radius: number, color: string): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** A ball with an off-centre spot, so that a flip, a turn or a wrong order changes the picture. */
export function paintBall(size: number = SPRITE_SIZE, color = '#4fae6d'): ImageBitmap {
  return paint(size, size, (pen) => {
    pen.scale(size, size);
    fillDisc(pen, 0.5, 0.5, 0.47, '#17402b');
    fillDisc(pen, 0.5, 0.5, 0.39, color);
    fillDisc(pen, 0.36, 0.32, 0.13, '#fff6d6');
  });
}

/** Painted as the page loads, before any stub. */
export const BALL = paintBall();
