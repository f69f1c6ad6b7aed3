import { partialRedrawCases } from '../support/partial-redraw-cases.js';

partialRedrawCases((width, height) => Object.assign(document.createElement('canvas'), { width, height }));
