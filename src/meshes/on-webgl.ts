// Triangles on WebGL. Parts with nothing between them share a pass while they share a texture, and all of a frame's
// go up together. A pass's numbers are runs: a first index, an end and a blend mode for each.
import * as layout from '../../assembly/meshes/layout.js';
import { ADD, NORMAL } from '../draw/blend.js';
import type { Picture } from '../draw/picture.js';
import type { Placement } from '../draw/placement.js';
import type { WebglBackend } from '../render/webgl/backend.js';
import { DataTexture } from '../render/webgl/data-texture.js';
import {
  FACTORS,
  FIRST_DATA_UNIT,
  ONE,
  ONE_MINUS_DST_ALPHA,
  ZERO,
  type Factors,
  type Gpu,
} from '../render/webgl/gpu.js';
import type { Image } from '../render/webgl/images.js';
import { ERASE, MULTIPLY, type Pass, type Pipeline } from '../render/webgl/pass.js';
import { programOf, type Program } from '../render/webgl/program.js';
import type { Part, PartWriter, Triangles } from './part.js';
import { fragmentShader, PART, vertexShader } from './shaders.js';
import { blendOf, isBlank, PART_WORDS, pictureFor, TriangleList, CORNER_WORDS } from './triangle-list.js';

/** Quads have the units before it. */
const PARTS_UNIT = FIRST_DATA_UNIT + 8;
const BEHIND_COLOR: Factors = [ONE_MINUS_DST_ALPHA, ONE, ZERO, ONE];

export function drawOnWebgl(content: Triangles, at: Placement, backend: WebglBackend): void {
  backend.batcher.gpu.pipeline(TrianglePipeline).queue(content, at, backend);
}

class TrianglePipeline implements Pipeline, PartWriter {
  private readonly gpu: Gpu;
  private readonly program: Program;
  private readonly parts: DataTexture;
  private readonly attributes: WebGLVertexArrayObject;
  private readonly points: WebGLBuffer;
  private readonly corners: WebGLBuffer;
  private readonly indices: WebGLBuffer;
  private readonly list = new TriangleList();
  /** Whether the list is on the GPU, and so has been drawn by the time that more is added. */
  private isSent = false;
  /** The last pass, which is open while the batcher's number is this one. */
  private pass!: Pass;
  private passNumber = -1;
  private backend!: WebglBackend;
  private at!: Placement;

  constructor(gpu: Gpu) {
    const { gl } = (this.gpu = gpu);
    this.program = programOf(gl, vertexShader(), fragmentShader());
    this.parts = new DataTexture(gpu, PARTS_UNIT, PART);
    gl.bindVertexArray((this.attributes = gl.createVertexArray()));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.indices = gl.createBuffer()));
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.points = gl.createBuffer()));
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.corners = gl.createBuffer()));
    gl.vertexAttribIPointer(1, 4, gl.UNSIGNED_INT, 0, 0);
    gl.enableVertexAttribArray(0);
    gl.enableVertexAttribArray(1);
    gl.bindVertexArray(null);
  }

  queue(content: Triangles, at: Placement, backend: WebglBackend): void {
    this.backend = backend;
    this.at = at;
    content.write(this);
  }

  add(part: Part): void {
    if (isBlank(part)) return;
    const { list, at } = this;
    const { images } = this.backend;
    const half = pictureFor(part, at);
    // A copy that cannot be read says nothing, so that the error names the original.
    const halfImage = half === part.picture ? null : images.of(half, false);
    const picture = halfImage ? half : part.picture;
    const image = halfImage ?? images.of(picture, true);
    if (!image) return;
    let mode = blendOf(part, at);
    const pass = this.passFor(image, mode);
    if (pass.scissor.width <= 0 || pass.scissor.height <= 0) return;
    if (this.isSent) list.clear();
    this.isSent = false;

    // On an opaque target, adding is normal blending with no opacity, which the shader sees to.
    if (mode === ADD && pass.opaque) mode = NORMAL;
    if (!pass.length || pass.numbers[pass.length - 1] !== mode) {
      pass.add(list.indices.length);
      pass.add(0);
      pass.add(mode);
    }
    this.writeSource(list.add(part, picture, at), picture, image);
    pass.numbers[pass.length - 2] = list.indices.length;
  }

  draw(pass: Pass): void {
    const { gpu, program } = this;
    const { gl } = gpu;
    const { numbers } = pass;
    gpu.useFor(pass, program);
    gl.bindVertexArray(this.attributes);
    if (!this.isSent) this.send();
    gl.uniform1i(program.uniform('opaque'), +pass.opaque);
    for (let run = 0; run < pass.length; run += 3) {
      const first = numbers[run]!;
      const mode = numbers[run + 2]!;
      // With white put behind the target, plain multiplying is exact. Whatever still shows of it is then taken out.
      const needsGround = mode === MULTIPLY && !pass.opaque;
      if (needsGround) this.coverBehind(gl.FUNC_ADD);
      gpu.blend(FACTORS[mode]!);
      gl.drawElements(gl.TRIANGLES, numbers[run + 1]! - first, gl.UNSIGNED_INT, first * 4);
      gpu.drawCalls++;
      if (needsGround) this.coverBehind(gl.FUNC_REVERSE_SUBTRACT);
    }
    gl.bindVertexArray(null);
  }

  dispose(): void {
    const { gl, lost } = this.gpu;
    this.parts.release();
    if (lost) return;
    gl.deleteVertexArray(this.attributes);
    for (const buffer of [this.points, this.corners, this.indices]) gl.deleteBuffer(buffer);
  }

  private passFor({ surface }: Image, mode: number): Pass {
    const { batcher } = this.backend;
    const isOpen = this.passNumber === batcher.passNumber;
    if (isOpen && this.pass.textures[0] === surface && !(mode === ERASE && this.pass.opaque))
      return this.pass;
    const pass = batcher.addPass(this);
    if (mode === ERASE && pass.opaque) pass.opaque = batcher.canvasIsOpaque = false;
    pass.textures[pass.units++] = surface;
    this.passNumber = batcher.passNumber;
    return (this.pass = pass);
  }

  /** The matrix takes texels of the upright picture to its texture, which is 1 by 1. */
  private writeSource(part: number, { x, y, width, height, turn }: Picture, image: Image): void {
    const { f32 } = this.list.parts;
    const word = part + layout.PART_SOURCE / 4;
    const perX = image.scaleX / image.surface!.width;
    const perY = image.scaleY / image.surface!.height;
    const across = (f32[word] = Math.ceil((x % 1) + width));
    const down = (f32[word + 1] = Math.ceil((y % 1) + height));
    f32[word + 2] = (image.x + Math.floor(x) + (turn > 0 ? down : 0)) * perX;
    f32[word + 3] = (image.y + Math.floor(y) + (turn < 0 ? across : 0)) * perY;
    f32[word + 4] = turn ? 0 : perX;
    f32[word + 5] = turn * perY;
    f32[word + 6] = -turn * perX;
    f32[word + 7] = turn ? 0 : perY;
  }

  private send(): void {
    const { gl } = this.gpu;
    const { list } = this;
    const { points, corners, indices, parts } = list;
    const partCount = parts.length / PART_WORDS;
    if (partCount > this.parts.capacity) this.parts.resize(partCount * 2);
    this.parts.write(0, parts.u32, 0, partCount);
    gl.uniform1i(this.program.uniform('partData'), PARTS_UNIT);
    this.isSent = true;
    // A cover reads three vertices.
    gl.bindBuffer(gl.ARRAY_BUFFER, this.points);
    gl.bufferData(gl.ARRAY_BUFFER, points.u32, gl.STREAM_DRAW, 0, Math.max(points.length, 3 * 2));
    if (!list.hasNewShapes) return;
    list.hasNewShapes = false;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.corners);
    gl.bufferData(
      gl.ARRAY_BUFFER,
      corners.u32,
      gl.DYNAMIC_DRAW,
      0,
      Math.max(corners.length, 3 * CORNER_WORDS),
    );
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices.u32, gl.DYNAMIC_DRAW, 0, indices.length);
  }

  private coverBehind(equation: number): void {
    const { gl } = this.gpu;
    const covers = this.program.uniform('covers');
    this.gpu.blend(BEHIND_COLOR);
    gl.blendEquationSeparate(equation, gl.FUNC_ADD);
    gl.uniform1i(covers, 1);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.uniform1i(covers, 0);
    gl.blendEquation(gl.FUNC_ADD);
    this.gpu.drawCalls++;
  }
}
