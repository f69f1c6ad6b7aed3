import { createCanvas } from '@napi-rs/canvas';
import { describe } from 'vitest';
import { defineBehaviourTests } from './behaviour-cases';
import { defineLikenessTests } from './likeness-cases';
import { CANVAS_PATHS } from './support';

defineLikenessTests(createCanvas, CANVAS_PATHS);
describe.each(Object.entries(CANVAS_PATHS))('on the %s', (_, path) =>
  defineBehaviourTests(createCanvas, path),
);
