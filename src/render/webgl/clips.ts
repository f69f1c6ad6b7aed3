// Clips. An upright box only narrows the scope's scissor. Any other shape is filled on the GPU into a mask, which the shader
// reads, so that it is antialiased and what is inside it still blends with what is behind.
import { NORMAL } from '../../draw/blend.js';
import { cutBox, newBox, roundOut } from '../../draw/boxes.js';
import type { Clip } from '../../draw/content.js';
import { CLOSE, CURVE, MOVE, type Contours } from '../../draw/contours.js';
import { Placement, WHITE } from '../../draw/placement.js';
import { snapEnd, snapStart } from '../../draw/snap.js';
import type { Rect } from '../../geometry.js';
import type { Batcher } from './batcher.js';
import { INVERT, KEEP_INSIDE, Scope } from './pass.js';
import { Surface, type Device } from './surface.js';
import { TRIANGLE_SLOT } from './table.js';

/** Masks grow in steps of this many pixels. */
const MASK_STEP = 128;
const MOST_CURVE_PIECES = 256;
/** A mask that this many frames have not used is let go. */
const MASK_LIFE = 120;

/** Room for more than this is let go now and then. */
const FEW_POINTS = 1 << 14;

interface Mask {
  readonly surface: Surface;
  lastUse: number;
}

export class Clips {
  private readonly device: Device;
  private readonly batcher: Batcher;
  /** One for each mask that can be in use at once, from the outermost. */
  private readonly masks: Mask[] = [];
  private readonly filling = new Scope();
  private readonly box = newBox();
  /** The contours in device pixels. */
  private points = new Float64Array(0);
  /** From the start of the contour to the ends of its latest edge. */
  private readonly triangle = new Placement();
  private frame = 0;

  constructor(device: Device, batcher: Batcher) {
    this.device = device;
    this.batcher = batcher;
  }

  /**
   * Narrows a scope by a clip in the space of `at`. Says whether that took a mask.
   * @param depth - How many masks are in use.
   */
  narrow(scope: Scope, { contours, inverted, boxy }: Clip, at: Placement, depth: number): boolean {
    const { box } = this;
    if (!contours.length || at.a * at.d === at.b * at.c) {
      if (!inverted) scope.scissor.width = 0;
      return false;
    }
    this.map(contours, at);
    const isBox = boxy && !inverted && (at.upright || (at.a === 0 && at.d === 0));
    if (isBox) snap(box);
    else roundOut(box, 0);
    if (!cutBox(box, scope.scissor)) {
      if (!inverted) scope.scissor.width = 0;
      return false;
    }
    if (!inverted) scope.scissor.copy(box);
    if (!isBox) this.addMask(scope, contours, inverted, depth);
    return !isBox;
  }

  endFrame(): void {
    const { masks } = this;
    while (masks.length && this.frame - masks.at(-1)!.lastUse >= MASK_LIFE) masks.pop()!.surface.release();
    if (this.frame++ % MASK_LIFE === 0 && this.points.length > FEW_POINTS) this.points = new Float64Array(0);
  }

  dispose(): void {
    for (const { surface } of this.masks.splice(0)) surface.release();
  }

  /** Fills `points`, and sets the box to one around them. */
  private map(contours: Contours, at: Placement): void {
    if (this.points.length < contours.length) this.points = new Float64Array(contours.length * 2);
    const { points, box } = this;
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let i = 0; i < contours.length;) {
      const command = contours[i++];
      for (let count = command === CLOSE ? 0 : command === CURVE ? 3 : 1; count > 0; count--, i += 2) {
        const x = (points[i] = at.a * contours[i]! + at.c * contours[i + 1]! + at.tx);
        const y = (points[i + 1] = at.b * contours[i]! + at.d * contours[i + 1]! + at.ty);
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x);
        bottom = Math.max(bottom, y);
      }
    }
    box.x = left;
    box.y = top;
    box.width = right - left;
    box.height = bottom - top;
  }

  private addMask(scope: Scope, contours: Contours, inverted: boolean, depth: number): void {
    const { batcher } = this;
    const filling = this.filling.copy(scope);
    const { target, scissor } = filling;
    const surface = (target.surface = this.maskFor(depth, scissor));
    const { x, y, width, height } = scissor;
    target.box.set(x, y, Math.max(surface.width, width), Math.max(surface.height, height));
    filling.mask.surface = null;
    batcher.enter(filling);
    batcher.clear(inverted ? WHITE : 0);
    this.fill(contours);
    if (scope.mask.surface) {
      filling.mask.copy(scope.mask);
      batcher.enter(filling);
      batcher.cover(KEEP_INSIDE, WHITE);
    }
    scope.mask.copy(target);
  }

  private maskFor(depth: number, { width, height }: Rect): Surface {
    const { longestSide } = this.device;
    const old = this.masks[depth]?.surface;
    const across = Math.min(Math.max(Math.ceil(width / MASK_STEP) * MASK_STEP, old?.width ?? 0), longestSide);
    const down = Math.min(Math.max(Math.ceil(height / MASK_STEP) * MASK_STEP, old?.height ?? 0), longestSide);
    if (old?.width !== across || old.height !== down) {
      if (old) this.batcher.submit();
      old?.release();
      this.masks[depth] = { surface: new Surface(this.device, across, down), lastUse: 0 };
    }
    const mask = this.masks[depth]!;
    mask.lastUse = this.frame;
    return mask.surface;
  }

  /** A point is inside, by the even-odd rule, if an odd number of a fan's triangles cover it. */
  private fill(contours: Contours): void {
    const { points, triangle } = this;
    for (let i = 0; i < contours.length;) {
      const command = contours[i++];
      if (command === CLOSE) continue;
      if (command === MOVE) {
        triangle.tx = points[i]!;
        triangle.ty = points[i + 1]!;
        triangle.c = triangle.d = 0;
      } else {
        if (command === CURVE) this.addCurve(i);
        if (command === CURVE) i += 4;
        triangle.a = points[i]! - triangle.tx;
        triangle.b = points[i + 1]! - triangle.ty;
        this.addEdge();
      }
      i += 2;
    }
  }

  /** All but its last piece. `at` is its first control point, and it starts three numbers before that. */
  private addCurve(at: number): void {
    const { points, triangle } = this;
    let reach = 0;
    for (let i = at; i < at + 6; i++) reach += Math.abs(points[i]! - points[at - 3 + ((i - at) & 1)]!);
    const pieces = Math.min(Math.ceil(Math.sqrt(reach)), MOST_CURVE_PIECES);
    for (let piece = 1; piece < pieces; piece++) {
      const t = piece / pieces;
      const s = 1 - t;
      for (let i = at; i < at + 2; i++) {
        const controls = 3 * s * t * (s * points[i]! + t * points[i + 2]!);
        const value = s * s * s * points[i - 3]! + controls + t * t * t * points[i + 4]!;
        if (i === at) triangle.a = value - triangle.tx;
        else triangle.b = value - triangle.ty;
      }
      this.addEdge();
    }
  }

  /** The triangle's first axis is the edge's end, and its second the end of the edge before. */
  private addEdge(): void {
    const { batcher, triangle } = this;
    batcher.reserve(1);
    batcher.use(INVERT);
    batcher.add(triangle, WHITE, NORMAL, TRIANGLE_SLOT);
    triangle.c = triangle.a;
    triangle.d = triangle.b;
  }
}

function snap(box: Rect): void {
  const right = snapEnd(box.x + box.width);
  const bottom = snapEnd(box.y + box.height);
  box.x = snapStart(box.x);
  box.y = snapStart(box.y);
  box.width = right - box.x;
  box.height = bottom - box.y;
}
