import { createCanvas } from '@napi-rs/canvas';
import { describe } from 'vitest';
import { defineCombinationTests } from './cases';

describe('on canvas 2D', () => defineCombinationTests(createCanvas, () => ({ compositor: 'never' })));
describe('on the compositor', () => defineCombinationTests(createCanvas, () => ({ compositor: 'always' })));
