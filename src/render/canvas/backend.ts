// The reference back end, which draws with a canvas's own calls. Between frames the context is in its plain state.
import * as layout from '../../../assembly/layout.js';
import type { Backend, Frame, Layer } from '../../draw/backend.js';
import { copyBox, cutBox, newBox } from '../../draw/boxes.js';
import type { Clip, Group, Painting, Tiling } from '../../draw/content.js';
import { trace } from '../../draw/contours.js';
import { RGB, type Placement } from '../../draw/placement.js';
import type { QuadList } from '../../draw/quad-list.js';
import type { Rect } from '../../geometry.js';
import { isDrawable, reportFailure } from '../pictures.js';
import { createContext, forgetPixels } from '../../paint/pixel-cache.js';
import { cssOf, fill } from '../../paint/copies.js';
import { drawQuads, drawSprites } from './sprites.js';
import { PLAIN, stateFor, Target } from './target.js';

export class CanvasLayer extends Target implements Layer {
  readonly width: number;
  readonly height: number;

  constructor(width: number, height: number) {
    super(createContext(width, height));
    this.width = width;
    this.height = height;
  }

  release(): void {}
}

export class CanvasBackend implements Backend {
  readonly name = 'canvas';
  /** The stage's canvas, or the innermost layer. */
  target: Target;
  private readonly frame: Frame;
  private readonly outerTargets: Target[] = [];
  private readonly clipBox = newBox();
  private areaIsClipped = false;

  constructor(context: CanvasRenderingContext2D, frame: Frame) {
    this.target = new Target(context);
    this.frame = frame;
    context.canvas?.addEventListener?.('contextrestored', forgetPixels);
  }

  get canPatch(): boolean {
    return true;
  }

  get paintsInPlace(): boolean {
    return true;
  }

  begin(): void {
    this.target.start();
  }

  end(): void {}

  beginArea(area: Rect): void {
    const { target, frame } = this;
    const { context } = target;
    context.clearRect(area.x, area.y, area.width, area.height);
    const box = frame.inside.x || frame.inside.y ? this.clipBox : area;
    if (box !== area) {
      copyBox(box, area);
      if (!cutBox(box, frame.inside)) box.width = box.height = 0;
    }
    this.areaIsClipped = box.width < frame.width || box.height < frame.height;
    if (this.areaIsClipped) {
      target.save();
      context.beginPath();
      context.rect(box.x, box.y, box.width, box.height);
      context.clip();
    }
    if (!frame.background) return;
    context.fillStyle = frame.background;
    context.fillRect(box.x, box.y, box.width, box.height);
  }

  endArea(): void {
    if (this.areaIsClipped) this.target.restore();
    this.target.use(PLAIN);
  }

  sprites(record: number, end: number): number {
    return drawSprites(this.target, this.frame, record, end);
  }

  quads(list: QuadList, at: Placement): void {
    drawQuads(this.target, list, at.blend, at.pixelArt);
  }

  tiling(content: Tiling, at: Placement): void {
    const { texture } = content.picture;
    try {
      if (isDrawable(texture)) content.kind.withQuad(content, at, content.kind.fill, this.target);
    } catch (error) {
      reportFailure(texture, error);
    }
  }

  vector(content: Painting, at: Placement): void {
    const { target } = this;
    target.smooth(!at.pixelArt);
    target.place(at);
    target.save();
    try {
      content.paint(target.context, at);
    } finally {
      target.restore();
    }
  }

  solid(at: Placement): void {
    const { target } = this;
    target.place(at);
    // Without it, Firefox gives a rectangle hard edges.
    target.smooth(true);
    target.context.fillStyle = cssOf(at.color | ~RGB);
    target.context.fillRect(0, 0, at.width, at.height);
  }

  push({ clip }: Group, at: Placement): void {
    this.target.save();
    if (clip) this.clipTo(clip, at);
  }

  pop(): void {
    this.target.restore();
  }

  createLayer(width: number, height: number): Layer {
    return new CanvasLayer(width, height);
  }

  pushLayer(layer: Layer, area: Rect): void {
    this.outerTargets.push(this.target);
    const target = (this.target = layer as CanvasLayer);
    target.use(PLAIN | layout.TURNED);
    target.context.resetTransform();
    target.context.clearRect(0, 0, layer.width, layer.height);
    target.x = area.x;
    target.y = area.y;
  }

  popLayer(flash: number): void {
    const { target } = this;
    this.target = this.outerTargets.pop()!;
    if (!flash) return;
    target.use(PLAIN | layout.TURNED);
    target.save();
    target.context.resetTransform();
    fill(target.context, 'source-atop', flash);
    target.restore();
  }

  drawLayer(layer: Layer, at: Placement): void {
    const { target } = this;
    const { width, height } = at;
    const shifted = at.upright && at.a === 1 && at.d === 1;
    if (shifted) target.use(stateFor(at.color, at.blend));
    else target.place(at);
    target.smooth(!at.pixelArt);
    const { canvas } = (layer as CanvasLayer).context;
    target.context.drawImage(
      canvas,
      0,
      0,
      width,
      height,
      shifted ? at.tx : 0,
      shifted ? at.ty : 0,
      width,
      height,
    );
  }

  dispose(): void {
    const { canvas } = (this.outerTargets[0] ?? this.target).context;
    canvas?.removeEventListener?.('contextrestored', forgetPixels);
  }

  private clipTo({ contours, inverted }: Clip, at: Placement): void {
    const { target } = this;
    const { context } = target;
    context.beginPath();
    if (inverted) {
      target.use(PLAIN);
      context.rect(target.x - 1, target.y - 1, context.canvas.width + 2, context.canvas.height + 2);
    }
    target.place(at);
    if (!inverted && !contours.length) context.rect(0, 0, 0, 0);
    trace(context, contours);
    context.clip('evenodd');
  }
}
