// The program that draws a list of triangles. It does what the kernel in assembly/meshes/ does.
import * as layout from '../../assembly/meshes/layout.js';
import { BLEND_BITS } from '../../assembly/raster/layout.js';
import { ADD } from '../draw/blend.js';
import { readerOf, type ItemFormat } from '../render/webgl/data-texture.js';
import { MASK, SCOPE } from '../render/webgl/shaders.js';

export const PART: ItemFormat = { storage: 'RGBA32UI', texels: layout.PART_SIZE / 16 };

function varyings(direction: 'in' | 'out'): string {
  return `${SCOPE}
uniform bool covers;
${direction} vec2 inPicture;
${direction} vec2 maskPlace;
${direction} vec4 light;
${direction} vec3 dark;
flat ${direction} vec4 cut;
flat ${direction} vec4 sizeAndOrigin;
flat ${direction} vec4 axes;
flat ${direction} int nearest;`;
}

/** While `covers` is set, three vertices make a white triangle over all of the target. */
export function vertexShader(): string {
  return `${varyings('out')}
${readerOf('part', PART)}
uniform bool opaque;
layout(location = 0) in vec2 point;
layout(location = 1) in uvec4 corner;

vec4 unpack(uint color) {
  return vec4(uvec4(color, color >> 8, color >> 16, color >> 24) & 255u) / 255.;
}

void main() {
  uint number = corner.w;
  uvec4 look = part(number, ${layout.PART_LIGHT / 16}u);
  cut = uintBitsToFloat(part(number, ${layout.PART_CUT / 16}u));
  sizeAndOrigin = uintBitsToFloat(part(number, ${layout.PART_SOURCE / 16}u));
  axes = uintBitsToFloat(part(number, ${layout.PART_SOURCE / 16 + 1}u));
  nearest = int(look.z) & ${layout.NEAREST};
  vec4 color = unpack(corner.z) * unpack(look.x);
  bool adds = opaque && (int(look.z) & ${BLEND_BITS}) == ${ADD};
  light = vec4(color.rgb, adds ? 0. : 1.) * color.a;
  dark = unpack(look.y).rgb * color.a;
  inPicture = uintBitsToFloat(corner.xy);
  maskPlace = placeInMask(point);
  gl_Position = covers ? vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1) : positionOf(point);
}`;
}

export function fragmentShader(): string {
  return `${varyings('in')}
${MASK}
uniform sampler2D image;
out vec4 result;

void main() {
  vec2 at = clamp(inPicture, vec2(.5), sizeAndOrigin.xy - .5);
  vec2 room = min(inPicture - cut.xy, cut.zw - inPicture);
  if (nearest != 0) {
    at = floor(at - .002) + .5;
    room *= 256.;
  }
  vec2 left = clamp(room + .5, 0., 1.);
  vec4 texel = textureLod(image, sizeAndOrigin.zw + axes.xy * at.x + axes.zw * at.y, 0.);
  result = texel * light + vec4((texel.a - texel.rgb) * dark, 0);
  result = covers ? vec4(1) : result * (left.x * left.y * maskAt(maskPlace));
}`;
}
