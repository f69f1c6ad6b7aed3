import { createCanvas } from '@napi-rs/canvas';
import { partialRedrawCases } from '../support/partial-redraw-cases.js';

partialRedrawCases(createCanvas);
