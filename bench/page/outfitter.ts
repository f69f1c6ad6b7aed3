// What the dressed crowd asks of an engine, and the measurements that keep every engine's picture the same.

export const BAR = { width: 32, height: 5, rise: 21, color: '#e5484d' } as const;
export const TAG = { rise: 26, style: { fontSize: 12, color: '#ffffff' } } as const;
export const SHADOW_DROP = 14;
export const TRAIL = { duration: 0.5, thickness: 16 } as const;
export const DAMAGE = {
  seconds: 0.6,
  rise: 40,
  style: { fontSize: 16, fontWeight: 'bold', color: '#ffe066', outline: { color: '#000000', width: 2 } },
} as const;

/** Builds a y-sorted crowd, and what it wears. `rise` and `drop` count from a walker's centre. */
export interface Outfitter<Sprite = unknown, Texture = unknown> {
  walker(texture: Texture): Sprite;
  /** Returns what sets the bar's value, from 0 to 1. */
  bar(walker: Sprite): (value: number) => void;
  tag(walker: Sprite, name: string): void;
  /** Adds a picture that multiplies, just behind the walker. */
  shadow(walker: Sprite, texture: Texture): void;
  /** Has the walker leave a streak among the crowd. */
  trail?(walker: Sprite, texture: Texture): void;
  /** Shows a number above the crowd, which drifts up, fades and goes. */
  damage(amount: number, x: number, y: number): void;
  /** Moves the walkers, in the order in which they were made. Called once a frame. */
  update(x: Float64Array, y: Float64Array): void;
}
