import { createCanvas } from '@napi-rs/canvas';
import { defineDrawingTests } from './drawing-cases';

defineDrawingTests(createCanvas);
