// What the tests of WebGL set up and draw.
import { onTestFinished, vi } from 'vitest';
import * as z from 'zelkova2d';
import { webgl } from 'zelkova2d/webgl';
import { easelOn, point } from '../nodes/easel';
import { createCanvas, createGlCanvas, onWebgl } from './webgl-canvas';

export const MEGABYTE = 1 << 20;

export function setUp(options = {}, backEnd = onWebgl()) {
  const easel = easelOn(createCanvas, { ...backEnd, ...options });
  onTestFinished(() => easel.stage.dispose());
  return { ...easel, renderer: backEnd.renderer, gl: backEnd.canvas.getContext('webgl2') };
}

/** A context of its own, whose GPU claims a lower limit. */
export function limitedTo(name, limit) {
  const canvas = createGlCanvas();
  const gl = canvas.getContext('webgl2');
  const ask = gl.getParameter.bind(gl);
  gl.getParameter = (key) => (key === gl[name] ? limit : ask(key));
  onTestFinished(() => gl.getExtension('WEBGL_lose_context')?.loseContext());
  return { canvas, renderer: webgl({ software: true }) };
}

/** Its pixels are hard, so it is drawn from the texture itself however small. */
export function filled(color, width, height) {
  const context = createCanvas(width, height).getContext('2d');
  context.fillStyle = color;
  context.fillRect(0, 0, width, height);
  return z.Texture.from(context.canvas, { smoothing: false });
}

/** Too tall to share a page, so that it takes a texture unit. */
export const unshared = (color) => filled(color, 2, 300);

export function dot(texture, side = 2) {
  const sprite = new z.Sprite(texture);
  sprite.setContentSize(side, side);
  return sprite;
}

/** Counts the context's own textures, whatever the renderer's stats say. */
export function watchTextures(gl) {
  const [made, deleted] = ['createTexture', 'deleteTexture'].map((name) => vi.spyOn(gl, name));
  onTestFinished(() => void vi.restoreAllMocks());
  return () => made.mock.calls.length - deleted.mock.calls.length;
}

export function fillWithEverything(easel) {
  const { add, stripes } = easel;
  const texture = stripes(['red', 'lime', 'blue'], 9);
  add(new z.Sprite(texture), 20, 20);
  add(new z.TilingSprite(texture, 30, 30), 80, 80);
  add(new z.Label('Kept'), 50, 80);
  add(new z.DrawNode().drawCircle(point(0, 0), 9, { fill: 'yellow' }), 80, 20);
  add(new z.NineSliceSprite(texture, { left: 3, right: 3, top: 3, bottom: 3 }), 20, 60).rotation = 20;
  const group = add(new z.ClippingNode(new z.Path().circle(point(0, 0), 8)), 50, 50);
  group.addChild(new z.Sprite(texture)).cached = true;
  return easel;
}
