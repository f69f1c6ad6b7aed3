// Compiles shaders. That is slow, so a context keeps its programs for the next stage on the same canvas.
import { fail } from '../../checks.js';
import type { Gl } from './surface.js';

const kept = /* @__PURE__ */ new WeakMap<Gl, Map<string, Program>>();

/** It starts compiling at once and waits only when it is first used, so make several before using any. */
export class Program {
  /** Null if the context was lost at the time, in Safari. */
  readonly handle: WebGLProgram | null;
  /** False until `finish` has been called. */
  isReady = false;
  private readonly gl: Gl;
  private readonly shaders: WebGLShader[] = [];
  private readonly uniforms = new Map<string, WebGLUniformLocation | null>();

  constructor(gl: Gl, vertexSource: string, fragmentSource: string) {
    this.gl = gl;
    this.handle = gl.createProgram();
    if (!this.handle) return;
    this.add(this.handle, gl.VERTEX_SHADER, vertexSource);
    this.add(this.handle, gl.FRAGMENT_SHADER, fragmentSource);
    gl.linkProgram(this.handle);
  }

  /** Null if the program has no use for it, and WebGL ignores a value for null. */
  uniform(name: string): WebGLUniformLocation | null {
    const { gl, handle, uniforms } = this;
    if (!uniforms.has(name)) uniforms.set(name, handle && gl.getUniformLocation(handle, name));
    return uniforms.get(name)!;
  }

  finish(): void {
    const { gl, handle, shaders } = this;
    if (handle && !gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      const log =
        shaders.map((shader) => gl.getShaderInfoLog(shader)).join('') || gl.getProgramInfoLog(handle);
      fail(
        'WEBGL_FAILED',
        'webgl()',
        `the driver refused its shaders. Use canvas 2D, on a new canvas. ${log}`,
      );
    }
    for (const shader of shaders) gl.deleteShader(shader);
    this.isReady = true;
  }

  private add(handle: WebGLProgram, type: number, source: string): void {
    const { gl } = this;
    const shader = gl.createShader(type);
    // A lost context makes none.
    if (!shader) return;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
    this.shaders.push(shader);
  }
}

export function programOf(gl: Gl, vertexSource: string, fragmentSource: string): Program {
  const programs = kept.get(gl) ?? new Map<string, Program>();
  const old = programs.get(vertexSource + fragmentSource);
  // It stops being a program when the context is lost.
  if (old && gl.isProgram(old.handle)) return old;
  const program = new Program(gl, vertexSource, fragmentSource);
  kept.set(gl, programs.set(vertexSource + fragmentSource, program));
  return program;
}
