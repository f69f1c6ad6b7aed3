import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { BitmapLabel, Button, DrawNode, Label, loadBitmapFont, ParticleSystem, Texture } from 'zelkova2d';
import { expectCode } from '../support/errors';

const texture = Texture.from(createCanvas(4, 4));
const fontFile = `common lineHeight=4
page id=0 file="a.png"
char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4
`;
const font = await loadBitmapFont(`data:,${encodeURIComponent(fontFile)}`, { image: texture });
const origin = { x: 0, y: 0 };
const box = { ...origin, width: 4, height: 4 };

test.each([
  ['size', 'fontSize', () => new Label('A', { size: 9 })],
  ['colour', 'color', () => new Label('A', { outline: { colour: 'red', width: 1 } })],
  ['spacing', 'letterSpacing', () => new BitmapLabel('A', font, { spacing: 1 })],
  ['color', 'stroke', () => new DrawNode().drawLine(origin, { x: 1, y: 1 }, { color: 'red' })],
  ['cornerRadius', 'radius', () => new DrawNode().drawRect(box, { cornerRadius: 1 })],
  ['fillStyle', 'fill', () => new DrawNode().drawCircle(origin, 1, { fillStyle: 'red' })],
  ['onclick', 'onClick', () => new Button({ onclick() {} })],
  ['font', 'fontFamily', () => new Button({ text: 'A', textStyle: { font: 'serif' } })],
  ['life', 'lifetime', () => new ParticleSystem(texture, { life: 2 })],
])('the unknown key %s is refused, with a list that has %s', (wrong, right, call) => {
  const [problem, choices] = expectCode('INVALID_ARGUMENT', call).message.split('Choose from');
  expect(problem).toContain(`"${wrong}"`);
  expect(choices.match(/\w+/g)).toContain(right);
});

test.each([
  ['Label', () => new Label('A', { fontSize: 8 })],
  ['BitmapLabel', () => new BitmapLabel('A', font, { fontSize: 8 })],
])('a refused setStyle leaves a %s as it was', (_, create) => {
  const label = create();
  const size = label.getContentSize();
  expectCode('INVALID_ARGUMENT', () => label.setStyle({ fontSize: 16, aling: 'right' }));
  expect([label.getStyle(), label.getContentSize()]).toEqual([{ fontSize: 8 }, size]);
});
