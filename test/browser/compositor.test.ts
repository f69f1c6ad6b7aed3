import { compositorCases } from '../support/compositor-cases';
import { compositorLikeness } from '../support/compositor-likeness';

function createCanvas(width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // This keeps it in software, where WebKit would use a GPU.
  canvas.getContext('2d', { willReadFrequently: true });
  return canvas;
}

compositorCases(createCanvas);
compositorLikeness(createCanvas);
