// Compiles shaders. That is slow, so a context keeps its programs for the next stage on the same canvas.
import { fail } from '../../checks.js';
import type { Gl } from './surface.js';

const kept = /* @__PURE__ */ new WeakMap<Gl, Map<string, Program>>();

/** It starts compiling at once and waits only when it is first used, so make several before using any. */
export class Program {
  readonly handle: WebGLProgram;
  /** False until `finish` has been called. */
  isReady = false;
  private readonly gl: Gl;
  private readonly shaders: WebGLShader[] = [];
  private readonly uniforms = new Map<string, WebGLUniformLocation | null>();

  constructor(gl: Gl, vertexSource: string, fragmentSource: string) {
    this.gl = gl;
    this.handle = gl.createProgram();
    this.add(gl.VERTEX_SHADER, vertexSource);
    this.add(gl.FRAGMENT_SHADER, fragmentSource);
    gl.linkProgram(this.handle);
  }

  /** Null if the program has no use for it, and WebGL ignores a value for null. */
  uniform(name: string): WebGLUniformLocation | null {
    if (!this.uniforms.has(name)) this.uniforms.set(name, this.gl.getUniformLocation(this.handle, name));
    return this.uniforms.get(name)!;
  }

  finish(): void {
    const { gl, handle, shaders } = this;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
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

  private add(type: number, source: string): void {
    const { gl } = this;
    const shader = gl.createShader(type);
    // A lost context makes none.
    if (!shader) return;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(this.handle, shader);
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
