// A filter from a game's own GLSL.
import { MATRICES, OWN_VALUES } from '../../../assembly/effects/layout.js';
import { holdError } from '../../callbacks.js';
import { fail, finite, object, reject, show } from '../../checks.js';
import { BaseFilter, checkFilters } from '../../effects/filter.js';
import { OWN_SHADER, type Plan, type Shader } from '../../effects/plan.js';
import { preamble, VERTEX_SHADER } from '../../effects/shaders.js';
import { ZelkovaError } from '../../errors.js';
import type { Rect } from '../../geometry.js';
import { checkKeys } from '../../option-keys.js';
import type { Filter } from '../../scene/effect.js';
import type { Gpu } from './gpu.js';
import { programOf } from './program.js';

const SUBJECT = 'shaderFilter';
const MOST_NUMBERS = 256;
/** The reach comes first among its values, and then the uniforms. */
const FIRST_UNIFORM = 1;

/** By name: a number for a `float`, and a list for a `vec2`, `vec3` or `vec4`, or an array of any of those. */
export type Uniforms = Record<string, number | readonly number[]>;

/** For {@link shaderFilter}. */
export interface ShaderFilterOptions<U extends Uniforms = Uniforms> {
  /**
   * GLSL ES 3.00, with no `#version` and no `main`. It defines `vec4 shade(vec2 point)`, and reads the picture with
   * `vec4 pixelAt(vec2 point)`. Points are in the node's own space, and colours are premultiplied.
   */
  source: string;
  /** The first value of each uniform that the source declares. They can have 256 numbers in all. */
  uniforms?: U;
  /** How far from its point it reads or paints, in the node's units, up to 1,024. 0 by default. */
  reach?: number;
  /** What to apply in its place where WebGL is not drawing. It may be empty, but has to be given. */
  fallback: readonly Filter[];
}

/** What {@link shaderFilter} makes. */
export interface ShaderFilter<U extends Uniforms = Uniforms> extends Filter {
  /** Set one to change it. A list is copied in, and reads as a frozen copy. */
  readonly uniforms: { -readonly [Name in keyof U]: U[Name] extends number ? number : readonly number[] };
  /** See {@link ShaderFilterOptions.reach}. */
  reach: number;
}

interface Slot {
  /** Where it starts among the uniforms' numbers, and how many it has. */
  readonly first: number;
  readonly count: number;
}

class OwnShader extends BaseFilter {
  readonly uniforms: Uniforms = {};
  override readonly $hasGrain = true;
  override readonly $fallback: readonly BaseFilter[];
  private readonly source: string;
  private readonly slots: Map<string, Slot>;
  /** Null where it did not compile. */
  private readonly shaders = new WeakMap<Gpu, Shader | null>();

  constructor(source: string, uniforms: Uniforms, fallback: readonly BaseFilter[]) {
    const slots = new Map<string, Slot>();
    let total = 0;
    for (const [name, value] of Object.entries(uniforms)) {
      slots.set(name, { first: total, count: typeof value === 'number' ? 1 : value?.length | 0 });
      total += slots.get(name)!.count;
    }
    if (total > MOST_NUMBERS)
      fail('INVALID_ARGUMENT', SUBJECT, `the uniforms can have at most ${MOST_NUMBERS} numbers.`);
    super(SUBJECT, FIRST_UNIFORM + total);
    this.source = source;
    this.slots = slots;
    this.$fallback = fallback;
    for (const [name, slot] of slots) this.addUniform(name, slot, typeof uniforms[name] === 'number');
    // Setting a misspelt one then throws.
    Object.assign(Object.freeze(this.uniforms), uniforms);
  }

  get reach(): number {
    return this.$values[0]!;
  }

  set reach(value: number) {
    this.$setLength(0, 'reach', value);
  }

  get $reach(): number {
    let sum = 0;
    for (let i = 0; i < this.$fallback.length; i++) sum += this.$fallback[i]!.$reach;
    return Math.max(sum, this.$values[0]!);
  }

  override $around({ x, y, width, height }: Rect): Rect {
    const { reach } = this;
    return { x: x - reach, y: y - reach, width: width + 2 * reach, height: height + 2 * reach };
  }

  $plan(plan: Plan): void {
    const { gpu, density } = plan;
    if (gpu && !this.shaders.has(gpu)) this.shaders.set(gpu, this.compile(gpu));
    const shader = gpu && this.shaders.get(gpu);
    if (!shader) {
      for (let i = 0; i < this.$fallback.length; i++) this.$fallback[i]!.$plan(plan);
      return;
    }
    const { $values: own } = this;
    const step = plan.add(OWN_SHADER, MATRICES + ((own.length + 3) & ~3));
    step.shader = shader;
    plan.isSoft = false;
    for (let axis = 0; axis < 2; axis++) step.reach[axis] = Math.ceil(own[0]! * density[axis]!);
    for (let i = FIRST_UNIFORM; i < own.length; i++) step.values[MATRICES + i - FIRST_UNIFORM] = own[i]!;
  }

  private addUniform(name: string, { first, count }: Slot, isNumber: boolean): void {
    const at = FIRST_UNIFORM + first;
    const what = `the uniform ${show(name)}`;
    const setList = (list: readonly number[]): void => {
      if (typeof list !== 'object' || list?.length !== count || !count)
        reject(SUBJECT, what, count ? `a list of ${count} numbers` : 'a number or a list of numbers', list);
      for (let i = 0; i < count; i++)
        if (!Number.isFinite(list[i])) finite(SUBJECT, `${what}[${i}]`, list[i]);
      this.$values.set(list, at);
      this.$changed();
    };
    Object.defineProperty(this.uniforms, name, {
      enumerable: true,
      get: () => (isNumber ? this.$values[at] : Object.freeze([...this.$values.subarray(at, at + count)])),
      set: isNumber ? (value: number) => this.$set(at, finite(SUBJECT, what, value)) : setList,
    });
  }

  /** A fault is held for the frame's caller. */
  private compile({ gl }: Gpu): Shader | null {
    const program = programOf(gl, VERTEX_SHADER, fragmentShader(this.source));
    const { handle } = program;
    if (!handle || gl.isContextLost()) return null;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) {
      const logs = gl.getAttachedShaders(handle)!.map((shader) => gl.getShaderInfoLog(shader));
      return refuse(describeLog(logs.join('') || gl.getProgramInfoLog(handle)!, this.source));
    }
    const types: number[] = [gl.FLOAT, gl.FLOAT_VEC2, gl.FLOAT_VEC3, gl.FLOAT_VEC4];
    const setters: ((values: Float32Array, first: number) => void)[] = [];
    for (let i = 0; i < (gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) as number); i++) {
      const { name: fullName, type, size } = gl.getActiveUniform(handle, i)!;
      const name = fullName.replace(/\[0]$/, '');
      if (name === 'zValues' || name === 'zInput') continue;
      const slot = this.slots.get(name);
      const width = types.indexOf(type) + 1;
      if (!width)
        return refuse(`the uniform ${show(name)} must be a float, vec2, vec3 or vec4, or an array of those.`);
      // A driver may drop the unused end of an array.
      if (!slot || slot.count < width * size || (name === fullName && slot.count > width))
        return refuse(
          `the uniform ${show(name)} takes ${width * size} numbers, but was given ${slot?.count ?? 0}.`,
        );
      const method = `uniform${width}fv` as 'uniform1fv';
      const place = program.uniform(fullName);
      setters.push((values, first) => gl[method](place, values, first + MATRICES + slot.first, width * size));
    }
    return {
      program,
      setUniforms(values, first) {
        for (let i = 0; i < setters.length; i++) setters[i]!(values, first);
      },
    };
  }
}

/**
 * A filter from the game's own GLSL, for `node.filters`. If the source does not compile, the frame throws
 * INVALID_SHADER once all of it has been drawn, and the fallback is used from then on.
 */
export function shaderFilter<U extends Uniforms = Record<never, never>>(
  options: ShaderFilterOptions<U>,
): ShaderFilter<U> {
  checkKeys(SUBJECT, 'the options', options, ['source', 'uniforms', 'reach', 'fallback']);
  const { source, uniforms = {}, reach = 0, fallback } = options;
  if (typeof source !== 'string') reject(SUBJECT, 'source', 'a string of GLSL', source);
  if (!Array.isArray(fallback))
    reject(SUBJECT, 'fallback', 'an array of the filters to use without WebGL, which may be empty', fallback);
  const standIns = checkFilters(SUBJECT, 'fallback', fallback);
  if (standIns.some((filter) => filter.$fallback))
    fail(
      'INVALID_ARGUMENT',
      SUBJECT,
      'the fallback is for where WebGL is not drawing, so it cannot hold a shader.',
    );
  const filter = new OwnShader(source, object(SUBJECT, 'uniforms', uniforms), standIns);
  filter.reach = reach;
  return filter as Filter as ShaderFilter<U>;
}

function fragmentShader(source: string): string {
  const own = `zValues[${OWN_VALUES / 4}]`;
  return `${preamble(MATRICES)}vec4 pixelAt(vec2 point) { return zAt(point * ${own}.xy + ${own}.zw); }
vec4 shade(vec2 point);
vec4 zKernel(vec2 point) { return shade((point - ${own}.zw) / ${own}.xy); }
#line 1
${source}`;
}

function describeLog(log: string, source: string): string {
  const [, line, problem] = /\b0[:(](\d+)\W*(.*)/.exec(log) ?? [];
  const text = line && source.split('\n')[+line - 1]?.trim();
  if (!text)
    return `the source does not compile. Does it define vec4 shade(vec2 point)? ${log.replaceAll('\0', '').trim()}`;
  return `line ${line} of the source does not compile: ${problem}\n${line} | ${text}`;
}

function refuse(problem: string): null {
  holdError(new ZelkovaError('INVALID_SHADER', `${SUBJECT}: ${problem}`));
  return null;
}
