// Filtering for WebGL: a pass for each step of a plan, from one spare layer to another.
import { MATRICES } from '../../assembly/effects/layout.js';
import type { Layer } from '../draw/backend.js';
import { KeptLayer, roomFor } from '../paint/layers.js';
import * as cache from '../paint/pixel-cache.js';
import type { CachedGroups } from '../render/cached-groups.js';
import type { GlLayer, WebglBackend } from '../render/webgl/backend.js';
import type { Factors, Gpu } from '../render/webgl/gpu.js';
import type { Pass, Pipeline } from '../render/webgl/pass.js';
import { programOf, type Program } from '../render/webgl/program.js';
import { paintSource } from './in-memory.js';
import { keepWhileUsed, noteUse } from './leftovers.js';
import { MOST_VALUES, type Plan, type Shader, type Step } from './plan.js';
import { fragmentShader, VERTEX_SHADER } from './shaders.js';

const REPLACE: Factors = [1, 0, 1, 0];
// A spare layer's version says whether a step has it.
const FREE = 0;
const TAKEN = 1;

export class FilterPipeline implements Pipeline {
  private readonly gpu: Gpu;
  private readonly programs: (Program | undefined)[] = [];
  private readonly all = new Set<KeptLayer>();
  private readonly spares: KeptLayer[] = [];
  // For the passes that wait to be drawn: their values, end to end, and any shaders of their own.
  private values = new Float32Array(MOST_VALUES);
  private valueCount = 0;
  private readonly shaders: (Shader | null)[] = [];
  private queued = 0;

  constructor(gpu: Gpu) {
    this.gpu = gpu;
  }

  /** Paints the records, and leaves what the plan makes of them in `result`. */
  filter(plan: Plan, result: Layer, groups: CachedGroups, first: number, end: number): void {
    const { steps, count, last } = plan;
    try {
      for (let i = 0; i < count; i++) {
        const step = steps[i]!;
        const layer = step === last ? result : this.take(step, groups);
        if (i) this.addPass(step, layer as GlLayer, groups.backend as WebglBackend);
        else paintSource(plan, layer, groups, first, end);
        if (step.input?.isLastReadBy(step)) this.free(step.input);
        if (step.second?.isLastReadBy(step)) this.free(step.second);
      }
    } finally {
      for (let i = 0; i < count; i++) this.free(steps[i]!);
    }
  }

  draw(pass: Pass): void {
    const { gpu, values, shaders } = this;
    const { gl } = gpu;
    const { numbers } = pass;
    const kernel = numbers[0]!;
    const first = numbers[1]!;
    const index = numbers[3]!;
    const shader = shaders[index];
    const program =
      shader?.program ?? (this.programs[kernel] ??= programOf(gl, VERTEX_SHADER, fragmentShader(kernel)));
    gpu.useFor(pass, program);
    if (pass.units > 1) gl.uniform1i(program.uniform('zSecond'), 1);
    gl.uniform4fv(program.uniform('zValues'), values, first, shader ? MATRICES : numbers[2]!);
    shader?.setUniforms(values, first);
    gpu.blend(REPLACE);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gpu.drawCalls++;
    shaders[index] = null;
    if (index === this.queued - 1) this.queued = this.valueCount = 0;
  }

  dispose(): void {
    for (const spare of this.all) cache.evict(spare);
  }

  private addPass(step: Step, { surface }: GlLayer, { batcher }: WebglBackend): void {
    const { length, second } = step;
    const pass = batcher.addPass(this);
    pass.target.surface = surface;
    pass.target.box.set(0, 0, surface.width, surface.height);
    pass.scissor.set(0, 0, step.width, step.height);
    pass.mask.surface = null;
    pass.textures[pass.units++] = this.layerOf(step.input!).surface;
    if (second) pass.textures[pass.units++] = this.layerOf(second).surface;
    pass.add(step.kernel);
    pass.add(this.valueCount);
    pass.add(length);
    pass.add(this.queued);
    this.shaders[this.queued++] = step.shader;
    step.shader = null;

    if (this.valueCount + length > this.values.length) {
      const larger = new Float32Array(this.values.length * 2);
      larger.set(this.values);
      this.values = larger;
    }
    for (let i = 0; i < length; i++) this.values[this.valueCount++] = step.values[i]!;
  }

  /** Passes run in order, so a layer can be taken again as soon as its last reader has been added. */
  private take(step: Step, { backend, chores }: CachedGroups): Layer {
    const { spares } = this;
    const width = roomFor(step.width);
    const height = roomFor(step.height);
    let place = spares.length;
    for (let i = 0; i < spares.length; i++) {
      const { shelf, version, layer } = spares[i]!;
      if (version === TAKEN || (shelf && (layer.width !== width || layer.height !== height))) continue;
      place = i;
      if (shelf) break;
    }
    if (!spares[place]?.shelf) {
      // Nothing can be drawn without it, so it may go over the budget.
      cache.makeRoom(width * height * 4);
      spares[place] = new KeptLayer(backend.createLayer(width, height), this.all);
      keepWhileUsed(spares[place]!, width * height * 4, chores);
    }
    const spare = spares[place]!;
    noteUse(spare);
    spare.version = TAKEN;
    step.pixels = place + 1;
    return spare.layer;
  }

  private free(step: Step): void {
    if (step.pixels) this.spares[step.pixels - 1]!.version = FREE;
    step.pixels = 0;
  }

  private layerOf(step: Step): GlLayer {
    return this.spares[step.pixels - 1]!.layer as GlLayer;
  }
}
