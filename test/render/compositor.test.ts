import { createCanvas } from '@napi-rs/canvas';
import { compositorCases } from '../support/compositor-cases';
import { compositorLikeness } from '../support/compositor-likeness';

compositorCases(createCanvas);
compositorLikeness(createCanvas);
