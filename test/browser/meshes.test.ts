import { describe } from 'vitest';
import { defineMeshTests } from '../meshes/cases';
import { createCanvas, onWebgl } from './webgl-canvas';

describe('on canvas 2D', () => defineMeshTests(createCanvas, () => ({ compositor: 'never' })));
describe('on WebGL', () => defineMeshTests(createCanvas, onWebgl));
