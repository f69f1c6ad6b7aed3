import { createCanvas } from '@napi-rs/canvas';
import { describe } from 'vitest';
import { defineFarTests } from './far-cases';
import { defineMapTests } from './map-cases';

describe.each(['never', 'always'])("with the compositor '%s'", (compositor) => {
  defineMapTests(createCanvas, () => ({ compositor }));
  defineFarTests(createCanvas, () => ({ compositor }));
});
