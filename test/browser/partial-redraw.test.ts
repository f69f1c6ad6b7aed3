import { randomViewCases } from '../camera/random-view-cases.js';
import { partialRedrawCases } from '../support/partial-redraw-cases.js';

const createCanvas = (width, height) => Object.assign(document.createElement('canvas'), { width, height });

partialRedrawCases(createCanvas);
randomViewCases(createCanvas);
