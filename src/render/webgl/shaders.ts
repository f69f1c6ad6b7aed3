// The programs that draw quads. A quad is a draw record as the core wrote it, and a slot in a table that says which
// pixels it shows. Each corner fetches them itself: instancing would draw four vertices at a time, which wastes most
// of a GPU's width, and is six times slower in software.
import * as layout from '../../../assembly/layout.js';
import { SNAP_END, SNAP_START } from '../../../assembly/raster/layout.js';
import { ADD } from '../../draw/blend.js';
import { readerOf, type ItemFormat } from './data-texture.js';

export const RECORD: ItemFormat = { storage: 'RGBA32UI', texels: layout.RECORD_SIZE / 16 };
/** The low half is the slot of the quad's pixels. The high half, unless it is 0, is that of a box that clips it. */
export const SLOT: ItemFormat = { storage: 'R32UI', texels: 1 };
export const CLIP_SHIFT = 16;
/** A kept sprite's position, which its record's corner is measured from. */
export const PLACE: ItemFormat = { storage: 'RG32UI', texels: 1 };

// Records that are kept are in their layer's space. The `layer` uniform has its matrix, and for tiles, which snap to
// pixels, the right and bottom of its content box.
export const KEPT_SPRITES = 1;
export const KEPT_TILES = 2;

// An entry of the table is three texels of four floats.
export const ENTRY: ItemFormat = { storage: 'RGBA32UI', texels: 3 };
export const ENTRY_FLOATS = 12;
/** The x, y, width and height of the pixels in their texture, or of a clip's box. */
export const ENTRY_PIXELS = 0;
/** The same for the part of the unit square that they cover. */
export const ENTRY_TRIM = 4;
export const ENTRY_SURFACE = 8;
export const ENTRY_FLAGS = 9;
/** The texture's width and height. */
export const ENTRY_TEXTURE_SIZE = 10;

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

/** In a record's state: its matrix allows for the picture's trim already. No sprite's record has this bit. */
export const TRIMMED = layout.OP_CUSTOM;

// What a pass may need of its program. The first two are the bits of a record's state that call for them.
/** Antialiased edges: for quads that are turned, untextured, repeating or thinner than a pixel. */
export const SOFT = layout.TURNED;
export const FLASHES = layout.FLASHED;
export const MASKED = 1;

export interface Abilities {
  /** How many textures it chooses among. */
  readonly units: number;
  readonly can: number;
}

/** The start of any shader, with the uniforms that `Gpu.useFor` sets. Points are in device pixels. */
export const SCOPE = `#version 300 es
precision highp float;
precision highp int;
uniform vec4 targetBox;
uniform vec4 area;
uniform vec4 maskBox;
uniform bool masked;
vec4 positionOf(vec2 point) { return vec4((point - targetBox.xy) / targetBox.zw * 2. - 1., 0, 1); }
vec2 placeInMask(vec2 point) { return (point - maskBox.xy) / maskBox.zw; }`;

/** For a fragment shader that heeds masks. */
export const MASK = `uniform sampler2D mask;
float maskAt(vec2 place) { return masked ? dot(textureLod(mask, place, 0.), vec4(.25)) : 1.; }`;

/**
 * What passes from one shader to the other. `edges` is the coverage as each of the four edges sees it, and `room` the
 * distance to each side of the clip. A driver drops whatever the fragment shader does not read.
 */
function varyings(direction: 'in' | 'out'): string {
  return `${SCOPE}
${direction} vec2 lookup;
${direction} vec2 maskPlace;
${direction} vec4 edges;
${direction} vec4 room;
flat ${direction} vec4 limits;
flat ${direction} vec4 source;
flat ${direction} int unit;
flat ${direction} vec4 tint;
flat ${direction} vec3 flash;`;
}

// Pictures along the axes have hard edges and all else is antialiased, as on a canvas. Such boxes are cut to the clip
// here, which also keeps the precision that interpolating across a huge one would lose.
export function vertexShader({ units }: Abilities): string {
  return `${varyings('out')}
${readerOf('record', RECORD)}
${readerOf('slot', SLOT)}
${readerOf('entry', ENTRY)}
${readerOf('place', PLACE)}
uniform int kept;
uniform vec4 layer[2];
uniform int base;
uniform int surfaces[${units}];
uniform vec2 samplePoint;
uniform bool opaque;

vec4 unpack(uint color) {
  return vec4(uvec4(color, color >> 8, color >> 16, color >> 24) & 255u) / 255.;
}

void main() {
  uint quad = uint(base + (gl_VertexID >> 2));
  vec4 axes = uintBitsToFloat(record(quad, 0u));
  uvec4 cornerAndFlash = record(quad, 1u);
  uvec4 stateAndColor = record(quad, 2u);
  uint slots = slot(quad, 0u).x;
  uint picture = slots & ${2 ** CLIP_SHIFT - 1}u;
  vec4 pixels = uintBitsToFloat(entry(picture, 0u));
  vec4 about = uintBitsToFloat(entry(picture, 2u));
  vec4 clip = area;
  if (slots != picture) {
    clip = uintBitsToFloat(entry(slots >> ${CLIP_SHIFT}, 0u));
    clip.zw += clip.xy;
  }

  int flags = int(about.y);
  int state = int(stateAndColor.x);
  vec2 origin = uintBitsToFloat(cornerAndFlash.xy);
  if (kept == ${KEPT_SPRITES}) {
    mat2 matrix = mat2(layer[0]);
    origin = matrix * (origin + uintBitsToFloat(place(quad, 0u).xy)) + layer[1].xy;
    axes = vec4(matrix * axes.xy, matrix * axes.zw);
  } else if (kept == ${KEPT_TILES}) {
    vec4 ends = vec4(origin, origin + axes.xy + axes.zw) * layer[0].xwxw + layer[1].xyxy;
    bvec4 isOuter = greaterThanEqual(ends, max(ends.zwxy, layer[1].zwzw));
    ends = floor(ends + mix(vec4(${SNAP_START}), vec4(${SNAP_END}), isOuter));
    origin = ends.xy;
    axes = abs(sign(axes)) * (ends.zw - origin).xyxy;
  }
  vec4 trim = (state & ${TRIMMED}) != 0 ? vec4(0, 0, 1, 1) : uintBitsToFloat(entry(picture, 1u));
  origin += axes.xy * trim.x + axes.zw * trim.y;
  vec2 across = axes.xy * trim.z;
  vec2 down = axes.zw * trim.w;
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
  vec2 point;
  vec2 inSquare = corner;
  bool isUpright = across.y == 0. && down.x == 0.;
  edges = vec4(1);

  if ((flags & ${TRIANGLE}) != 0) {
    point = origin + (corner.x > 0. ? across : down * corner.y);
  } else if (isUpright || (across.x == 0. && down.y == 0.)) {
    vec2 size = across + down;
    vec2 least = min(origin, origin + size);
    vec2 most = max(origin, origin + size);
    vec2 start = floor(least + ${SNAP_START});
    vec2 end = floor(most + ${SNAP_END});
    bool snaps = isUpright && (flags & ${SNAPS}) != 0;
    bool soft = !snaps && ((flags & ${UNTEXTURED | REPEATS}) != 0 || min(abs(axes.x + axes.y), abs(axes.z + axes.w)) < 1.);
    if (snaps) {
      origin = mix(start, end, lessThan(size, vec2(0)));
      size = sign(size) * (end - start);
    } else if (soft) {
      start = floor(least);
      end = ceil(most);
    }
    point = clamp(mix(start, end, bvec2(corner)), clip.xy, clip.zw);
    inSquare = (point - origin) / size;
    if (!isUpright) inSquare = inSquare.yx;
    if (soft) edges = vec4(point - max(least, clip.xy), min(most, clip.zw) - point) + .5;
  } else {
    float extent = abs(across.x * down.y - across.y * down.x);
    vec2 thickness = max(extent / vec2(length(down), length(across)), 1e-4);
    if (extent > 0.) inSquare += (corner - .5) / thickness;
    point = extent > 0. ? origin + across * inSquare.x + down * inSquare.y : origin;
    edges = vec4(inSquare, 1. - inSquare) * thickness.xyxy + .5;
  }
  room = vec4(point - clip.xy, clip.zw - point);

  if ((flags & ${TURNED_CLOCKWISE}) != 0) inSquare = vec2(1. - inSquare.y, inSquare.x);
  if ((flags & ${TURNED_ANTICLOCKWISE}) != 0) inSquare = vec2(inSquare.y, 1. - inSquare.x);
  lookup = pixels.xy + pixels.zw * inSquare;
  maskPlace = placeInMask(point);
  vec2 far = pixels.xy + pixels.zw;
  limits = vec4(floor(min(pixels.xy, far) + .001) + .5, ceil(max(pixels.xy, far) - .001) - .5);
  source = vec4((flags & ${HARD_PIXELS}) != 0, (flags & ${UNTEXTURED}) != 0, 1. / max(about.zw, 1.));
  unit = 0;
  for (int other = 1; other < ${units}; other++) if (surfaces[other] == int(about.x)) unit = other;

  vec4 color = unpack(stateAndColor.z);
  vec4 mixed = (state & ${layout.FLASHED}) != 0 ? unpack(cornerAndFlash.z) : vec4(0);
  bool adds = opaque && (state >> ${layout.STATE_BLEND_SHIFT} & 7) == ${ADD};
  tint = vec4(color.rgb * (1. - mixed.a), adds ? 0. : 1.) * color.a;
  flash = mixed.rgb * mixed.a * color.a;
  gl_Position = positionOf(point - samplePoint);
}`;
}

// Lookups stop at the middle of a picture's outermost pixels, so its neighbours in an atlas never show.
export function fragmentShader({ units, can }: Abilities): string {
  const softening = `vec4 inside = min(edges, 1.) * step(0., room);
  vec2 cover = max(inside.xy + inside.zw - 1., 0.);
  result *= cover.x * cover.y;`;
  return `${varyings('in')}
uniform sampler2D textures[${units}];
${can & MASKED ? MASK : ''}
out vec4 result;

void main() {
  vec2 at = clamp(lookup, limits.xy, limits.zw);
  at = (source.x > 0. ? floor(at - .002) + .5 : at) * source.zw;
  vec4 texel;
  ${sampleOneOf(0, units)}
  texel = max(texel, source.y);
  result = texel * tint;
  ${can & FLASHES ? 'result.rgb += flash * texel.a;' : ''}
  ${can & SOFT ? softening : ''}
  ${can & MASKED ? 'result *= maskAt(maskPlace);' : ''}
}`;
}

/** A shader may only index its textures by constants, so it halves the range until one is left. */
function sampleOneOf(first: number, end: number): string {
  if (end - first === 1) return `texel = textureLod(textures[${first}], at, 0.);`;
  const middle = (first + end) >> 1;
  return `{ if (unit < ${middle}) ${sampleOneOf(first, middle)} else ${sampleOneOf(middle, end)} }`;
}
