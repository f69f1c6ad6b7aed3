import { describe } from 'vitest';
import { defineCombinationTests } from '../combinations/cases';
import { createCanvas, onWebgl } from './webgl-canvas';

describe('on WebGL', () => defineCombinationTests(createCanvas, onWebgl));
