// What the tests of filters draw, and on what.
import { onTestFinished } from 'vitest';
import * as z from 'zelkova2d';
import { premultiplied } from './reference';

export const WIDTH = 112;
export const HEIGHT = 96;
export const RED = { r: 255, g: 0, b: 0 };
export const SMOKE = { r: 20, g: 40, b: 160, a: 180 };

/** Ways to draw, by name. Each gives a stage's options. */
export const CANVAS_PATHS = {
  canvas: () => ({ compositor: 'never' }),
  compositor: () => ({ compositor: 'always' }),
};

const library = { ...z };
export const makeFilters = (filters) => filters.map(([name, argument]) => library[name](argument));

/** 40 by 32, with hard and soft edges, a ramp, a thin line, a hole and a part that is half clear. */
export function paintArt(createCanvas) {
  const context = createCanvas(40, 32).getContext('2d');
  const ramp = context.createLinearGradient(0, 0, 24, 0);
  ['#f20', '#2e4', '#13f', '#fff'].forEach((color, i) => ramp.addColorStop(i / 3, color));
  context.fillStyle = ramp;
  context.fillRect(0, 0, 24, 20);
  context.clearRect(8, 6, 9, 8);
  context.fillStyle = '#fc0';
  context.arc(30, 22, 8, 0, 7);
  context.fill();
  context.fillStyle = '#80f8';
  context.fillRect(2, 22, 14, 10);
  context.fillStyle = '#000';
  context.fillRect(26, 3, 14, 1);
  return context.canvas;
}

export function openStage(createCanvas, options) {
  const canvas = options.canvas ?? createCanvas(1, 1);
  const stage = new z.Stage({ width: WIDTH, height: HEIGHT, pixelRatio: 1, ...options, canvas });
  onTestFinished(() => stage.dispose());
  const image = () => {
    stage.render();
    return canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  };
  return {
    stage,
    canvas,
    image,
    picture: () => premultiplied(image()),
    /** In stage units, with y up, at a pixel ratio of 1. */
    at(x, y) {
      const first = ((canvas.height - 1 - y) * canvas.width + x) * 4;
      return [...image().data.subarray(first, first + 4)];
    },
    /** The art, with its bottom left at (36, 32). A sprite's result is shared, and a group has its own. */
    add(kind, texture = z.Texture.from(paintArt(createCanvas))) {
      const sprite = new z.Sprite(texture);
      sprite.setAnchorPoint(0, 0);
      const node = stage.root.addChild(kind === 'sprite' ? sprite : new z.Node());
      if (node !== sprite) node.addChild(sprite);
      node.setPosition(36, 32);
      return node;
    },
  };
}
