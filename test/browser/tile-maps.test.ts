import { describe } from 'vitest';
import { defineFarTests } from '../tiles/far-cases';
import { defineMapTests } from '../tiles/map-cases';
import { createCanvas, onWebgl } from './webgl-canvas';

describe.each([
  ['canvas 2D', () => ({ compositor: 'never' })],
  ['the compositor', () => ({ compositor: 'always' })],
  ['WebGL', onWebgl],
])('on %s', (_, backEnd) => {
  defineMapTests(createCanvas, backEnd);
  defineFarTests(createCanvas, backEnd);
});
