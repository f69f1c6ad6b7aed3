// The program and buffers of a context, until it is lost, and the GL calls that carry out a pass.
import * as layout from '../../../assembly/layout.js';
import { NORMAL } from '../../draw/blend.js';
import { CLEAR, INVERT, MULTIPLY, type Pass } from './pass.js';
import { programOf } from './program.js';
import { ENTRIES_IN_A_ROW, TABLE_ROWS } from './shaders.js';
import { createTexture, type Device, type Gl, type Surface } from './surface.js';

/** This instance is white, and covers any target. */
const COVER = 0;

/** More would slow every pixel down, for few calls saved. */
const MOST_UNITS = 16;
/** Up to this many instances are multiplied one by one, which is cheaper than covering the target twice. */
const FEW_MULTIPLIED = 64;
/** A rotated grid, as x and y in pixels. */
const SAMPLES = [-0.125, -0.375, 0.375, -0.125, 0.125, 0.375, -0.375, 0.125];

// Blend factors, as WebGL numbers them.
const ZERO = 0;
const ONE = 1;
const ONE_MINUS_SRC_COLOR = 0x301;
const SRC_ALPHA = 0x302;
const ONE_MINUS_SRC_ALPHA = 0x303;
const DST_ALPHA = 0x304;
const ONE_MINUS_DST_ALPHA = 0x305;
const DST_COLOR = 0x306;
const ONE_MINUS_DST_COLOR = 0x307;

/** For the source's and the target's colour, and then for their opacity. */
type Factors = readonly [number, number, number, number];

/** By a pass's mode. */
const FACTORS: readonly Factors[] = [
  [ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA],
  [ONE, ONE, ONE, ONE],
  [DST_COLOR, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA],
  [ONE, ONE_MINUS_SRC_COLOR, ONE, ONE_MINUS_SRC_ALPHA],
  [ZERO, ONE_MINUS_SRC_ALPHA, ZERO, ONE_MINUS_SRC_ALPHA],
  [DST_ALPHA, ONE_MINUS_SRC_ALPHA, ZERO, ONE],
  [ONE_MINUS_DST_COLOR, ZERO, ONE_MINUS_DST_ALPHA, ZERO],
  [ZERO, SRC_ALPHA, ZERO, SRC_ALPHA],
];
const MULTIPLY_COLOR: Factors = [DST_COLOR, ONE_MINUS_SRC_ALPHA, ZERO, ONE];
const BEHIND: Factors = [ONE_MINUS_DST_ALPHA, ONE, ONE_MINUS_DST_ALPHA, ONE];
const BEHIND_COLOR: Factors = [ONE_MINUS_DST_ALPHA, ONE, ZERO, ONE];

type Uniforms = Record<
  'targetBox' | 'maskBox' | 'samplePoint' | 'area' | 'opaque' | 'masked',
  WebGLUniformLocation | null
>;

export class Gpu implements Device {
  readonly gl: Gl;
  readonly longestSide: number;
  /** How many textures a pass can draw from. The mask has the next unit, then come the table and uploads. */
  readonly units: number;
  lost = false;
  textures = 0;
  bytes = 0;
  /** Counters for the stats, which reset them each frame. */
  drawCalls = 0;
  quads = 0;
  private readonly uniforms: Uniforms;
  /** Room for `capacity` records, and then for as many slots. */
  private readonly buffer: WebGLBuffer;
  private readonly table: WebGLTexture;
  private capacity = 0;

  // What the context is set to.
  private readonly bound: (Surface | null)[];
  private target: Surface | null = null;
  private factors: Factors | null = null;
  private firstInstance = -1;
  private scopeNumber = -1;
  private clearColor: number | null = null;

  constructor(gl: Gl) {
    this.gl = gl;
    // A context that is lost already answers null.
    this.longestSide = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? 1;
    const allUnits = (gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS) as number | null) ?? MOST_UNITS;
    const units = (this.units = Math.min(allUnits, MOST_UNITS) - 1);
    this.bound = Array.from({ length: units + 1 }, () => null);

    const program = programOf(gl, units);
    const find = (name: string): WebGLUniformLocation | null => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.uniform1iv(find('textures'), [...Array(units).keys()]);
    gl.uniform1i(find('mask'), units);
    gl.uniform1i(find('table'), units + 1);
    this.uniforms = {
      targetBox: find('targetBox'),
      maskBox: find('maskBox'),
      samplePoint: find('samplePoint'),
      area: find('area'),
      opaque: find('opaque'),
      masked: find('masked'),
    };

    gl.bindBuffer(gl.ARRAY_BUFFER, (this.buffer = gl.createBuffer()));
    for (let attribute = 0; attribute < 4; attribute++) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
    gl.activeTexture(gl.TEXTURE0 + units + 1);
    this.table = createTexture(gl, gl.RGBA32F, ENTRIES_IN_A_ROW * 3, TABLE_ROWS, gl.NEAREST);
    this.finishDrawing();
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
    gl.disable(gl.DITHER);
  }

  /** Empties the buffer, and makes room for this many instances. */
  resize(capacity: number): void {
    const { gl } = this;
    gl.bufferData(gl.ARRAY_BUFFER, capacity * (layout.RECORD_SIZE + 4), gl.DYNAMIC_DRAW);
    this.capacity = capacity;
    this.firstInstance = -1;
  }

  writeRecords(instance: number, words: Int32Array, firstWord: number, count: number): void {
    const { gl } = this;
    const size = layout.RECORD_SIZE;
    gl.bufferSubData(gl.ARRAY_BUFFER, instance * size, words, firstWord, (count * size) / 4);
  }

  /** Call it before the passes that use these, and `finishDrawing` after them. */
  startDrawing(slots: Int32Array, instances: number, table: Float32Array, entries: number): void {
    const { gl } = this;
    gl.bufferSubData(gl.ARRAY_BUFFER, this.capacity * layout.RECORD_SIZE, slots, 0, instances);
    const width = Math.min(entries, ENTRIES_IN_A_ROW) * 3;
    const rows = Math.ceil(entries / ENTRIES_IN_A_ROW);
    gl.activeTexture(gl.TEXTURE0 + this.units + 1);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, rows, gl.RGBA, gl.FLOAT, table, 0);
  }

  /** Leaves the context ready for images to be uploaded. */
  finishDrawing(): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + this.units + 2);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  }

  run(pass: Pass): void {
    const { gl, uniforms } = this;
    const { mode, scissor, first, count } = pass;
    if (scissor.width <= 0 || scissor.height <= 0) return;
    if (pass.scopeNumber !== this.scopeNumber) this.enter(pass);
    if (mode === CLEAR) return this.clear(pass.color);

    for (let unit = 0; unit < pass.units; unit++) this.bind(unit, pass.textures[unit]!);
    gl.uniform1i(uniforms.opaque, +(pass.opaque && mode === NORMAL));
    if (mode === INVERT) return this.invert(pass);
    this.quads += count;
    if (mode === MULTIPLY && !pass.opaque) this.multiply(pass);
    else this.draw(FACTORS[mode]!, first, count);
  }

  dispose(): void {
    const { gl } = this;
    if (this.lost) return;
    gl.deleteBuffer(this.buffer);
    gl.deleteTexture(this.table);
  }

  private enter(pass: Pass): void {
    const { gl, uniforms } = this;
    const { scissor, mask } = pass;
    this.scopeNumber = pass.scopeNumber;
    this.aimAt(pass);
    gl.uniform4f(uniforms.area, scissor.x, scissor.y, scissor.x + scissor.width, scissor.y + scissor.height);
    gl.uniform1i(uniforms.masked, +(mask.surface !== null));
    if (!mask.surface) return;
    this.bind(this.units, mask.surface);
    gl.uniform4f(uniforms.maskBox, mask.box.x, mask.box.y, mask.box.width, mask.box.height);
  }

  private aimAt({ target: { surface, box }, scissor }: Pass): void {
    const { gl } = this;
    if (surface !== this.target) {
      if (surface) surface.bindAsTarget();
      else gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      this.target = surface;
    }
    // WebGL refuses to draw to a texture that the program could read.
    for (let unit = 0; surface && unit <= this.units; unit++)
      if (this.bound[unit] === surface) this.bind(unit, null);

    // The real size is less than the box's where that is more than the GPU allows.
    const width = surface ? surface.width : gl.drawingBufferWidth;
    const height = surface ? surface.height : gl.drawingBufferHeight;
    const left = Math.round(((scissor.x - box.x) * width) / box.width);
    const top = Math.round(((scissor.y - box.y) * height) / box.height);
    const across = Math.round((scissor.width * width) / box.width);
    const down = Math.round((scissor.height * height) / box.height);
    gl.viewport(0, 0, width, height);
    // Only the canvas has its bottom row first.
    if (surface) gl.uniform4f(this.uniforms.targetBox, box.x, box.y, box.width, box.height);
    else gl.uniform4f(this.uniforms.targetBox, 0, box.height, box.width, -box.height);
    gl.scissor(left, surface ? top : height - top - down, across, down);
  }

  private clear(color: number): void {
    const { gl } = this;
    if (color !== this.clearColor) {
      const opacity = (color >>> 24) / 255;
      const scale = opacity / 255;
      gl.clearColor(
        (color & 255) * scale,
        ((color >> 8) & 255) * scale,
        ((color >> 16) & 255) * scale,
        opacity,
      );
      this.clearColor = color;
    }
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  private invert(pass: Pass): void {
    for (let sample = 0; sample < 4; sample++) {
      this.gl.colorMask(sample === 0, sample === 1, sample === 2, sample === 3);
      this.gl.uniform2fv(this.uniforms.samplePoint, SAMPLES, sample * 2, 2);
      this.draw(FACTORS[INVERT]!, pass.first, pass.count);
    }
    this.gl.colorMask(true, true, true, true);
    this.gl.uniform2f(this.uniforms.samplePoint, 0, 0);
  }

  /** Where the target is transparent, a canvas shows the source itself. No one blend function does both. */
  private multiply({ first, count, mask }: Pass): void {
    const { gl, uniforms } = this;
    if (count <= FEW_MULTIPLIED) {
      for (let instance = first; instance < first + count; instance++) {
        this.draw(MULTIPLY_COLOR, instance, 1);
        this.draw(BEHIND, instance, 1);
      }
      return;
    }
    // With white put behind the target, plain multiplying is exact. Whatever still shows of it is then taken out.
    gl.uniform1i(uniforms.masked, 0);
    this.draw(BEHIND_COLOR, COVER, 1);
    gl.uniform1i(uniforms.masked, +(mask.surface !== null));
    this.draw(FACTORS[MULTIPLY]!, first, count);
    gl.uniform1i(uniforms.masked, 0);
    gl.blendEquationSeparate(gl.FUNC_REVERSE_SUBTRACT, gl.FUNC_ADD);
    this.draw(BEHIND_COLOR, COVER, 1);
    gl.blendEquation(gl.FUNC_ADD);
    gl.uniform1i(uniforms.masked, +(mask.surface !== null));
  }

  private draw(factors: Factors, first: number, count: number): void {
    const { gl } = this;
    if (factors !== this.factors) gl.blendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    this.factors = factors;
    if (first !== this.firstInstance) {
      // WebGL2 cannot start from any instance but the first, so the attributes move instead.
      const size = layout.RECORD_SIZE;
      gl.vertexAttribPointer(0, 4, gl.FLOAT, false, size, first * size + layout.RECORD_A);
      gl.vertexAttribIPointer(1, 4, gl.UNSIGNED_INT, size, first * size + layout.RECORD_TX);
      gl.vertexAttribIPointer(2, 4, gl.UNSIGNED_INT, size, first * size + layout.RECORD_STATE);
      gl.vertexAttribIPointer(3, 1, gl.UNSIGNED_INT, 4, this.capacity * size + first * 4);
      this.firstInstance = first;
    }
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
    this.drawCalls++;
  }

  private bind(unit: number, surface: Surface | null): void {
    const { gl } = this;
    if (this.bound[unit] === surface) return;
    this.bound[unit] = surface;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, surface && surface.texture);
  }
}
