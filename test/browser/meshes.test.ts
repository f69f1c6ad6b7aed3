import { describe } from 'vitest';
import { defineMeshTests } from '../meshes/cases';
import { defineSpineTests } from '../spine/cases';
import { createCanvas, onWebgl } from './webgl-canvas';

describe.each([
  ['canvas 2D', () => ({})],
  ['WebGL', onWebgl],
])('on %s', (_, optionsOf) => {
  defineMeshTests(createCanvas, optionsOf);
  defineSpineTests(createCanvas, optionsOf);
});
