// Gathers quads into as few passes as their order allows. Nothing is drawn until `submit`, so that a frame's uploads
// all come before its draws. A change of blend mode only starts a run within the pass, and a box clip does not even that.
import { STATE_BLEND_SHIFT, STRETCH } from '../../../assembly/layout.js';
import * as records from '../../core/records.js';
import { ADD, NORMAL } from '../../draw/blend.js';
import { newBox } from '../../draw/boxes.js';
import { Placement, WHITE } from '../../draw/placement.js';
import type { AffineTransform } from '../../geometry.js';
import { ClearPipeline } from './clear-pipeline.js';
import type { Gpu } from './gpu.js';
import { ERASE, Pass, Scope, type Pipeline } from './pass.js';
import { QuadPipeline } from './quad-pipeline.js';
import { QuadStream } from './quad-stream.js';
import { CLIP_SHIFT, SOFT } from './shaders.js';
import type { Surface } from './surface.js';
import { SOLID_SLOT, Table } from './table.js';

const NO_MODE = -1;

export class Batcher {
  readonly gpu: Gpu;
  readonly stream: QuadStream;
  readonly table: Table;
  /** Changes with each pass. */
  passNumber = 0;
  /** The open pass, which is of quads. Null if the next quad needs a new one. */
  pass: Pass | null = null;
  /** To be added to a quad's slot, once `use` and `read` have been called. It clips the quad. */
  clip = 0;
  /** Whether all of the canvas between the bars is known to be opaque. */
  canvasIsOpaque = false;
  private readonly quads: QuadPipeline;
  private readonly passes: Pass[] = [];
  private passCount = 0;
  private mode = NO_MODE;
  private readonly scope = new Scope();
  private readonly box = newBox();
  /** A matrix whose square is larger than any target. */
  private readonly everywhere = Object.assign(new Placement(), {
    a: 2e7,
    b: 0,
    c: 0,
    d: 2e7,
    tx: -1e7,
    ty: -1e7,
  });

  constructor(gpu: Gpu) {
    this.gpu = gpu;
    this.quads = gpu.pipeline(QuadPipeline);
    this.stream = new QuadStream(this.quads.records, this.quads.slots, gpu.mostItems);
    this.table = new Table(this.quads.table);
  }

  /** Whether every pixel of the present target is known to be opaque. */
  get isOpaque(): boolean {
    return this.canvasIsOpaque && !this.scope.target.surface;
  }

  /** What follows is drawn there. */
  enter(scope: Scope): void {
    const { pass, box } = this;
    const { scissor } = this.scope.copy(scope);
    const isSamePlace =
      pass?.target.surface === scope.target.surface && pass.mask.surface === scope.mask.surface;
    if (!isSamePlace || !pass.scissor.holds(scissor) || this.table.isFull) return this.endPass();
    box.x = scissor.x;
    box.y = scissor.y;
    box.width = scissor.width;
    box.height = scissor.height;
    this.clip = scissor.holds(pass.scissor) ? 0 : this.table.addPassing(null, box, 0) << CLIP_SHIFT;
  }

  /** A pass in the present scope, after all that has been added. The caller fills in its textures and numbers. */
  addPass(pipeline: Pipeline): Pass {
    this.endPass();
    const pass = (this.passes[this.passCount++] ??= new Pass()).copy(this.scope);
    pass.pipeline = pipeline;
    pass.opaque = this.isOpaque;
    pass.units = pass.needs = pass.length = 0;
    return pass;
  }

  clear(color: number): void {
    this.addPass(this.gpu.pipeline(ClearPipeline)).add(color);
  }

  /** Draws a colour over all of the scope. */
  cover(mode: number, color: number): void {
    this.reserve(1);
    this.use(mode);
    this.stream.add(this.everywhere, color, NORMAL, SOLID_SLOT | this.clip);
  }

  /** Makes room for this many more quads, or at least `STAGED`, and for an entry in the table. Call it before `use`. */
  reserve(count: number): void {
    const { stream, table } = this;
    if (table.isFull) {
      this.submit();
      table.reset();
    }
    // One more, as the pipeline's cover comes first.
    const needed = stream.count + count + 1;
    if (stream.hasRoomFor(needed)) return;
    this.submit();
    stream.growFor(needed);
  }

  /** Makes sure that a run of this mode is open. */
  use(mode: number): void {
    if (mode === ERASE && this.isOpaque) {
      this.canvasIsOpaque = false;
      this.endPass();
    }
    const pass = this.pass ?? this.startQuads();
    // On an opaque target, adding is normal blending with no opacity, which the shader sees to.
    if (mode === ADD && pass.opaque) mode = NORMAL;
    if (mode === this.mode) return;
    pass.add(this.stream.count);
    pass.add((this.mode = mode));
  }

  /** Lets the open run draw from a surface. That takes another pass if the texture units have run out. */
  read(surface: Surface): void {
    if (surface.pass === this.passNumber) return;
    if (this.pass!.units === this.gpu.units) {
      const { mode } = this;
      this.endPass();
      this.use(mode);
    }
    surface.pass = this.passNumber;
    this.pass!.textures[this.pass!.units++] = surface;
  }

  /** The bits of a record's state that must stay the same for it to join the open run. */
  get decidingBits(): number {
    const joinsAdd = this.mode === NORMAL && this.pass!.opaque;
    return records.OPS | STRETCH | ((joinsAdd ? 7 & ~ADD : 7) << STATE_BLEND_SHIFT);
  }

  /** Adds one quad, whose edges may need antialiasing. The matrix takes the unit square to device pixels. */
  add(matrix: AffineTransform, color: number, blend: number, slot: number): void {
    this.pass!.needs |= SOFT;
    this.stream.add(matrix, color, blend, slot | this.clip);
  }

  /** Draws all that is waiting. */
  submit(): void {
    const { gpu, passes } = this;
    if (!this.passCount) return;
    this.endPass();
    this.stream.send();
    this.table.send();
    for (let i = 0; i < this.passCount; i++) gpu.run(passes[i]!);
    this.passCount = 0;
  }

  endFrame(): void {
    this.submit();
    this.stream.endFrame();
    this.table.endFrame();
  }

  dispose(): void {
    this.stream.slots = new Uint32Array(0);
    this.table.reset();
  }

  private startQuads(): Pass {
    if (!this.stream.count) this.stream.add(this.everywhere, WHITE, NORMAL, SOLID_SLOT);
    return (this.pass = this.addPass(this.quads));
  }

  private endPass(): void {
    this.pass?.add(this.stream.count);
    this.pass = null;
    this.mode = NO_MODE;
    this.clip = 0;
    this.passNumber = (this.passNumber + 1) & 0x3fffffff;
  }
}
