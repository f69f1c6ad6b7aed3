// Compiles the shaders. That is slow, so a context keeps its program for the next stage on the same canvas.
import { fail } from '../../checks.js';
import { fragmentShader, vertexShader } from './shaders.js';
import type { Gl } from './surface.js';

const programs = /* @__PURE__ */ new WeakMap<Gl, WebGLProgram>();

/** @param units - How many textures it chooses among. */
export function programOf(gl: Gl, units: number): WebGLProgram {
  const kept = programs.get(gl);
  // It stops being a program when the context is lost.
  if (kept && gl.isProgram(kept)) return kept;
  const program = link(gl, vertexShader(), fragmentShader(units));
  programs.set(gl, program);
  return program;
}

function link(gl: Gl, vertexSource: string, fragmentSource: string): WebGLProgram {
  const program = gl.createProgram();
  const add = (type: number, source: string): WebGLShader => {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  };
  const shaders = [add(gl.VERTEX_SHADER, vertexSource), add(gl.FRAGMENT_SHADER, fragmentSource)];
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const log =
      shaders.map((shader) => gl.getShaderInfoLog(shader)).join('') || gl.getProgramInfoLog(program);
    fail('WEBGL_FAILED', 'webgl()', `the driver refused its shaders. Use canvas 2D, on a new canvas. ${log}`);
  }
  for (const shader of shaders) gl.deleteShader(shader);
  return program;
}
