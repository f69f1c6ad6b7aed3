import { createCanvas } from '@napi-rs/canvas';
import { describe } from 'vitest';
import { defineMapTests } from './map-cases';

describe.each(['never', 'always'])("with the compositor '%s'", (compositor) => {
  defineMapTests(createCanvas, () => ({ compositor }));
});
