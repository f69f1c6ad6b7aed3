// One picture, packed in each way that an atlas can hold it, always among red neighbours.
import { SpriteFrame, Texture } from 'zelkova2d';

export const PACKINGS = [
  { trimmed: false, rotated: false },
  { trimmed: true, rotated: false },
  { trimmed: false, rotated: true },
  { trimmed: true, rotated: true },
];

const COLORS = { g: 'lime', b: 'blue', y: 'yellow', w: 'white' };

/** `rows` has a letter for each cell of `cell` by `cell` units, and a dot where it is clear. */
export function packed(createCanvas, rows, { trimmed = false, rotated = false, scale = 1, cell = 4 } = {}) {
  const side = cell * scale;
  const cells = rows.flatMap((row, y) => [...row].map((letter, x) => ({ letter, x, y })));
  const inked = cells.filter(({ letter }) => letter !== '.');
  const kept = trimmed ? inked : cells;
  const [left, top] = ['x', 'y'].map((axis) => Math.min(...kept.map((each) => each[axis])));
  const [right, bottom] = ['x', 'y'].map((axis) => Math.max(...kept.map((each) => each[axis])) + 1);
  const rect = { x: 5, y: 3, width: (right - left) * side, height: (bottom - top) * side };

  const image = createCanvas(80, 80);
  const context = image.getContext('2d');
  context.fillStyle = 'red';
  context.fillRect(0, 0, 80, 80);
  if (rotated) context.setTransform(0, 1, -1, 0, rect.x + rect.height, rect.y);
  else context.translate(rect.x, rect.y);
  context.clearRect(0, 0, rect.width, rect.height);
  for (const { letter, x, y } of inked) {
    context.fillStyle = COLORS[letter];
    context.fillRect((x - left) * side, (y - top) * side, side, side);
  }
  return new SpriteFrame(Texture.from(image), rect, {
    rotated,
    scale,
    sourceSize: { width: rows[0].length * side, height: rows.length * side },
    trimOffset: { x: left * side, y: top * side },
  });
}
