// The forest's pictures: the game's plants made small, and patches of flat colour for the ground.

import { loadAtlas, SpriteFrame, Texture, type Point } from 'zelkova2d';
import type { Kind } from './terrain.js';

const ATLAS = new URL('../art/grove.json', import.meta.url);
const IMAGE = new URL('../art/grove.png', import.meta.url);
/** Image pixels per stage unit. Shrinking the art once looks better, and draws faster, than in every frame. */
const DENSITY = devicePixelRatio > 1 ? 2 : 1.25;
/** The anchor is what ySort compares, so it goes where a plant meets the ground. */
const FOOT = { x: 0.5, y: 0.1 };

export const COLORS = {
  ground: '#3f7a48',
  moss: '#47834c',
  shore: '#d9c48c',
  water: '#3c8f9b',
  path: '#c9a66b',
};

export type Art = Record<Kind, SpriteFrame>;

export async function loadArt(): Promise<Art> {
  const atlas = await loadAtlas(ATLAS, { image: IMAGE });

  function plant(name: string, scale: number): SpriteFrame {
    const { texture, rect } = atlas.getFrame(name);
    const image = texture.source as CanvasImageSource;
    return paintFrame(rect.width * scale, rect.height * scale, FOOT, (context, width, height) => {
      context.imageSmoothingQuality = 'high';
      context.drawImage(image, rect.x, rect.y, rect.width, rect.height, 0, 0, width, height);
    });
  }

  return {
    'tree-green': plant('tree-green', 0.22),
    'tree-gold': plant('tree-gold', 0.22),
    'tree-rust': plant('tree-rust', 0.22),
    bush: plant('bush', 0.24),
    flowers: plant('flowers', 0.3),
    grass: plant('grass', 0.28),
    mushrooms: plant('mushrooms', 0.22),
    stone: plant('stone', 0.24),
    wren: plant('wren', 0.26),
    moss: patch(COLORS.moss, 76, 44),
    shore: patch(COLORS.shore, 132, 120),
    water: patch(COLORS.water, 100, 92),
    ripple: patch('#8fd0cf', 20, 3),
    path: patch(COLORS.path, 58, 50),
  };
}

function patch(color: string, unitsWide: number, unitsHigh: number): SpriteFrame {
  return paintFrame(unitsWide, unitsHigh, null, (context, width, height) => {
    context.fillStyle = color;
    context.ellipse(width / 2, height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
    context.fill();
  });
}

function paintFrame(
  width: number,
  height: number,
  pivot: Point | null,
  paint: (context: OffscreenCanvasRenderingContext2D, width: number, height: number) => void,
): SpriteFrame {
  const canvas = new OffscreenCanvas(Math.round(width * DENSITY), Math.round(height * DENSITY));
  paint(canvas.getContext('2d')!, canvas.width, canvas.height);
  return new SpriteFrame(Texture.from(canvas.transferToImageBitmap()), undefined, { scale: DENSITY, pivot });
}
