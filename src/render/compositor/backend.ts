// The back end of a stage on canvas 2D. Each item goes one of two ways, as the plan says: into a list of commands for
// the compositor, or to the plain canvas back end, once the list that lies behind it has been composited.
import { SHARP } from '../../../assembly/raster/layout.js';
import { RECORD_WORDS } from '../../core/records.js';
import type { Backend, Frame, Layer } from '../../draw/backend.js';
import { copyBox, cutBox, mapBox, newBox, newMatrix } from '../../draw/boxes.js';
import type { Group, Painting, Tiling } from '../../draw/content.js';
import type { Picture } from '../../draw/picture.js';
import { channelsOf } from '../../draw/pigment.js';
import { Placement, RGB, WHITE } from '../../draw/placement.js';
import type { QuadList } from '../../draw/quad-list.js';
import { BATCHED, NO_ROOM, OWN_DRAWING, UNREADABLE } from '../../draw/routes.js';
import type { Rect, Size } from '../../geometry.js';
import type { Described } from '../../paint/kind.js';
import { placeOver } from '../../paint/layers.js';
import { CanvasBackend, type CanvasLayer } from '../canvas/backend.js';
import { addTiled, type Commands } from './commands.js';
import { compositeImage, compositeOnto, compositeOver } from './compositor.js';
import { imageOfCanvas, LONGEST_SIDE, obstacleTo, solidWord, startImageFrame } from './images.js';
import { CompositedLayer, Level } from './level.js';
import { isCrowded, noteFrames, noteStages } from './memory.js';
import { EVERYTHING, Planner } from './plan.js';

const matrix = /* @__PURE__ */ newMatrix();
const covered = /* @__PURE__ */ newBox();
const inPlace = /* @__PURE__ */ new Placement();

export class CompositorBackend implements Backend {
  readonly name = 'canvas';
  readonly canPatch = true;
  private readonly frame: Frame;
  private readonly plain: CanvasBackend;
  private readonly planner: Planner;
  private readonly levels = [new Level()];
  private depth = 0;
  /** The canvas, or the innermost layer. */
  level = this.levels[0]!;
  /** An opaque canvas would lose the alpha of pixels that were put on it. */
  private readonly keepsAlpha: boolean;
  private patched = false;
  /** The background as a packed colour, once it is needed. */
  private backdrop: number | undefined;

  constructor(context: CanvasRenderingContext2D, frame: Frame) {
    this.frame = frame;
    this.plain = new CanvasBackend(context, frame);
    this.planner = new Planner(context, frame);
    this.keepsAlpha = context.getContextAttributes?.()?.alpha !== false;
    noteStages(1);
  }

  get paintsInPlace(): boolean {
    return !this.level.composites;
  }

  begin(record: number, end: number, patched: boolean): void {
    const { level } = this;
    noteFrames(1);
    startImageFrame();
    this.patched = patched;
    level.carried = 0;
    level.isBlank = this.keepsAlpha;
    copyBox(level.area, this.frame.inside);
    this.planner.begin(level, record, end, patched);
    this.plain.begin();
  }

  end(): void {
    this.planner.end();
    noteFrames(-1);
  }

  beginArea(area: Rect): void {
    const { level } = this;
    copyBox(level.area, area);
    if (!cutBox(level.area, this.frame.inside)) level.area.width = level.area.height = 0;
    level.isBlank = this.keepsAlpha;
    if (this.patched) this.planner.planAnew(level);
    this.frame.route = level.composites ? BATCHED : this.planner.routeIn(level);
    this.plain.beginArea(area);
  }

  endArea(): void {
    this.flush();
    this.plain.endArea();
  }

  noteRecords(record: number, end: number): void {
    this.planner.noteRecords(this.level, record, end);
  }

  sprites(record: number, end: number): number {
    const { level, planner } = this;
    if (record >= level.plannedTo) planner.plan(level, record, end);
    let last = Math.min(level.plannedTo, end);
    if (level.composites || last === record) {
      const next = this.toList().addSprites(record, Math.max(last, record + RECORD_WORDS), this.frame);
      if (next > record) return next;
      last = record + RECORD_WORDS;
      this.refuse(level.list.refused!);
    } else this.toCanvas(planner.routeIn(level));
    return this.plain.sprites(record, last);
  }

  quads(list: QuadList, at: Placement): void {
    const { level } = this;
    if (!list.count) return;
    if (!this.planner.takesQuads(level, list)) this.toCanvas(this.planner.routeIn(level));
    else if (this.toList().addQuads(list, at.blend, this.frame)) return;
    else this.refuse(level.list.refused!);
    this.plain.quads(list, at);
  }

  tiling(content: Tiling, at: Placement): void {
    const { level } = this;
    this.planner.noteTiling(level, content, at);
    if (!level.composites) this.toCanvas(this.planner.routeIn(level));
    else if (content.kind.withQuad(content, at, addTiled, this.toList())) return;
    else this.refuse(content.picture);
    this.plain.tiling(content, at);
  }

  vector(content: Painting, at: Placement): void {
    const { level } = this;
    const route = this.planner.routeIn(level);
    if ((content as Partial<Described>).kind?.needsCanvas) this.split(OWN_DRAWING);
    else this.toCanvas(route);
    this.plain.vector(content, at);
  }

  solid(at: Placement): void {
    if (this.level.composites) return addBox(this.toList(), at, at, solidWord(), at.color, 0);
    this.toCanvas(this.planner.routeIn(this.level));
    this.plain.solid(at);
  }

  /** Draws an image that another module has filled, pixel for pixel, whatever the plan. `image` has the blend mode. */
  image(image: number, box: Rect): void {
    if (!this.depth && isCrowded()) this.flush();
    this.planner.noteImage(this.level, box);
    placeOver(inPlace, box);
    addBox(this.toList(), inPlace, box, image, WHITE, 0);
  }

  push(group: Group, at: Placement): void {
    const { level } = this;
    if (!this.depth && isCrowded()) this.flush();
    level.push(group, at);
    if (group.batch && !level.composites) this.planner.planAnew(level);
  }

  pop(): void {
    const { level, planner } = this;
    if (level.pop().batch && !planner.isEager) planner.planAnew(level);
    this.keepOnCanvas(level.depth);
  }

  createLayer(width: number, height: number): Layer {
    return new CompositedLayer(width, height);
  }

  pushLayer(layer: Layer, area: Rect): void {
    layer.release();
    if (!this.depth && isCrowded()) this.flush();
    const outer = this.level;
    const level = this.enter(layer as CompositedLayer, area);
    copyBox(level.layer!.area, area);
    level.batches = outer.batches;
    this.planner.planAnew(level);
    if (!outer.composites) return;
    level.composites = true;
    level.plannedTo = EVERYTHING;
  }

  popLayer(flash: number): void {
    const { list, area } = this.level;
    const layer = this.level.layer!;
    try {
      const staysHere = this.levels[this.depth - 1]!.composites && !layer.isOnCanvas && fitsImage(area);
      if (!staysHere) return this.paintLayer(flash);
      layer.image = compositeImage(area, list, this.planner.traits.edges);
      layer.flash = flash;
    } finally {
      this.leave();
    }
  }

  drawLayer(drawn: Layer, at: Placement): void {
    const layer = drawn as CompositedLayer;
    const { area } = layer;
    const { composites } = this.level;
    // A canvas is slow to turn or scale it.
    if (at.a !== 1) this.planner.noteImage(this.level, coveredBy(at));
    if (composites && !layer.image && fitsImage(area))
      layer.image = imageOfCanvas((layer.canvas as CanvasLayer).context.canvas, 0, 0, area);
    if (composites && layer.image)
      return addBox(
        this.toList(),
        at,
        area,
        layer.image | (at.pixelArt ? SHARP : 0),
        at.color | RGB,
        layer.flash,
      );

    if (!layer.isOnCanvas) this.putOnCanvas(layer);
    if (composites) this.split(fitsImage(area) ? UNREADABLE : NO_ROOM);
    else this.toCanvas(this.planner.routeIn(this.level));
    this.plain.drawLayer(layer.canvas!, at);
  }

  dispose(): void {
    this.plain.dispose();
    noteStages(-1);
  }

  /** Call it before adding an item to the list, which it returns. */
  toList(): Commands {
    this.frame.route = BATCHED;
    return this.level.clippedList();
  }

  /** Call it before drawing an item the ordinary way. */
  private toCanvas(route: number): void {
    const { level } = this;
    this.flush();
    this.openLayer();
    for (; level.onCanvas < level.depth; level.onCanvas++) {
      const { group, at } = level.groups[level.onCanvas]!;
      this.plain.push(group, at);
    }
    level.isBlank = false;
    this.frame.route = route;
  }

  /** The same for an item that cannot be composited. What follows it pays for an upload of its own. */
  private split(route: number): void {
    this.toCanvas(route);
    this.planner.planAnew(this.level);
  }

  private refuse(picture: Picture): void {
    this.level.list.refused = undefined;
    this.split(obstacleTo(picture) || NO_ROOM);
  }

  /** Composites the list onto the level's canvas. */
  private flush(): void {
    const { level, plain, planner } = this;
    const { list, area } = level;
    try {
      if (!list.words) return;
      const { edges } = planner.traits;
      this.openLayer();
      // The commands have their clips already.
      this.keepOnCanvas(0);
      if (level.isBlank) compositeOnto(plain.target, area, list, edges, level.layer ? 0 : this.background());
      else if (!compositeOver(plain.target, area, list, edges)) planner.isTainted = true;
      if (!level.isBlank) level.carried++;
      level.isBlank = false;
    } finally {
      level.clearList();
    }
  }

  /** Closes all but the first few groups on the canvas. */
  private keepOnCanvas(groups: number): void {
    for (; this.level.onCanvas > groups; this.level.onCanvas--) this.plain.pop();
  }

  /** A layer gets a canvas only once something has to be drawn there. */
  private openLayer(): void {
    const { layer, area } = this.level;
    if (!layer || layer.isOnCanvas) return;
    this.plain.pushLayer((layer.canvas ??= this.plain.createLayer(layer.width, layer.height)), area);
    layer.isOnCanvas = true;
  }

  /** Finishes the level's layer on its canvas. */
  private paintLayer(flash: number): void {
    this.openLayer();
    try {
      this.flush();
    } finally {
      this.plain.popLayer(flash);
    }
  }

  private putOnCanvas(layer: CompositedLayer): void {
    const { list } = this.enter(layer, layer.area);
    placeOver(inPlace, layer.area);
    try {
      addBox(list, inPlace, layer.area, layer.image, WHITE, 0);
      this.paintLayer(layer.flash);
    } finally {
      this.leave();
    }
  }

  private enter(layer: CompositedLayer, area: Rect): Level {
    const level = (this.level = this.levels[++this.depth] ??= new Level());
    copyBox(level.area, area);
    level.layer = layer;
    level.isBlank = true;
    level.carried = 0;
    return level;
  }

  private leave(): void {
    this.level.clearList();
    this.level.layer = null;
    this.level = this.levels[--this.depth]!;
  }

  private background(): number {
    const { background } = this.frame;
    if (background && this.backdrop === undefined) {
      const channels = channelsOf(background)!;
      this.backdrop = channels[0]! | (channels[1]! << 8) | (channels[2]! << 16) | (channels[3]! << 24);
    }
    return this.backdrop ?? 0;
  }
}

/** It is valid until the next call. */
function coveredBy(at: Placement): Rect {
  covered.x = covered.y = 0;
  covered.width = at.width;
  covered.height = at.height;
  return mapBox(covered, at, covered);
}

function fitsImage({ width, height }: Size): boolean {
  return Math.max(width, height) < LONGEST_SIDE && !isCrowded();
}

/** Stretches an image over a box at the origin of a placement, with that placement's blend mode. */
function addBox(
  list: Commands,
  at: Placement,
  size: Size,
  image: number,
  color: number,
  flash: number,
): void {
  matrix.a = at.a * size.width;
  matrix.b = at.b * size.width;
  matrix.c = at.c * size.height;
  matrix.d = at.d * size.height;
  matrix.tx = at.tx;
  matrix.ty = at.ty;
  list.add(matrix, image | at.blend | list.addExtras(flash), color);
}
