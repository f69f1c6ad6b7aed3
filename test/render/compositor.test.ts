import { createCanvas } from '@napi-rs/canvas';
import { compositorCases } from '../support/compositor-cases';

compositorCases(createCanvas);
