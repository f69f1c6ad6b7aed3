// A list of 32-bit words that is filled again and again.

const LEAST_WORDS = 256;
/** A list of more words than this shrinks, once it has been far too large for so many uses. */
const ROOMY = 1 << 16;
const SLACK_USES = 1000;

export class Words {
  /** Two views of the same words. `take` may replace them. */
  u32 = new Uint32Array(0);
  f32 = new Float32Array(0);
  length = 0;
  /** Views of the first words, by the logarithm of their length. */
  private heads: Uint32Array[] = [];
  private slackUses = 0;

  /** A view of at least the words in use. Few are ever made, as each is garbage. */
  get head(): Uint32Array {
    const bits = 32 - Math.clz32(this.length);
    return (this.heads[bits] ??= this.u32.subarray(0, 2 ** bits));
  }

  /** Returns the first of so many more words. */
  take(count: number): number {
    const first = this.length;
    this.length += count;
    if (this.length > this.u32.length) this.resize(Math.max(this.length * 2, LEAST_WORDS));
    return first;
  }

  /** The words stay as they are, unless the array is replaced by an empty one. */
  clear(): void {
    const { length } = this.u32;
    this.slackUses = length > ROOMY && length > this.length * 8 ? this.slackUses + 1 : 0;
    this.length = 0;
    if (this.slackUses > SLACK_USES) this.resize(0);
  }

  private resize(words: number): void {
    const resized = new Uint32Array(words);
    if (words) resized.set(this.u32);
    this.u32 = resized;
    this.f32 = new Float32Array(resized.buffer);
    this.heads = [];
  }
}
