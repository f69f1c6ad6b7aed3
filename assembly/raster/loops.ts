// The inner loops. Each puts one sprite under what is already there, four aligned pixels at a time, and visits only
// groups that are still open. Colours are worked on as two vectors of 16-bit lanes: red with blue, green with alpha.
// There is one body, specialised by inlining, because a call inside a loop makes engines spill every vector.
import { premultiply } from './image';
import { IMAGE_HEIGHT, IMAGE_TEXELS, IMAGE_WIDTH, LAYERS, NORMAL_LAYER } from './layout';
import { additiveLayer, normalLayer, openGroups, rowSize, stripSize } from './surface';

@unmanaged
class Placement {
  image: usize;
  color: u32;
  additive: bool;
  /** Whether its edges are antialiased. */
  soft: bool;
  /** The pixels to visit: inside the surface, and not empty. */
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
  a: f32;
  b: f32;
  c: f32;
  d: f32;
  x: f32;
  y: f32;
}

/** The sprite to draw. */
export const sprite = changetype<Placement>(memory.data(offsetof<Placement>(), 16));

const enum Sampling {
  /** Texels fall on pixels. */
  Copied,
  /** At its own size, between pixels, so that every pixel has the same weights. */
  Shifted,
  Nearest,
  Filtered,
}

export function drawCopied(): void {
  inline.always(drawSprite(Sampling.Copied));
}

export function drawShifted(): void {
  inline.always(drawSprite(Sampling.Shifted));
}

export function drawNearest(): void {
  inline.always(drawSprite(Sampling.Nearest));
}

export function drawFiltered(): void {
  inline.always(drawSprite(Sampling.Filtered));
}

// Engines rebuild a literal vector at every use, in several instructions. A loaded one is kept.
const LOW_BYTES = memory.data<u16>([255, 255, 255, 255, 255, 255, 255, 255], 16);
const HALVES = memory.data<u16>([128, 128, 128, 128, 128, 128, 128, 128], 16);
const WHOLES = memory.data<u16>([256, 256, 256, 256, 256, 256, 256, 256], 16);
const LANES = memory.data<i32>([0, 1, 2, 3], 16);
/** Adding 2^23 leaves a small float's nearest integer in its low bits. */
const ROUNDERS = memory.data<f32>([8388608, 8388608, 8388608, 8388608], 16);

function drawSprite(sampling: Sampling): void {
  const mapped = sampling >= Sampling.Nearest;
  const left = sprite.left;
  const top = sprite.top;
  const right = sprite.right;
  const bottom = sprite.bottom;
  const additive = sprite.additive;
  const soft = mapped && sprite.soft;
  const width = load<i32>(sprite.image, IMAGE_WIDTH);
  const height = load<i32>(sprite.image, IMAGE_HEIGHT);
  const texels = sprite.image + IMAGE_TEXELS;
  const stride = (width + 2) * 4;
  const normal = normalLayer;
  const toAdditive = additiveLayer - normal;
  const covered = (load<i32>(LAYERS) & NORMAL_LAYER) != 0;
  const pitch = rowSize;

  const lowBytes = v128.load(LOW_BYTES);
  const halves = v128.load(HALVES);
  const lanes = v128.load(LANES);
  const zero = i32x4.splat(0);
  const firstColumn = i32x4.splat(left - 1);
  const endColumn = i32x4.splat(right);

  const tinted = sprite.color != u32.MAX_VALUE;
  const straight = sprite.color;
  const color = i32x4.splat(inline.always(premultiply(straight)));
  const tintEven = toFraction(v128.and(color, lowBytes));
  const tintOdd = toFraction(i16x8.shr_u(color, 8));

  // Unmapped: the texel under pixel (0, 0), or up and left of it, and how far past it the pixel lies, in 256ths.
  const shiftX = <i32>nearest(sprite.x * -256) + (sampling == Sampling.Copied ? 128 : 0);
  const shiftY = <i32>nearest(sprite.y * -256) + (sampling == Sampling.Copied ? 128 : 0);
  const origin = texels + ((shiftY >> 8) + 1) * stride + ((shiftX >> 8) + 1) * 4;
  let partX = i16x8.splat(<i16>(shiftX & 255));
  let partY = i16x8.splat(<i16>(shiftY & 255));
  let weight11 = i16x8.shr_u(i16x8.mul(partX, partY), 8);
  let weight10 = i16x8.sub(partX, weight11);
  let weight01 = i16x8.sub(partY, weight11);
  let weight00 = i16x8.sub(i16x8.sub(v128.load(WHOLES), partX), weight01);

  // Mapped: u and v are 256ths of a texel from the image's centre. They change by so much for each pixel.
  const inverse: f32 = 256 / (sprite.a * sprite.d - sprite.b * sprite.c);
  const uPerX = sprite.d * inverse * <f32>width;
  const uPerY = -sprite.c * inverse * <f32>width;
  const vPerX = -sprite.b * inverse * <f32>height;
  const vPerY = sprite.a * inverse * <f32>height;
  const centreX = sprite.x + (sprite.a + sprite.c) * 0.5 - 0.5;
  const centreY = sprite.y + (sprite.b + sprite.d) * 0.5 - 0.5;
  const halfU = <f32>(width * 128);
  const halfV = <f32>(height * 128);
  const uStep = f32x4.splat(uPerX);
  const vStep = f32x4.splat(vPerX);
  const centre = f32x4.splat(centreX);
  // Filtering starts half a texel back, and the border is one texel.
  const lead: f32 = sampling == Sampling.Filtered ? 128 : 255;
  const uMiddle = f32x4.splat(halfU + lead);
  const vMiddle = f32x4.splat(halfV + lead);
  const uLimit = f32x4.splat(halfU * 2 + 255);
  const vLimit = f32x4.splat(halfV * 2 + 255);
  const strides = i32x4.splat((stride << 16) | 4);

  // Soft edges: coverage falls from 1 to 0 over the pixel that straddles an edge.
  const uPerPixel = soft ? sqrt(uPerX * uPerX + uPerY * uPerY) : <f32>1;
  const vPerPixel = soft ? sqrt(vPerX * vPerX + vPerY * vPerY) : <f32>1;
  const reachU = halfU + uPerPixel * 0.5;
  const reachV = halfV + vPerPixel * 0.5;
  const uReach = f32x4.splat(reachU);
  const vReach = f32x4.splat(reachV);
  const uCovering = f32x4.pmin(f32x4.splat(uPerPixel), f32x4.splat(halfU * 2));
  const vCovering = f32x4.pmin(f32x4.splat(vPerPixel), f32x4.splat(halfV * 2));
  const coverageScale = f32x4.splat(soft ? 32767 / (uPerPixel * vPerPixel) : 0);
  // A row crosses each pair of edges so far either side of a middle that slides with y.
  const slideU = soft ? -uPerY / uPerX : <f32>0;
  const slideV = soft ? -vPerY / vPerX : <f32>0;
  const crossU = soft ? abs(reachU / uPerX) : <f32>0;
  const crossV = soft ? abs(reachV / vPerX) : <f32>0;

  const lastStrip = (right - 1) >> 7;
  let groups: u32 = u32.MAX_VALUE << (left >> 2);
  for (let strip = left >> 7; strip <= lastStrip; strip++, groups = u32.MAX_VALUE) {
    if (strip == lastStrip) groups &= u32.MAX_VALUE >>> ~((right - 1) >> 2);
    const words = openGroups + strip * stripSize;
    const stripX = strip << 7;
    for (let y = top; y < bottom; y++) {
      let open = load<u32>(words + y * 4);
      let todo = open & groups;
      if (!todo) continue;
      const fromCentre = <f32>y - centreY;
      if (soft) {
        // An edge parallel to the row gives NaN or an infinity, which narrows nothing.
        const middleU = centreX - <f32>stripX + slideU * fromCentre;
        const middleV = centreX - <f32>stripX + slideV * fromCentre;
        const from = atLeast(atLeast(0, middleU - crossU + 1), middleV - crossV + 1);
        const to = atMost(atMost(127, middleU + crossU), middleV + crossV);
        if (from > to + 1 || from >= 128 || to < 0) continue;
        todo &= (u32.MAX_VALUE << ((<i32>from) >> 2)) & (u32.MAX_VALUE >>> ~((<i32>to) >> 2));
      }
      const uRow = f32x4.splat(uPerY * fromCentre);
      const vRow = f32x4.splat(vPerY * fromCentre);
      const sourceRow = origin + y * stride;
      const row = normal + y * pitch;

      for (; todo; todo &= todo - 1) {
        const group = ctz(todo);
        const x = stripX + (group << 2);
        const columns = i32x4.add(i32x4.splat(x), lanes);
        let u = zero;
        let v = zero;
        let texel00 = zero;
        let texel10 = zero;
        let texel01 = zero;
        let texel11 = zero;
        if (mapped) {
          const across = f32x4.sub(f32x4.convert_i32x4_s(columns), centre);
          u = f32x4.add(f32x4.mul(across, uStep), uRow);
          v = f32x4.add(f32x4.mul(across, vStep), vRow);
          // Clamped while they are floats, in an order that turns NaN into 0, so that no read leaves the image.
          const rounders = v128.load(ROUNDERS);
          const fixedU = f32x4.add(f32x4.pmin(f32x4.pmax(zero, f32x4.add(u, uMiddle)), uLimit), rounders);
          const fixedV = f32x4.add(f32x4.pmin(f32x4.pmax(zero, f32x4.add(v, vMiddle)), vLimit), rounders);
          const cells = v128.or(i32x4.shr_u(i32x4.shl(fixedU, 8), 16), i32x4.shl(i32x4.shr_u(fixedV, 8), 16));
          const offsets = i32x4.dot_i16x8_s(cells, strides);
          const at0 = texels + i32x4.extract_lane(offsets, 0);
          const at1 = texels + i32x4.extract_lane(offsets, 1);
          const at2 = texels + i32x4.extract_lane(offsets, 2);
          const at3 = texels + i32x4.extract_lane(offsets, 3);
          if (sampling == Sampling.Nearest) {
            texel00 = v128.load32_lane(at1, v128.load32_zero(at0), 1);
            texel00 = v128.load32_lane(at3, v128.load32_lane(at2, texel00, 2), 3);
          } else {
            const upper01 = v128.load64_lane(at1, v128.load64_zero(at0), 1);
            const upper23 = v128.load64_lane(at3, v128.load64_zero(at2), 1);
            const lower01 = v128.load64_lane(at1 + stride, v128.load64_zero(at0 + stride), 1);
            const lower23 = v128.load64_lane(at3 + stride, v128.load64_zero(at2 + stride), 1);
            texel00 = v128.shuffle<i32>(upper01, upper23, 0, 2, 4, 6);
            texel10 = v128.shuffle<i32>(upper01, upper23, 1, 3, 5, 7);
            texel01 = v128.shuffle<i32>(lower01, lower23, 0, 2, 4, 6);
            texel11 = v128.shuffle<i32>(lower01, lower23, 1, 3, 5, 7);
            partX = v128.and(bothHalves(fixedU), lowBytes);
            partY = v128.and(bothHalves(fixedV), lowBytes);
            weight11 = i16x8.shr_u(i16x8.mul(partX, partY), 8);
            weight10 = i16x8.sub(partX, weight11);
            weight01 = i16x8.sub(partY, weight11);
            weight00 = i16x8.sub(i16x8.sub(v128.load(WHOLES), partX), weight01);
          }
        } else {
          const at = sourceRow + x * 4;
          texel00 = v128.load(at);
          if (sampling == Sampling.Shifted) {
            texel10 = v128.load(at, 4);
            texel01 = v128.load(at + stride);
            texel11 = v128.load(at + stride, 4);
          }
        }

        let even = v128.and(texel00, lowBytes);
        let odd = i16x8.shr_u(texel00, 8);
        if (sampling == Sampling.Shifted || sampling == Sampling.Filtered) {
          even = i16x8.add(i16x8.mul(even, weight00), halves);
          odd = i16x8.add(i16x8.mul(odd, weight00), halves);
          even = i16x8.add(even, i16x8.mul(v128.and(texel10, lowBytes), weight10));
          odd = i16x8.add(odd, i16x8.mul(i16x8.shr_u(texel10, 8), weight10));
          even = i16x8.add(even, i16x8.mul(v128.and(texel01, lowBytes), weight01));
          odd = i16x8.add(odd, i16x8.mul(i16x8.shr_u(texel01, 8), weight01));
          even = i16x8.shr_u(i16x8.add(even, i16x8.mul(v128.and(texel11, lowBytes), weight11)), 8);
          odd = i16x8.shr_u(i16x8.add(odd, i16x8.mul(i16x8.shr_u(texel11, 8), weight11)), 8);
        }
        if (tinted) {
          even = i16x8.q15mulr_sat_s(even, tintEven);
          odd = i16x8.q15mulr_sat_s(odd, tintOdd);
        }

        // How much of the sprite shows, as a fraction of 32768: what it covers of what the sprites in front leave.
        const at = row + x * 4;
        const front = covered ? v128.load(at) : zero;
        let share = toFraction(bothHalves(i32x4.shr_u(v128.not(front), 24)));
        if (soft) {
          const insideU = f32x4.pmin(f32x4.pmax(zero, f32x4.sub(uReach, f32x4.abs(u))), uCovering);
          const insideV = f32x4.pmin(f32x4.pmax(zero, f32x4.sub(vReach, f32x4.abs(v))), vCovering);
          const coverage = f32x4.mul(f32x4.mul(insideU, insideV), coverageScale);
          share = i16x8.q15mulr_sat_s(share, bothHalves(f32x4.add(coverage, v128.load(ROUNDERS))));
        } else {
          share = v128.and(share, v128.and(i32x4.gt_s(columns, firstColumn), i32x4.gt_s(endColumn, columns)));
        }
        const shown = v128.or(
          i16x8.q15mulr_sat_s(even, share),
          i16x8.shl(i16x8.q15mulr_sat_s(odd, share), 8),
        );
        if (additive) {
          v128.store(at + toAdditive, i8x16.add_sat_u(v128.load(at + toAdditive), shown));
        } else {
          const sum = i8x16.add_sat_u(front, shown);
          v128.store(at, sum);
          open ^= (<u32>i32x4.all_true(i32x4.eq(i32x4.shr_u(v128.not(sum), 24), zero))) << group;
        }
      }
      store<u32>(words + y * 4, open);
    }
  }
}

/** Copies the low 16 bits of each pixel's lane to the high ones. */
function bothHalves(pixels: v128): v128 {
  return v128.shuffle<i16>(pixels, pixels, 0, 0, 2, 2, 4, 4, 6, 6);
}

/** From 255ths to 32768ths. */
function toFraction(bytes: v128): v128 {
  return v128.or(i16x8.shl(bytes, 7), i16x8.shr_u(bytes, 1));
}

function atLeast(value: f32, bound: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(value), f32x4.splat(bound)), 0);
}

function atMost(value: f32, bound: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(value), f32x4.splat(bound)), 0);
}
