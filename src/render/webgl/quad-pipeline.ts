// Draws quads with the cheapest program that can. A pass's numbers are runs: a first quad and a mode for each, and
// then the end of the last.
import { NORMAL } from '../../draw/blend.js';
import { DataTexture } from './data-texture.js';
import {
  DST_COLOR,
  FACTORS,
  FIRST_DATA_UNIT,
  ONE,
  ONE_MINUS_DST_ALPHA,
  ONE_MINUS_SRC_ALPHA,
  ZERO,
} from './gpu.js';
import type { Factors, Gpu } from './gpu.js';
import { INVERT, MULTIPLY, type Pass, type Pipeline } from './pass.js';
import { programOf, type Program } from './program.js';
import * as shaders from './shaders.js';
import { FLASHES, MASKED, SOFT } from './shaders.js';

/** This quad is white, and covers any target. */
const COVER = 0;
/** So many have their corners numbered in 16 bits. The last such number is reserved. */
const MOST_IN_A_CALL = 16_383;
const CORNERS = [0, 1, 2, 2, 1, 3];
/** Up to this many quads are multiplied one by one, which is cheaper than covering the target twice. */
const FEW_MULTIPLIED = 64;
/** A rotated grid, as x and y in pixels. */
const SAMPLES = [-0.125, -0.375, 0.375, -0.125, 0.125, 0.375, -0.375, 0.125];

const MULTIPLY_COLOR: Factors = [DST_COLOR, ONE_MINUS_SRC_ALPHA, ZERO, ONE];
const BEHIND: Factors = [ONE_MINUS_DST_ALPHA, ONE, ONE_MINUS_DST_ALPHA, ONE];
const BEHIND_COLOR: Factors = [ONE_MINUS_DST_ALPHA, ONE, ZERO, ONE];

/** From the cheapest. They are few, so that all can be made before the first frame. */
const ABILITIES: readonly shaders.Abilities[] = [
  { units: 1, can: 0 },
  { units: 1, can: SOFT | FLASHES },
  { units: 2, can: SOFT | FLASHES },
  { units: 4, can: SOFT | FLASHES | MASKED },
  { units: Infinity, can: SOFT | FLASHES | MASKED },
];

interface Variant extends shaders.Abilities {
  readonly program: Program;
}

export const RECORD_UNIT = FIRST_DATA_UNIT;
export const SLOT_UNIT = FIRST_DATA_UNIT + 1;
const TABLE_UNIT = FIRST_DATA_UNIT + 2;
/** The last for data, which leaves those between to other pipelines. */
export const PLACE_UNIT = FIRST_DATA_UNIT + 14;

/** What the shaders read about each quad. */
export interface QuadData {
  readonly records: DataTexture;
  readonly slots: DataTexture;
  readonly places: DataTexture;
  /** The uniforms of these names. `kept` is 0 for records in device pixels. */
  readonly kept: number;
  readonly layer?: Float32Array;
}

export class QuadPipeline implements Pipeline, QuadData {
  readonly kept = 0;
  // What the shaders read. Their users fill them.
  readonly records: DataTexture;
  readonly slots: DataTexture;
  readonly places: DataTexture;
  readonly table: DataTexture;
  private readonly gpu: Gpu;
  private readonly variants: Variant[];
  private readonly corners: WebGLBuffer;
  private readonly surfaceIds: Int32Array;
  private program!: Program;
  /** The quad that the program counts from. */
  private base = -1;

  constructor(gpu: Gpu) {
    const { gl } = (this.gpu = gpu);
    this.variants = ABILITIES.map(({ units, can }) => {
      const able = { units: Math.min(units, gpu.units), can };
      return { ...able, program: programOf(gl, shaders.vertexShader(able), shaders.fragmentShader(able)) };
    });
    this.surfaceIds = new Int32Array(gpu.units);
    this.records = new DataTexture(gpu, RECORD_UNIT, shaders.RECORD);
    this.slots = new DataTexture(gpu, SLOT_UNIT, shaders.SLOT);
    this.places = new DataTexture(gpu, PLACE_UNIT, shaders.PLACE);
    this.table = new DataTexture(gpu, TABLE_UNIT, shaders.ENTRY);
    for (const data of [this.records, this.slots, this.places, this.table]) data.resize(1);

    const corners = new Uint16Array(MOST_IN_A_CALL * 6);
    for (let i = 0; i < corners.length; i++) corners[i] = ((i / 6) << 2) + CORNERS[i % 6]!;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.corners = gl.createBuffer()));
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, corners, gl.STATIC_DRAW);
    for (const variant of this.variants) if (!variant.program.isReady) this.prepare(variant);
  }

  draw(pass: Pass, data: QuadData = this): void {
    const { gl } = this.gpu;
    const { numbers } = pass;
    this.chooseProgram(pass);
    data.records.bind();
    data.slots.bind();
    (data.kept === shaders.KEPT_SPRITES ? data : this).places.bind();
    gl.uniform1i(this.program.uniform('kept'), data.kept);
    if (data.layer) gl.uniform4fv(this.program.uniform('layer'), data.layer);
    gl.uniform1i(this.program.uniform('opaque'), +pass.opaque);
    const isMasked = pass.mask.surface !== null;
    const isWhitened = !pass.opaque && multipliesMany(pass);
    if (isWhitened) this.coverBehind(isMasked);
    for (let run = 0; run + 2 < pass.length; run += 2) {
      const first = numbers[run]!;
      const mode = numbers[run + 1]!;
      const count = numbers[run + 2]! - first;
      if (mode === INVERT) this.invert(first, count);
      else if (mode === MULTIPLY && !pass.opaque && !isWhitened) this.multiply(first, count, isMasked);
      else this.drawQuads(FACTORS[mode]!, first, count);
      if (mode !== INVERT) this.gpu.quads += count;
    }
    if (isWhitened) this.uncover(isMasked);
  }

  dispose(): void {
    for (const data of [this.records, this.slots, this.places, this.table]) data.release();
    if (!this.gpu.lost) this.gpu.gl.deleteBuffer(this.corners);
  }

  private prepare({ program, units }: Variant): void {
    const { gl } = this.gpu;
    this.gpu.use(program);
    gl.uniform1iv(program.uniform('textures'), [...Array(units).keys()]);
    ['recordData', 'slotData', 'entryData'].forEach((name, i) =>
      gl.uniform1i(program.uniform(name), FIRST_DATA_UNIT + i),
    );
    gl.uniform1i(program.uniform('placeData'), PLACE_UNIT);
    // Many drivers finish compiling only at the first draw. This quad is empty.
    this.gpu.blend(FACTORS[0]!);
    gl.drawElements(gl.TRIANGLES, 6, gl.UNSIGNED_SHORT, 0);
  }

  private chooseProgram(pass: Pass): void {
    const { variants, surfaceIds } = this;
    const needs = pass.needs | (pass.mask.surface ? MASKED : 0);
    let index = 0;
    while (variants[index]!.units < pass.units || needs & ~variants[index]!.can) index++;
    const { program, units } = variants[index]!;
    this.gpu.useFor(pass, program);
    if (program !== this.program) this.base = -1;
    this.program = program;
    if (units === 1) return;
    for (let unit = 0; unit < units; unit++)
      surfaceIds[unit] = unit < pass.units ? pass.textures[unit]!.id : 0;
    this.gpu.gl.uniform1iv(program.uniform('surfaces'), surfaceIds, 0, units);
  }

  private invert(first: number, count: number): void {
    const { gl } = this.gpu;
    const samplePoint = this.program.uniform('samplePoint');
    for (let sample = 0; sample < 4; sample++) {
      gl.colorMask(sample === 0, sample === 1, sample === 2, sample === 3);
      gl.uniform2fv(samplePoint, SAMPLES, sample * 2, 2);
      this.drawQuads(FACTORS[INVERT]!, first, count);
    }
    gl.colorMask(true, true, true, true);
    gl.uniform2f(samplePoint, 0, 0);
  }

  /** Where the target is transparent, a canvas shows the source itself. No one blend function does both. */
  private multiply(first: number, count: number, isMasked: boolean): void {
    if (count <= FEW_MULTIPLIED) {
      for (let quad = first; quad < first + count; quad++) {
        this.drawQuads(MULTIPLY_COLOR, quad, 1);
        this.drawQuads(BEHIND, quad, 1);
      }
      return;
    }
    this.coverBehind(isMasked);
    this.drawQuads(FACTORS[MULTIPLY]!, first, count);
    this.uncover(isMasked);
  }

  /** Takes out whatever still shows of that white. */
  private uncover(isMasked: boolean): void {
    const { gl } = this.gpu;
    gl.blendEquationSeparate(gl.FUNC_REVERSE_SUBTRACT, gl.FUNC_ADD);
    this.coverBehind(isMasked);
    gl.blendEquation(gl.FUNC_ADD);
  }

  /** With white put behind the target's colours, plain multiplying is exact, and so is normal blending. */
  private coverBehind(isMasked: boolean): void {
    const { gl } = this.gpu;
    gl.uniform1i(this.program.uniform('masked'), 0);
    this.drawQuads(BEHIND_COLOR, COVER, 1);
    gl.uniform1i(this.program.uniform('masked'), +isMasked);
  }

  private drawQuads(factors: Factors, first: number, count: number): void {
    const { gpu } = this;
    const { gl } = gpu;
    gpu.blend(factors);
    for (const end = first + count; first < end;) {
      const drawn = Math.min(end - first, MOST_IN_A_CALL);
      if (this.base < 0 || first < this.base || first + drawn > this.base + MOST_IN_A_CALL)
        gl.uniform1i(this.program.uniform('base'), (this.base = first));
      gl.drawElements(gl.TRIANGLES, drawn * 6, gl.UNSIGNED_SHORT, (first - this.base) * 12);
      gpu.drawCalls++;
      first += drawn;
    }
  }
}

/** Whether many quads multiply, in however many runs, and all the others blend normally. */
function multipliesMany({ numbers, length }: Pass): boolean {
  let count = 0;
  for (let run = 0; run + 2 < length; run += 2) {
    if (numbers[run + 1] === MULTIPLY) count += numbers[run + 2]! - numbers[run]!;
    else if (numbers[run + 1] !== NORMAL) return false;
  }
  return count > FEW_MULTIPLIED;
}
