import { describe } from 'vitest';
import { definePixelTests } from '../support/pixel-cases';

describe('on a canvas element', () => {
  definePixelTests((width, height) => Object.assign(document.createElement('canvas'), { width, height }));
});

describe('on an OffscreenCanvas', () => {
  definePixelTests((width, height) => new OffscreenCanvas(width, height));
});
