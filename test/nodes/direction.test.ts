import { expect, test } from 'vitest';
import { countercurrentsOf } from '../../src/text/direction';

test.each([
  ['שלום, 123 hello world!', true, ['123', 'hello world']],
  ['שלום level 3 boss.', true, ['level 3 boss']],
  ['שלום 1,200.5 50% 3D', true, ['1,200.5', '50%', '3D']],
  ['go 1 שלום 2 עולם, 3 now 4', false, ['שלום 2 עולם, 3']],
])('in %s, what runs against the paragraph is as Unicode has it', (line, isRightToLeft, parts) => {
  expect(countercurrentsOf(line, isRightToLeft).map(({ start, end }) => line.slice(start, end))).toEqual(
    parts,
  );
});
