// The filters on offer, in the order in which they are applied.

import {
  blur,
  brightness,
  colorMatrix,
  contrast,
  dropShadow,
  glow,
  grayscale,
  hueRotate,
  invert,
  outline,
  pixelate,
  saturate,
  sepia,
  type Filter,
} from 'zelkova2d';
import { shaderFilter } from 'zelkova2d/webgl';
import { AQUA, GOLD } from '../horde/look.js';

export interface Slider {
  name: string;
  min: number;
  max: number;
  get(): number;
  set(value: number): void;
}

export interface Choice {
  title: string;
  filter: Filter;
  sliders: Slider[];
  /** The call that would make the filter as it is now. */
  code(): string;
}

const NIGHT_VISION = [0, 0.2, 0, 0, 0, 0.6, 1.4, 0.4, 0, 0.05, 0, 0.3, 0, 0, 0, 0, 0, 0, 1, 0];

const RIPPLE = `
uniform float phase;
uniform float height;
vec4 shade(vec2 point) {
  return pixelAt(point + vec2(height * sin(point.y / 5.0 + phase), 0.0));
}`;

function slider<Name extends string>(
  owner: Record<Name, number>,
  name: Name,
  min: number,
  max: number,
): Slider {
  return { name, min, max, get: () => owner[name], set: (value) => (owner[name] = value) };
}

function withNumber<Name extends string>(
  title: string,
  filter: Filter & Record<Name, number>,
  name: Name,
  max: number,
): Choice {
  return {
    title,
    filter,
    sliders: [slider(filter, name, 0, max)],
    code: () => `${filter.kind}(${filter[name]})`,
  };
}

function withOptions(title: string, filter: Filter, color: string, sliders: Slider[]): Choice {
  const numbers = (): string => sliders.map(({ name, get }) => `${name}: ${get()}`).join(', ');
  return { title, filter, sliders, code: () => `${filter.kind}({ ${numbers()}, color: '${color}' })` };
}

export function createChoices(): Choice[] {
  const line = outline({ width: 2, color: GOLD });
  const halo = glow({ blur: 4, color: AQUA });
  const shadow = dropShadow({ x: 6, y: -6, blur: 2, color: '#000c' });
  const ripple = shaderFilter({
    source: RIPPLE,
    uniforms: { phase: 0, height: 4 },
    reach: 10,
    fallback: [blur(1.5)],
  });
  return [
    withOptions('Outline', line, GOLD, [slider(line, 'width', 0, 10)]),
    withOptions('Glow', halo, AQUA, [slider(halo, 'blur', 0, 20), slider(halo, 'strength', 0, 5)]),
    withOptions('Drop shadow', shadow, '#000c', [
      slider(shadow, 'x', -25, 25),
      slider(shadow, 'y', -25, 25),
      slider(shadow, 'blur', 0, 10),
    ]),
    withNumber('Blur', blur(3), 'deviation', 50),
    withNumber('Pixelate', pixelate(4), 'size', 25),
    withNumber('Grayscale', grayscale(), 'amount', 1),
    withNumber('Sepia', sepia(), 'amount', 1),
    withNumber('Saturate', saturate(2.5), 'amount', 5),
    withNumber('Hue', hueRotate(144), 'degrees', 360),
    withNumber('Brightness', brightness(1.6), 'amount', 4),
    withNumber('Contrast', contrast(1.6), 'amount', 4),
    withNumber('Invert', invert(), 'amount', 1),
    {
      title: 'Colour matrix',
      filter: colorMatrix(NIGHT_VISION),
      sliders: [],
      code: () => `colorMatrix([${NIGHT_VISION.join(', ')}])`,
    },
    {
      title: 'GLSL ripple (a blur without WebGL2)',
      filter: ripple,
      sliders: [slider(ripple.uniforms, 'height', 0, 10), slider(ripple.uniforms, 'phase', 0, 20)],
      code: () =>
        `shaderFilter({ source, uniforms: ${JSON.stringify(ripple.uniforms)}, reach: 10, fallback: [blur(1.5)] })`,
    },
  ];
}
