import { createCanvas } from '@napi-rs/canvas';
import { randomViewCases } from '../camera/random-view-cases.js';
import { partialRedrawCases } from '../support/partial-redraw-cases.js';

partialRedrawCases(createCanvas);
randomViewCases(createCanvas);
