// The pixel cases that every canvas passes, on WebGL.
import { defineDrawingTests } from '../nodes/drawing-cases';
import { definePixelTests } from '../support/pixel-cases';
import { createCanvas, onWebgl } from './webgl-canvas';

definePixelTests(createCanvas, onWebgl);
defineDrawingTests(createCanvas, onWebgl);
