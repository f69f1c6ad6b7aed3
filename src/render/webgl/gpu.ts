// One life of a context, and the state that every pipeline sets through it.
import { ITEMS_IN_A_ROW } from './data-texture.js';
import type { Pass, Pipeline } from './pass.js';
import type { Program } from './program.js';
import type { Device, Gl, Surface } from './surface.js';

/** More would slow every pixel down, for few calls saved. */
const MOST_UNITS = 16;
/** This unit and the next 14 are for data that vertex shaders read. */
export const FIRST_DATA_UNIT = MOST_UNITS;

// Blend factors, as WebGL numbers them.
export const ZERO = 0;
export const ONE = 1;
const ONE_MINUS_SRC_COLOR = 0x301;
const SRC_ALPHA = 0x302;
export const ONE_MINUS_SRC_ALPHA = 0x303;
const DST_ALPHA = 0x304;
export const ONE_MINUS_DST_ALPHA = 0x305;
export const DST_COLOR = 0x306;
const ONE_MINUS_DST_COLOR = 0x307;

/** For the source's and the target's colour, and then for their opacity. */
export type Factors = readonly [number, number, number, number];

/** By the modes of pass.ts. Those for multiplying are right only on an opaque target. */
export const FACTORS: readonly Factors[] = [
  [ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA],
  [ONE, ONE, ONE, ONE],
  [DST_COLOR, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA],
  [ONE, ONE_MINUS_SRC_COLOR, ONE, ONE_MINUS_SRC_ALPHA],
  [ZERO, ONE_MINUS_SRC_ALPHA, ZERO, ONE_MINUS_SRC_ALPHA],
  [DST_ALPHA, ONE_MINUS_SRC_ALPHA, ZERO, ONE],
  [ONE_MINUS_DST_COLOR, ZERO, ONE_MINUS_DST_ALPHA, ZERO],
  [ZERO, SRC_ALPHA, ZERO, SRC_ALPHA],
];

interface ProvokingVertex {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

export class Gpu implements Device {
  readonly gl: Gl;
  readonly longestSide: number;
  /** How many textures a pass can draw from. The mask has the next unit. */
  readonly units: number;
  lost: boolean;
  textures = 0;
  bytes = 0;
  /** Counters for the stats, which reset them each frame. */
  drawCalls = 0;
  quads = 0;
  sentBytes = 0;
  private readonly pipelines = new Map<object, Pipeline>();

  // What the context is set to.
  readonly boundData: (WebGLTexture | null)[] = [];
  private readonly bound: (Surface | null)[];
  private activeUnit = -1;
  private target: Surface | null = null;
  private factors: Factors | null = null;
  private program: Program | null = null;

  constructor(gl: Gl) {
    this.gl = gl;
    this.lost = gl.isContextLost();
    // A context that is lost already answers null.
    this.longestSide = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? 2048;
    const allUnits = (gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS) as number | null) ?? MOST_UNITS;
    this.units = Math.min(allUnits, MOST_UNITS) - 1;
    this.bound = Array.from({ length: this.units + 1 }, () => null);

    // Metal and Direct3D take flat values from a triangle's first vertex, and are slow to pretend otherwise.
    const provoking = gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
    gl.disable(gl.DITHER);
  }

  /** The most that a `DataTexture` can hold. */
  get mostItems(): number {
    return this.longestSide * ITEMS_IN_A_ROW;
  }

  /** The one of its class, made on first use. */
  pipeline<T extends Pipeline>(Class: new (gpu: Gpu) => T): T {
    if (!this.pipelines.has(Class)) this.pipelines.set(Class, new Class(this));
    return this.pipelines.get(Class) as T;
  }

  run(pass: Pass): void {
    if (pass.scissor.width <= 0 || pass.scissor.height <= 0) return;
    this.aimAt(pass);
    pass.pipeline.draw(pass);
  }

  activate(unit: number): void {
    if (unit !== this.activeUnit) this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    this.activeUnit = unit;
  }

  use(program: Program): void {
    if (!program.isReady) program.finish();
    if (program !== this.program) this.gl.useProgram(program.handle);
    this.program = program;
  }

  /** Uses a program, binds the pass's textures from unit 0 on, and sets the uniforms of `SCOPE` in shaders.ts. */
  useFor(pass: Pass, program: Program): void {
    const { gl } = this;
    const { scissor, mask, target } = pass;
    const { x, y, width, height } = target.box;
    this.use(program);
    for (let unit = 0; unit < pass.units; unit++) this.bind(unit, pass.textures[unit]!);
    // Only the canvas has its bottom row first.
    if (target.surface) gl.uniform4f(program.uniform('targetBox'), x, y, width, height);
    else gl.uniform4f(program.uniform('targetBox'), 0, height, width, -height);
    gl.uniform4f(
      program.uniform('area'),
      scissor.x,
      scissor.y,
      scissor.x + scissor.width,
      scissor.y + scissor.height,
    );
    gl.uniform1i(program.uniform('masked'), +(mask.surface !== null));
    if (!mask.surface) return;
    this.bind(this.units, mask.surface);
    gl.uniform1i(program.uniform('mask'), this.units);
    gl.uniform4f(program.uniform('maskBox'), mask.box.x, mask.box.y, mask.box.width, mask.box.height);
  }

  blend(factors: Factors): void {
    if (factors !== this.factors) this.gl.blendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    this.factors = factors;
  }

  dispose(): void {
    for (const pipeline of this.pipelines.values()) pipeline.dispose?.();
    this.pipelines.clear();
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
    gl.scissor(left, surface ? top : height - top - down, across, down);
  }

  private bind(unit: number, surface: Surface | null): void {
    if (this.bound[unit] === surface) return;
    this.bound[unit] = surface;
    this.activate(unit);
    this.gl.bindTexture(this.gl.TEXTURE_2D, surface && surface.texture);
  }
}
