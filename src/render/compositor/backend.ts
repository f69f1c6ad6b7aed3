// The canvas back end, with pictures handed to the compositor where that pays. What the compositor takes is gathered
// into a run, which is composited and drawn as soon as anything else has to be.
import { ADDITIVE } from '../../../assembly/raster/layout.js';
import { blendIn, OPS, RECORD_WORDS, stateOf } from '../../core/records.js';
import type { Frame, Layer } from '../../draw/backend.js';
import { ADD, ERASE, NORMAL } from '../../draw/blend.js';
import { copyBox, newBox } from '../../draw/boxes.js';
import type { Group, Painting, Tiling } from '../../draw/content.js';
import { isSmoothed } from '../../draw/picture.js';
import { channelsOf } from '../../draw/pigment.js';
import { Placement, RGB } from '../../draw/placement.js';
import { QUAD_COLOR, QUAD_PICTURE, QUAD_WORDS, type QuadList } from '../../draw/quad-list.js';
import type { Rect } from '../../geometry.js';
import { CanvasBackend } from '../canvas/backend.js';
import { Chooser } from './chooser.js';
import { Commands } from './commands.js';
import { CARRIERS, compositeOnto, compositeOver } from './compositor.js';
import { CARRIED, CROWDED, DIRECT, JOINED } from './costs.js';
import { solidWord, startImageFrame } from './images.js';
import { canFollow, endOfStretch, isComposited } from './plan.js';

/** An area, a layer or a group, while it is being drawn in. */
class Scope {
  readonly layerArea = newBox();
  area = this.layerArea;
  inBatch = false;
  inLayer = false;
  /** Whether putImageData can stand in for drawing. It ignores a clip, and loses the alpha of an opaque canvas. */
  takesPixels = true;
}

export class CompositorBackend extends CanvasBackend {
  private readonly chooser: Chooser;
  private readonly run = new Commands();
  /** The blend mode of the run's last command. */
  private runBlend = NORMAL;
  private readonly scopes = [new Scope()];
  private depth = 0;
  private scope = this.scopes[0]!;
  /** Whether the area or layer still holds nothing but its background. */
  private isBlank = false;
  /** The background as a packed colour, once it is needed. */
  private backdrop: number | undefined;
  /** The records before this one have been planned for, all to be composited or none. */
  private planEnd = 0;
  private planComposites = false;
  /** Whether the next items lie between two sprites that will be composited. */
  private isAmidSprites = false;
  /** How many runs of this frame have gone by way of a second canvas. */
  private carried = 0;
  private readonly matrix = new Placement();

  constructor(context: CanvasRenderingContext2D, frame: Frame) {
    super(context, frame);
    this.chooser = new Chooser(context, frame);
    this.scope.takesPixels = context.getContextAttributes?.()?.alpha !== false;
  }

  override begin(record: number, end: number, patched: boolean): void {
    startImageFrame();
    this.carried = 0;
    this.chooser.begin(patched);
    super.begin(record, end, patched);
  }

  override end(): void {
    this.chooser.end();
    super.end();
  }

  override beginArea(area: Rect): void {
    super.beginArea(area);
    this.scope.area = this.inside;
    this.isBlank = true;
  }

  override endArea(): void {
    this.interrupt();
    super.endArea();
  }

  override sprites(record: number, end: number): number {
    const { frame, run } = this;
    if (this.isOff) return this.drawSprites(record, end);
    while (record < end && !(stateOf(record) & OPS)) {
      if (record >= this.planEnd) this.plan(record, end);
      const { planEnd } = this;
      if (!this.planComposites) {
        record = this.drawSprites(record, planEnd);
        continue;
      }
      const first = record;
      record = run.addSprites(record, planEnd, frame);
      if (record > first) this.runBlend = blendIn(stateOf(record - RECORD_WORDS));
      if (record < planEnd && !(stateOf(record) & OPS)) {
        this.planEnd = 0;
        record = this.drawSprites(record, record + RECORD_WORDS);
      }
    }
    this.isAmidSprites = this.planComposites && record < this.planEnd;
    return record;
  }

  override quads(list: QuadList, at: Placement): void {
    const { frame } = this;
    if (!list.count) return;
    if (this.admits(at.blend) && this.takesQuads(list)) {
      if (this.run.addQuads(list, flagsFor(at), frame.pixelArt)) return this.noteAdded(at);
    }
    this.stepAside(list.particles ? list.count : +this.scope.inBatch);
    super.quads(list, at);
  }

  override tiling(content: Tiling, at: Placement): void {
    this.stepAside(+this.scope.inBatch);
    super.tiling(content, at);
  }

  override get paintsInPlace(): boolean {
    return this.isOff || !(this.isAmidSprites || this.chooser.takesAll);
  }

  override vector(content: Painting, at: Placement): void {
    this.stepAside(+this.scope.inBatch);
    super.vector(content, at);
  }

  override solid(at: Placement): void {
    const { matrix } = this;
    if (this.admits(at.blend) && this.takesUnseen(true)) {
      matrix.copy(at);
      matrix.a *= at.width;
      matrix.b *= at.width;
      matrix.c *= at.height;
      matrix.d *= at.height;
      this.run.add(matrix, solidWord() | flagsFor(at), at.color);
      return this.noteAdded(at);
    }
    this.stepAside(+this.scope.inBatch);
    super.solid(at);
  }

  override push(group: Group, at: Placement): void {
    const scope = this.enter();
    scope.inBatch ||= group.batch === true;
    scope.takesPixels &&= !group.clip;
    super.push(group, at);
  }

  override pop(): void {
    this.leave();
    super.pop();
  }

  override pushLayer(layer: Layer, area: Rect): void {
    const scope = this.enter();
    copyBox((scope.area = scope.layerArea), area);
    scope.inLayer = scope.takesPixels = this.isBlank = true;
    super.pushLayer(layer, area);
  }

  override popLayer(flash: number): void {
    this.leave();
    this.isBlank = false;
    super.popLayer(flash);
  }

  override drawLayer(layer: Layer, at: Placement): void {
    this.stepAside(0);
    super.drawLayer(layer, at);
  }

  private get isOff(): boolean {
    return this.frame.compositor === 'never' && !this.scope.inBatch;
  }

  /** Whether the run can replace the pixels under it. */
  private get isDirect(): boolean {
    return this.isBlank && this.scope.takesPixels;
  }

  /** How the next pictures would reach the canvas. */
  private get route(): number {
    if (this.run.count) return JOINED;
    return this.isDirect ? DIRECT : this.carried < CARRIERS ? CARRIED : CROWDED;
  }

  private get mixes(): boolean {
    return this.isDirect || this.scope.inBatch;
  }

  /** Whether a blend mode can be composited. It first ends a run that the mode cannot join. */
  private admits(blend: number): boolean {
    if (this.isOff || !isComposited(blend)) return false;
    if (!canFollow(this.runBlend, blend, this.mixes)) this.flush();
    return true;
  }

  private plan(record: number, end: number): void {
    const { chooser, scope } = this;
    this.admits(blendIn(stateOf(record)));
    const { takesAll } = chooser;
    chooser.estimate.start(scope.area);
    const stretchEnd = endOfStretch(record, end, this.frame, this.mixes, takesAll ? null : chooser);
    this.planEnd = Math.max(stretchEnd, record + RECORD_WORDS);
    this.planComposites = stretchEnd > record && (takesAll || chooser.takes(scope.inBatch, this.route));
  }

  /** Whether to composite a solid box, or quads, without estimating what that saves. */
  private takesUnseen(isSolid: boolean): boolean {
    const { chooser } = this;
    return this.isAmidSprites || chooser.takesAll || (this.route <= DIRECT && chooser.takesCheap(isSolid));
  }

  private takesQuads({ i32, f32, count, pictures, particles }: QuadList): boolean {
    const { chooser, scope } = this;
    if (this.takesUnseen(false)) return true;
    const estimate = chooser.estimate.start(scope.area);
    for (let i = 0; i < count; i++) {
      const at = i * QUAD_WORDS;
      const picture = pictures[i32[at + QUAD_PICTURE]!]!;
      estimate.add(
        f32,
        at,
        picture,
        isSmoothed(picture.texture, this.frame.pixelArt),
        (~i32[at + QUAD_COLOR]! & RGB) !== 0,
      );
      if (i % 256 === 255 && chooser.isCertain()) break;
    }
    return chooser.takes(particles || scope.inBatch, this.route);
  }

  private noteAdded({ blend }: Placement): void {
    this.runBlend = blend;
    // Sprites that were not worth an upload of their own may now join this one.
    if (!this.planComposites) this.planEnd = 0;
  }

  private drawSprites(record: number, end: number): number {
    this.stepAside(0);
    const next = super.sprites(record, end);
    if (this.scope.inBatch) this.frame.unbatched += (next - record) / RECORD_WORDS;
    return next;
  }

  /** Call it before drawing anything the ordinary way. */
  private stepAside(unbatched: number): void {
    if (this.planComposites) this.interrupt();
    else this.flush();
    this.isBlank = false;
    this.frame.unbatched += unbatched;
  }

  private enter(): Scope {
    this.interrupt();
    const outer = this.scope;
    const scope = (this.scope = this.scopes[++this.depth] ??= new Scope());
    scope.area = outer.area;
    scope.inBatch = outer.inBatch;
    scope.inLayer = outer.inLayer;
    scope.takesPixels = outer.takesPixels;
    return scope;
  }

  private leave(): void {
    this.interrupt();
    this.scope = this.scopes[--this.depth]!;
  }

  /** Ends the run, and forgets the plan. */
  private interrupt(): void {
    this.flush();
    this.planEnd = 0;
    this.planComposites = this.isAmidSprites = false;
  }

  private flush(): void {
    const { run, target, scope } = this;
    if (!run.count) return;
    const { edges } = this.chooser.traits;
    const erases = this.runBlend === ERASE;
    const isCarried = erases || !this.isDirect;
    if (isCarried) this.carried++;
    try {
      if (isCarried) compositeOver(target, scope.area, run, edges, erases ? ERASE : NORMAL);
      else compositeOnto(target, scope.area, run, edges, scope.inLayer ? 0 : this.background());
      this.frame.batched += run.count;
    } finally {
      run.clear();
      this.isBlank = false;
    }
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

function flagsFor({ blend }: Placement): number {
  return blend === ADD ? ADDITIVE : 0;
}
