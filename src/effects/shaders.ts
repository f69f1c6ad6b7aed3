// The kernels of assembly/effects/layout.ts, as fragment shaders. `zValues` is a step's values, four to a vector.
import { MATRICES, OWN_VALUES, STRENGTH, WEIGHTS } from '../../assembly/effects/layout.js';
import { MOST_VALUES } from './plan.js';

/** One triangle that covers the target. */
export const VERTEX_SHADER = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;

/**
 * The start of each, which then defines `zKernel`. Its names are unlikely ones, as a game's own GLSL follows it too.
 * An image takes up only the top left of its texture, so `zRead` fades it out at its own edges.
 */
export function preamble(valueCount: number): string {
  return `#version 300 es
precision highp float;
precision highp int;
uniform vec4 zValues[${valueCount / 4}];
uniform sampler2D zInput;
out vec4 zColor;
vec4 zRead(sampler2D image, vec2 size, vec2 point) {
  vec2 inside = clamp(min(point, size - point) + .5, 0., 1.);
  return textureLod(image, clamp(point, vec2(.5), size - .5) / vec2(textureSize(image, 0)), 0.) * inside.x * inside.y;
}
vec4 zAt(vec2 point) { return zRead(zInput, zValues[1].xy, point); }
vec4 zKernel(vec2 point);
void main() { zColor = zKernel(gl_FragCoord.xy * zValues[0].zw + zValues[0].xy); }
`;
}

/** The body of each kernel's function, by its number. */
function bodyOf(kernel: number): string {
  const own = `zValues[${OWN_VALUES / 4}]`;
  const filtered = 'return zAt(point);';
  const recolor = `vec4 color = zAt(point);
  if (color.a == 0.) return vec4(0);
  color.rgb /= color.a;
  for (int i = ${MATRICES / 4}, end = i + 5 * int(${own}.x); i < end; i += 5)
    color = clamp(mat4(zValues[i], zValues[i + 1], zValues[i + 2], zValues[i + 3]) * color + zValues[i + 4], 0., 1.);
  return vec4(color.rgb * color.a, color.a);`;
  const smear = `vec2 reach = zValues[1].zw, along = sign(reach);
  vec4 sum = zAt(point) * ${own}.x;
  for (int i = 1; i <= int(reach.x + reach.y); i++)
    sum += (zAt(point - along * float(i)) + zAt(point + along * float(i))) * .5 * zValues[${WEIGHTS / 4} + i / 4][i % 4];
  return sum / 256.;`;
  const spread = `vec2 reach = zValues[1].zw, radii = ${own}.xy;
  float most = 0.;
  for (float y = -reach.y; y <= reach.y; y++)
    for (float x = -reach.x; x <= reach.x; x++)
      most = max(most, min(zAt(point + vec2(x, y)).a, 1. + (1. - length(vec2(x, y) / radii)) * min(radii.x, radii.y)));
  return vec4(most);`;
  const underlay = `vec4 above = zRead(zSecond, zValues[2].zw, gl_FragCoord.xy + zValues[2].xy);
  return above + ${own} * min(zAt(point).a * zValues[${STRENGTH / 4}].x, 1.) * (1. - above.a);`;
  const average = `vec2 cell = floor(gl_FragCoord.xy);
  vec2 first = ceil(cell * zValues[0].zw + zValues[0].xy - .5), end = ceil((cell + 1.) * zValues[0].zw + zValues[0].xy - .5);
  vec4 sum = vec4(0);
  for (float y = first.y; y < end.y; y++)
    for (float x = first.x; x < end.x; x++) sum += zAt(vec2(x, y) + .5);
  return sum / max((end.x - first.x) * (end.y - first.y), 1.);`;
  const blocks = 'return zAt(floor(point) + .5);';
  const ring = `float most = zAt(point).a;
  for (float i = 0.; i < ${own}.z; i++) {
    float angle = 6.2831853 * i / ${own}.z;
    most = max(most, zAt(point + ${own}.xy * vec2(cos(angle), sin(angle))).a);
  }
  return vec4(most);`;
  return [recolor, filtered, smear, filtered, spread, underlay, average, blocks, ring][kernel]!;
}

export function fragmentShader(kernel: number): string {
  return `${preamble(MOST_VALUES)}uniform sampler2D zSecond;
vec4 zKernel(vec2 point) {
  ${bodyOf(kernel)}
}`;
}
