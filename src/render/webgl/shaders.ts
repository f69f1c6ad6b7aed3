// The one program that draws everything. An instance is a draw record as the core wrote it, and a slot in a table
// that says which pixels it shows.
import * as layout from '../../../assembly/layout.js';
import { SNAP_END, SNAP_START } from '../../../assembly/raster/layout.js';
import { ADD } from '../../draw/blend.js';

// An entry of the table is three texels of four floats.
export const ENTRY_FLOATS = 12;
/** The x, y, width and height of the pixels in their texture. */
export const ENTRY_PIXELS = 0;
/** The same for the part of the unit square that they cover. */
export const ENTRY_TRIM = 4;
export const ENTRY_UNIT = 8;
export const ENTRY_FLAGS = 9;
/** The texture's width and height. */
export const ENTRY_TEXTURE_SIZE = 10;
export const ENTRIES_IN_A_ROW = 256;
export const TABLE_ROWS = 64;

// An entry's flags.
export const HARD_PIXELS = 1;
/** Its edges move to whole pixels while it is upright, and stretch the picture with them. */
export const SNAPS = 2;
export const TURNED_CLOCKWISE = 4;
export const TURNED_ANTICLOCKWISE = 8;
export const REPEATS = 16;
/** Plain colour, with no texture. */
export const UNTEXTURED = 32;
/** The triangle between the corner and the ends of the two axes, with hard edges. */
export const TRIANGLE = 64;

/** In an instance's state: its matrix allows for the picture's trim already. No sprite's record has this bit. */
export const TRIMMED = layout.OP_CUSTOM;

/** What passes from one shader to the other. `edges` is the coverage as each of the four edges sees it. */
function varyings(direction: 'in' | 'out'): string {
  return `#version 300 es
precision highp float;
precision highp int;
${direction} vec4 lookup;
${direction} vec4 edges;
flat ${direction} vec4 limits;
flat ${direction} vec4 source;
flat ${direction} vec4 tint;
flat ${direction} vec3 flash;`;
}

// Upright pictures have hard edges and all else is antialiased, as on a canvas. Upright boxes are cut to the area
// here, because interpolating across a huge one would lose precision.
export function vertexShader(): string {
  return `${varyings('out')}
layout(location = 0) in vec4 axes;
layout(location = 1) in uvec4 cornerAndFlash;
layout(location = 2) in uvec4 stateAndColor;
layout(location = 3) in uint slot;
uniform highp sampler2D table;
uniform vec4 targetBox;
uniform vec4 maskBox;
uniform vec2 samplePoint;
uniform vec4 area;
uniform bool opaque;

vec4 entry(uint texel) {
  return texelFetch(table, ivec2(slot % ${ENTRIES_IN_A_ROW}u * 3u + texel, slot / ${ENTRIES_IN_A_ROW}u), 0);
}

vec4 unpack(uint color) {
  return vec4(uvec4(color, color >> 8, color >> 16, color >> 24) & 255u) / 255.;
}

void main() {
  vec4 pixels = entry(0u);
  source = entry(2u);
  int flags = int(source.y);
  int state = int(stateAndColor.x);
  vec4 trim = (state & ${TRIMMED}) != 0 ? vec4(0, 0, 1, 1) : entry(1u);
  vec2 origin = uintBitsToFloat(cornerAndFlash.xy) + axes.xy * trim.x + axes.zw * trim.y;
  vec2 across = axes.xy * trim.z;
  vec2 down = axes.zw * trim.w;
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 point;
  vec2 unit = corner;
  edges = vec4(1);

  if ((flags & ${TRIANGLE}) != 0) {
    point = origin + (corner.x > 0. ? across : down * corner.y);
  } else if (across.y == 0. && down.x == 0.) {
    vec2 size = vec2(across.x, down.y);
    vec2 least = min(origin, origin + size);
    vec2 most = max(origin, origin + size);
    vec2 start = floor(least + ${SNAP_START});
    vec2 end = floor(most + ${SNAP_END});
    bool snaps = (flags & ${SNAPS}) != 0;
    bool soft = !snaps && ((flags & ${UNTEXTURED | REPEATS}) != 0 || min(abs(size.x), abs(size.y)) < 1.);
    if (snaps) {
      origin = mix(start, end, lessThan(size, vec2(0)));
      size = sign(size) * (end - start);
    } else if (soft) {
      start = floor(least);
      end = ceil(most);
    }
    point = clamp(mix(start, end, bvec2(corner)), area.xy, area.zw);
    unit = (point - origin) / size;
    if (soft) edges = vec4(point - max(least, area.xy), min(most, area.zw) - point) + .5;
  } else {
    float extent = abs(across.x * down.y - across.y * down.x);
    vec2 thickness = max(extent / vec2(length(down), length(across)), 1e-4);
    if (extent > 0.) unit += (corner - .5) / thickness;
    point = extent > 0. ? origin + across * unit.x + down * unit.y : origin;
    edges = vec4(unit, 1. - unit) * thickness.xyxy + .5;
  }

  if ((flags & ${TURNED_CLOCKWISE}) != 0) unit = vec2(1. - unit.y, unit.x);
  if ((flags & ${TURNED_ANTICLOCKWISE}) != 0) unit = vec2(unit.y, 1. - unit.x);
  lookup = vec4(pixels.xy + pixels.zw * unit, (point - maskBox.xy) / maskBox.zw);
  vec2 far = pixels.xy + pixels.zw;
  limits = vec4(floor(min(pixels.xy, far) + .001) + .5, ceil(max(pixels.xy, far) - .001) - .5);

  vec4 color = unpack(stateAndColor.z);
  vec4 mixed = (state & ${layout.FLASHED}) != 0 ? unpack(cornerAndFlash.z) : vec4(0);
  bool adds = opaque && (state >> ${layout.STATE_BLEND_SHIFT} & 7) == ${ADD};
  tint = vec4(color.rgb * (1. - mixed.a), adds ? 0. : 1.) * color.a;
  flash = mixed.rgb * mixed.a * color.a;
  gl_Position = vec4((point - samplePoint - targetBox.xy) / targetBox.zw * 2. - 1., 0, 1);
}`;
}

// Lookups stop at the middle of a picture's outermost pixels, so its neighbours in an atlas never show.
export function fragmentShader(units: number): string {
  return `${varyings('in')}
uniform sampler2D textures[${units}];
uniform sampler2D mask;
uniform bool masked;
out vec4 result;

void main() {
  int unit = int(source.x);
  int flags = int(source.y);
  vec2 at = clamp(lookup.xy, limits.xy, limits.zw);
  if ((flags & ${HARD_PIXELS}) != 0) at = floor(at - .002) + .5;
  at /= source.zw;
  vec4 texel = vec4(1);
  if ((flags & ${UNTEXTURED}) == 0) ${sampleOneOf(0, units)}
  vec4 inside = min(edges, 1.);
  vec2 cover = max(inside.xy + inside.zw - 1., 0.);
  if (masked) cover.x *= dot(textureLod(mask, lookup.zw, 0.), vec4(.25));
  result = (texel * tint + vec4(flash * texel.a, 0)) * cover.x * cover.y;
}`;
}

/** A shader may only index its textures by constants, so it halves the range until one is left. */
function sampleOneOf(first: number, end: number): string {
  if (end - first === 1) return `texel = textureLod(textures[${first}], at, 0.);`;
  const middle = (first + end) >> 1;
  return `{ if (unit < ${middle}) ${sampleOneOf(first, middle)} else ${sampleOneOf(middle, end)} }`;
}
