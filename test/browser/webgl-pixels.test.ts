// Everything that runs on WebGL is in this one file, so that it shares contexts.
import { describe } from 'vitest';
import { defineDrawingTests } from '../nodes/drawing-cases';
import { definePixelTests } from '../support/pixel-cases';
import { defineWebglTests } from './webgl-cases';
import { createCanvas, onWebgl } from './webgl-canvas';
import { defineSceneTests } from './webgl-scenes';

definePixelTests(createCanvas, onWebgl);
defineDrawingTests(createCanvas, onWebgl);
describe('WebGL', defineWebglTests);
describe('beside canvas 2D', defineSceneTests);
