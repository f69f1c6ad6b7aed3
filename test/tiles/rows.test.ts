import { expect, test } from 'vitest';
import type { Quads, QuadWriter, RowTile } from '../../src/draw/content';
import { Picture } from '../../src/draw/picture';
import { Placement } from '../../src/draw/placement';
import { QUAD_PICTURE, QUAD_WORDS, QuadList } from '../../src/draw/quad-list';

const texture = {
  source: {},
  width: 64,
  height: 64,
  live: false,
  smoothing: null,
  $revision: 0,
  $failedRevision: -1,
};

function tileOf($width: number, $height: number, trim: Picture['trim'] = null): RowTile {
  const $picture = new Picture(texture, { x: 0, y: 0, width: $width, height: $height }, null, trim);
  return { $isPlain: true, $picture, $width, $height };
}

const tiles = [
  undefined,
  tileOf(16, 16),
  tileOf(16, 16),
  tileOf(16, 40),
  tileOf(24, 16),
  tileOf(16, 16, { x: 0.25, y: 0, width: 0.5, height: 1 }),
  { ...tileOf(16, 16), $isPlain: false },
];

function listOf(write: (out: QuadWriter) => void, place: Partial<Placement> = {}): QuadList {
  const at = Object.assign(new Placement(), { a: 1, b: 0, c: 0, d: -1, width: 192, height: 16 }, place);
  const content: Quads = { textures: [texture], boxy: true, seamless: true, write };
  return new QuadList().fill(content, at);
}

function rowOf(cells: Int32Array, first = 0, stride = 1) {
  const count = stride > 0 ? cells.length - first : first + 1;
  return { cells, first, stride, count, tiles, x: first * 16, y: 0, pitch: stride * 16 };
}

test.each([
  [{ tx: 0.49, ty: 20.49 }, 1],
  [{ a: 1.37, d: -0.61, tx: -3.3, ty: 40.2, color: 0x7f102030 }, 1],
  [{ a: 1.37, d: -0.61, tx: -3.3, ty: 40.2 }, -1],
  [{ a: -2.5, tx: 500.1 }, 1],
])('rows make the quads that their tiles make one by one, at %o with a stride of %i', (place, stride) => {
  const cells = Int32Array.of(1, 2, 0, 1, 3, 3, 4, 1, 5, 2, 0, 1);
  const start = stride > 0 ? 0 : cells.length - 1;
  const inRows = listOf((out) => {
    for (let i = start; i in cells;) i += stride * (cells[i] ? out.addRow(rowOf(cells, i, stride)) : 1);
  }, place);
  const singly = listOf((out) => {
    for (let i = start; i in cells; i += stride) {
      const tile = tiles[cells[i]];
      if (tile) out.add(tile.$picture, { x: i * 16, y: 0, width: tile.$width, height: tile.$height });
    }
  }, place);
  // Adding 0 turns -0 into 0.
  const quadsOf = ({ count, f32, i32 }: QuadList) =>
    Array.from({ length: count * QUAD_WORDS }, (_, word) =>
      word % QUAD_WORDS < QUAD_PICTURE ? f32[word] + 0 : i32[word],
    );
  expect(inRows.count).toBe(10);
  expect(quadsOf(inRows)).toEqual(quadsOf(singly));
});

test.each([6, 1 | (1 << 30), 1 | (1 << 31)])('a row stops before %i, which is not a plain tile', (cell) => {
  const list = listOf((out) => expect(out.addRow(rowOf(Int32Array.of(1, 0, 2, cell, 1)))).toBe(3));
  expect(list.count).toBe(2);
});

test('a list holds each picture once, wherever an earlier list held it', () => {
  const [first, second] = [tiles[1]!.$picture, tiles[2]!.$picture];
  expect(listOf((out) => out.addRow(rowOf(Int32Array.of(1, 2, 1, 2)))).pictures).toEqual([first, second]);
  expect(listOf((out) => out.addRow(rowOf(Int32Array.of(2, 1, 2, 1)))).pictures).toEqual([second, first]);
});
