// Decides whether pictures go to the compositor. It goes by the draw list and the kind of canvas, never by a clock.
// A scene that has little to gain stays on the ordinary path. Once it has gained enough the stage is engaged, and stays
// so until a whole frame gains less than half of that, so a scene near the threshold does not switch back and forth.
import type { Frame } from '../../draw/backend.js';
import { traitsOf, type CanvasTraits } from './canvas-traits.js';
import { ACCELERATED, ASKED, CROWDED, DIRECT, Estimate, JOINED, SOFTWARE } from './costs.js';

/** In microseconds a frame. */
const WORTH_ENGAGING = 1000;

export class Chooser {
  /** The pictures that the next question is about. */
  readonly estimate = new Estimate();
  private readonly context: CanvasRenderingContext2D;
  private readonly frame: Frame;
  private knownTraits: CanvasTraits | undefined;
  private engaged = false;
  private patched = false;
  /** What this frame has saved so far, or could have. It stops counting soon after it is enough. */
  private saved = 0;

  constructor(context: CanvasRenderingContext2D, frame: Frame) {
    this.context = context;
    this.frame = frame;
  }

  /** The first call reads pixels back, so a stage with nothing to composite never makes it. */
  get traits(): CanvasTraits {
    return (this.knownTraits ??= traitsOf(this.context));
  }

  begin(patched: boolean): void {
    this.patched = patched;
    this.saved = 0;
  }

  /** Only a whole frame can engage or disengage, so a patch is painted the same way as the picture around it. */
  end(): void {
    if (!this.patched) this.engaged = this.saved > WORTH_ENGAGING / (this.engaged ? 2 : 1);
  }

  /** Whether to take all that can be taken, without an estimate. */
  get takesAll(): boolean {
    if (this.frame.compositor === 'always') return this.traits.readable;
    return this.patched && this.engaged && this.isEager;
  }

  /** Whether to take boxes and quads that need no upload of their own, without an estimate. */
  takesCheap(isSolid: boolean): boolean {
    // A solid box saves nothing, so the frame has no need to count it.
    return this.isEager && (this.saved > WORTH_ENGAGING || (isSolid && this.engaged));
  }

  /**
   * Whether to take the pictures in the estimate.
   * @param asked - They are in a batch, or are particles.
   * @param route - How they would reach the canvas, as costs.ts has it.
   */
  takes(asked: boolean, route: number): boolean {
    const { estimate } = this;
    let saving = estimate.saving(SOFTWARE, route);
    // An engaged frame starts in the compositor if it can, as the result then goes straight to the canvas.
    const leads = route === DIRECT && this.engaged && this.isEager && estimate.saving(SOFTWARE, JOINED) >= 0;
    const mayEngage = this.engaged || this.saved + saving > WORTH_ENGAGING;
    if (!leads && (saving < 0 || !(asked || mayEngage))) {
      this.saved += Math.max(saving, 0);
      return false;
    }
    if (!this.traits.readable) return false;
    if (!this.isEager) saving = estimate.saving(asked ? ASKED : ACCELERATED, route);
    if (saving < 0 && !leads) return false;
    this.saved += Math.max(saving, 0);
    return asked || this.engaged || this.saved > WORTH_ENGAGING;
  }

  /** Whether the estimate is already so good that more pictures could not change the answer. */
  isCertain(): boolean {
    const { width, height } = this.frame;
    const mostLost = (width * height * SOFTWARE.uploadedPixel[CROWDED]!) / 1000;
    return this.isEager && this.estimate.saving(SOFTWARE, JOINED) > WORTH_ENGAGING + mostLost;
  }

  /** On a software canvas no picture is dearer to composite than to draw. */
  private get isEager(): boolean {
    const traits = this.knownTraits;
    return this.frame.compositor !== 'never' && !!traits?.readable && !traits.accelerated;
  }
}
