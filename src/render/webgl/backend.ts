// The WebGL2 back end. It paints every frame whole: a GPU fills pixels faster than patches could be found.
import type { Backend, Frame, Layer } from '../../draw/backend.js';
import { cutBox, newBox } from '../../draw/boxes.js';
import type { Group, Painting, QuadSource, Tiling } from '../../draw/content.js';
import type { PixelSource } from '../../draw/picture.js';
import { Placement, RGB } from '../../draw/placement.js';
import type { QuadList } from '../../draw/quad-list.js';
import { BATCHED, OWN_DRAWING } from '../../draw/routes.js';
import type { Rect } from '../../geometry.js';
import { forgetPixels } from '../../paint/pixel-cache.js';
import { Batcher } from './batcher.js';
import { Clips } from './clips.js';
import { leaveContext, takeContext } from './contexts.js';
import { Gpu } from './gpu.js';
import { Images } from './images.js';
import { Kept } from './kept.js';
import { quadOfPainting } from './paintings.js';
import { ATOP, Scope } from './pass.js';
import { HARD_PIXELS } from './shaders.js';
import { NO_SLOT, Slots } from './slots.js';
import { Sprites, stretchOver } from './sprites.js';
import { Surface, type Gl } from './surface.js';
import { SOLID_SLOT } from './table.js';

/** What WebGL did in the last frame that it painted, and what it holds now. */
export interface WebglStats {
  drawCalls: number;
  /** Sprites, glyphs, tiles, particles and other boxes that the GPU drew. */
  quads: number;
  /** What was sent to describe them. Those that the GPU keeps are sent only when they change. */
  sentBytes: number;
  /** Images sent to the GPU. */
  uploads: number;
  /** Textures on the GPU. Small images share one. */
  textures: number;
  /** The memory that those take, and the sprites and tiles that the GPU keeps. */
  bytes: number;
}

export class GlLayer implements Layer {
  readonly width: number;
  readonly height: number;
  readonly surface: Surface;
  private readonly batcher: Batcher;

  constructor(gpu: Gpu, batcher: Batcher, width: number, height: number) {
    this.width = width;
    this.height = height;
    this.surface = new Surface(gpu, width, height);
    this.batcher = batcher;
  }

  release(): void {
    this.batcher.submit();
    this.surface.release();
  }
}

/** The canvas, a group or a layer, while it is open. */
class Level extends Scope {
  /** How many masks are in use, by it and by those around it. */
  masks = 0;
  /** Whether its target or clip differs from that of the level around it. */
  differs = false;
}

export class WebglBackend implements Backend {
  readonly name = 'webgl';
  readonly canPatch = false;
  readonly keepsRuns = true;
  readonly paintsInPlace = false;
  disposed = false;
  private readonly gl: Gl;
  private readonly frame: Frame;
  private readonly background: number;
  private readonly budget: number;
  // These are made again each time that a lost context is restored. The first three serve features' own pipelines too.
  batcher!: Batcher;
  images!: Images;
  slots!: Slots;
  private gpu!: Gpu;
  private pictures!: Sprites;
  private kept!: Kept;
  private clips!: Clips;
  private readonly levels = [new Level()];
  private depth = 0;
  private readonly box = newBox();
  private readonly matrix = new Placement();

  /** @param background - The frame's, as a packed colour. */
  constructor(gl: Gl, frame: Frame, background: number, budget: number) {
    this.gl = gl;
    this.frame = frame;
    this.background = background;
    this.budget = budget;
    takeContext(gl);
    this.start();
    gl.canvas.addEventListener('webglcontextlost', this.lose);
    gl.canvas.addEventListener('webglcontextrestored', this.restore);
  }

  get stats(): WebglStats {
    const { drawCalls, quads, sentBytes, textures, bytes } = this.gpu;
    return { drawCalls, quads, sentBytes, uploads: this.images.uploads, textures, bytes };
  }

  /** An error is held for the caller's operation. */
  upload(texture: PixelSource): void {
    this.images.upload(texture);
  }

  begin(): void {
    this.gpu.drawCalls = this.gpu.quads = this.gpu.sentBytes = 0;
    this.images.startFrame();
  }

  end(): void {
    this.batcher.endFrame();
    this.clips.endFrame();
    this.kept.endFrame();
    this.images.endFrame(this.budget);
  }

  beginArea(area: Rect): void {
    const { batcher, background } = this;
    const level = this.levels[0]!;
    const { target, scissor } = level;
    target.box.copy(area);
    scissor.copy(this.frame.inside);
    if (scissor.x > 0 || scissor.y > 0) {
      scissor.copy(area);
      batcher.enter(level);
      batcher.clear(0);
      scissor.copy(this.frame.inside);
    }
    batcher.enter(level);
    batcher.clear(background);
    batcher.canvasIsOpaque = background >>> 24 === 255;
  }

  endArea(): void {}

  sprites(record: number, end: number): number {
    this.frame.route = BATCHED;
    return this.pictures.addRecords(record, end);
  }

  quads(list: QuadList, at: Placement): void {
    this.pictures.addQuads(list, at.blend);
  }

  keptQuads(source: QuadSource, changedAt: number, at: Placement): boolean {
    return this.kept.addTiles(source, changedAt, at);
  }

  tiling(content: Tiling, at: Placement): void {
    this.pictures.addTiling(content, at);
  }

  vector(content: Painting, at: Placement): void {
    const quad = quadOfPainting(content, at);
    this.frame.route = OWN_DRAWING;
    if (!quad) return;
    this.batcher.reserve(1);
    const slot = this.slots.open(quad.picture, 0, at.blend);
    if (slot !== NO_SLOT) this.batcher.add(quad, quad.color, at.blend, slot);
  }

  solid(at: Placement): void {
    const { batcher, box } = this;
    box.x = Math.min(at.width, 0);
    box.y = Math.min(at.height, 0);
    box.width = Math.abs(at.width);
    box.height = Math.abs(at.height);
    // The GPU's floats could not place the edges of a huge one.
    if (!cutBox(box, at.view)) return;
    batcher.reserve(1);
    batcher.use(at.blend);
    batcher.add(stretchOver(this.matrix, at, box), at.color, at.blend, SOLID_SLOT);
  }

  push({ clip }: Group, at: Placement): void {
    const level = this.open();
    level.differs = clip !== undefined;
    if (!clip) return;
    if (this.clips.narrow(level, clip, at, level.masks)) level.masks++;
    this.batcher.enter(level);
  }

  pop(): void {
    if (this.levels[this.depth--]!.differs) this.batcher.enter(this.levels[this.depth]!);
  }

  createLayer(width: number, height: number): Layer {
    return new GlLayer(this.gpu, this.batcher, width, height);
  }

  pushLayer(layer: Layer, area: Rect): void {
    const level = this.open();
    const { target, scissor } = level;
    level.differs = true;
    level.mask.surface = null;
    target.surface = (layer as GlLayer).surface;
    scissor.set(area.x, area.y, layer.width, layer.height);
    target.box.copy(scissor);
    this.batcher.enter(level);
    this.batcher.clear(0);
  }

  popLayer(flash: number): void {
    if (flash) this.batcher.cover(ATOP, flash);
    this.pop();
  }

  drawLayer(layer: Layer, at: Placement): void {
    const { batcher, box, matrix } = this;
    const { surface } = layer as GlLayer;
    box.x = box.y = 0;
    box.width = (at.width * surface.width) / layer.width;
    box.height = (at.height * surface.height) / layer.height;
    matrix.a = at.a * at.width;
    matrix.b = at.b * at.width;
    matrix.c = at.c * at.height;
    matrix.d = at.d * at.height;
    matrix.tx = at.tx;
    matrix.ty = at.ty;
    batcher.reserve(1);
    batcher.use(at.blend);
    batcher.read(surface);
    const slot = batcher.table.addPassing(surface, box, at.pixelArt ? HARD_PIXELS : 0);
    batcher.add(matrix, at.color | RGB, at.blend, slot);
  }

  dispose(): void {
    this.disposed = true;
    this.gl.canvas.removeEventListener('webglcontextlost', this.lose);
    this.gl.canvas.removeEventListener('webglcontextrestored', this.restore);
    this.images.dispose();
    this.clips.dispose();
    this.kept.dispose();
    this.batcher.dispose();
    this.gpu.dispose();
    leaveContext(this.gl);
  }

  private open(): Level {
    const outer = this.levels[this.depth]!;
    const level = (this.levels[++this.depth] ??= new Level()).copy(outer);
    level.masks = outer.masks;
    return level;
  }

  private start(): void {
    const gpu = (this.gpu = new Gpu(this.gl));
    const batcher = (this.batcher = new Batcher(gpu));
    this.images = new Images(gpu, () => batcher.submit());
    this.slots = new Slots(batcher, this.images, this.frame);
    this.kept = new Kept(batcher, this.slots, this.frame, this.budget);
    this.pictures = new Sprites(batcher, this.images, this.slots, this.kept, this.frame);
    this.clips = new Clips(gpu, batcher);
  }

  /** Frames go on meanwhile, and the context ignores their calls. */
  private readonly lose = (event: Event): void => {
    // Without this, the browser never restores it.
    event.preventDefault();
    this.gpu.lost = true;
  };

  private readonly restore = (): void => {
    this.gpu.lost = true;
    // The pixel cache holds layers and images of the lost context.
    forgetPixels();
    this.start();
  };
}
