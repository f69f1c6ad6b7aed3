import { createCanvas } from '@napi-rs/canvas';
import { describe } from 'vitest';
import { defineMeshTests } from './cases';

describe.each(['never', 'always'])("with the compositor '%s'", (compositor) => {
  defineMeshTests(createCanvas, () => ({ compositor }));
});
