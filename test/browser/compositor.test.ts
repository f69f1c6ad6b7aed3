import { compositorCases } from '../support/compositor-cases';

compositorCases((width, height) => {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // This keeps it in software, where WebKit would use a GPU.
  canvas.getContext('2d', { willReadFrequently: true });
  return canvas;
});
