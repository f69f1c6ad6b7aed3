// What the inspector does to a stage's time and drawing, kept in one place so that all of it can be undone.
import type { Stage } from '../index.js';

export class Playback {
  /** Whether the frame on the canvas is one that the inspector asked for. */
  rendering = false;
  private readonly stage: Stage;
  /** Why the inspector has the game paused, if it does. A pause of the game's own is left to the game. */
  private pausedFor: 'user' | 'scrubbing' | null = null;
  /** The game's own draw limit, while the scrubber's is in force. */
  private replacedLimit: number | null = null;
  private wanted = false;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  get scrubbing(): boolean {
    return this.replacedLimit !== null;
  }

  togglePause(): void {
    const paused = this.stage.isPaused();
    this.endScrub();
    this.pausedFor = paused ? null : 'user';
    if (paused) this.stage.resume();
    else this.stage.pause();
  }

  /** Holds the game still, and paints only the first `count` draws. */
  scrub(count: number): void {
    const { stage } = this;
    if (!stage.isPaused()) this.pausedFor = 'scrubbing';
    stage.pause();
    this.replacedLimit ??= stage.drawLimit;
    stage.drawLimit = count;
    this.wantFrame();
  }

  endScrub(): void {
    if (this.replacedLimit === null) return;
    this.stage.drawLimit = this.replacedLimit;
    this.replacedLimit = null;
    if (this.pausedFor === 'scrubbing') this.unpause();
    this.wantFrame();
  }

  /** Asks for a change to be shown, even on a stage whose loop is not running. */
  wantFrame(): void {
    this.wanted = true;
  }

  noteFrame(): void {
    this.wanted = false;
  }

  /** Draws the frame that is wanted, unless the game has drawn one since. */
  flush(): void {
    if (!this.wanted || this.stage.isDisposed()) return;
    this.wanted = false;
    this.rendering = true;
    try {
      this.stage.render();
    } catch (error) {
      this.stage.onError(error);
    } finally {
      this.rendering = false;
    }
  }

  /** Gives the stage back to the game. */
  release(): void {
    this.endScrub();
    if (this.pausedFor) this.unpause();
    // Not at once: the caller may be in the middle of a frame.
    if (this.wanted) queueMicrotask(() => this.flush());
  }

  private unpause(): void {
    this.pausedFor = null;
    this.stage.resume();
  }
}
