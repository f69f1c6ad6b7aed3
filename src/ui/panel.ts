import type { Size } from '../geometry.js';
import { Node } from '../scene/node.js';
import { excerptOf } from '../text/excerpt.js';
import { entryOf } from './entry.js';

/** A node whose parts follow its size. Widgets are panels, and so are the holders of their faces. */
export class Panel extends Node {
  /** @internal */
  private readonly $arrangers: ((size: Size) => void)[] = [];

  /** @internal */
  constructor(size?: Size) {
    super();
    if (size) super.setContentSize(size);
  }

  /** The width of the content box. The faces follow it. */
  override get width(): number {
    return this.getContentSize().width;
  }

  override set width(value: number) {
    this.setContentSize(value, this.getContentSize().height);
  }

  /** The height of the content box. The faces follow it. */
  override get height(): number {
    return this.getContentSize().height;
  }

  override set height(value: number) {
    this.setContentSize(this.getContentSize().width, value);
  }

  /** Sets {@link width} and {@link height}. */
  override setContentSize(width: number, height: number): void;
  override setContentSize(size: Size): void;
  override setContentSize(width: number | Size, height?: number): void {
    super.setContentSize(width as number, height!);
    const size = this.getContentSize();
    for (const arrange of this.$arrangers) arrange(size);
  }

  /** @internal */
  override $describe(): string {
    return super.$describe() + (this.$name || !this.$at ? '' : excerptOf(entryOf(this)?.name ?? ''));
  }

  /** @internal Calls back now, and after each change of size. */
  $arrange(arrange: (size: Size) => void): void {
    this.$arrangers.push(arrange);
    arrange(this.getContentSize());
  }
}
