import { BACKDROP } from '../../assembly/layout.js';
import { finite, object } from '../checks.js';
import type { Color, Size } from '../geometry.js';
import { setFlag } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import { setPainter } from '../scene/paint.js';
import type { Stage } from '../stage/stage.js';

/**
 * A container the size of the stage, until it is given another size. Its position places its bottom left corner,
 * and it scales and turns about its centre. Hit tests pass over it, but it can listen to the pointer.
 */
export class Layer extends Node {
  private $stageSize: Size = { width: 0, height: 0 };
  private readonly $followStage = (): void => {
    const { width, height } = this.getContentSize();
    if (width !== this.$stageSize.width || height !== this.$stageSize.height) return;
    this.$stageSize = { width: this.stage!.width, height: this.stage!.height };
    this.setContentSize(this.$stageSize);
  };

  constructor() {
    super();
    this.setAnchorPoint(0.5, 0.5);
    this.ignoreAnchorPointForPosition(true);
    setFlag(this, BACKDROP, true);
  }

  /** @internal */
  override $entered(stage: Stage): void {
    stage.$context.resizers.add(this.$followStage);
    this.$followStage();
  }

  /** @internal */
  override $exited(stage: Stage): void {
    stage.$context.resizers.delete(this.$followStage);
  }
}

/** A layer filled with the node's colour and opacity, so that tint and fade actions work on it. */
export class LayerColor extends Layer {
  /**
   * @param color - `a` is the opacity, from 0 to 255.
   * @param width - With `height`, a size of its own in place of the stage's.
   */
  constructor(color: Color & { a?: number } = { r: 0, g: 0, b: 0 }, width?: number, height?: number) {
    const { r, g, b, a = 255 } = object('new LayerColor', 'the colour', color);
    for (const channel of [r, g, b, a]) finite('new LayerColor', 'each channel of the colour', channel);
    const sized = width !== undefined || height !== undefined;
    if (sized) for (const side of [width, height]) finite('new LayerColor', 'each of width and height', side);
    super();
    this.setColor(r, g, b);
    this.setOpacity(a);
    if (sized) this.setContentSize(width!, height!);
    setPainter(this, { live: false, paint: (context, displayed) => fill(this, context, displayed) });
  }
}

function fill(layer: Layer, context: CanvasRenderingContext2D, color: number): void {
  const { width, height } = layer.getContentSize();
  context.fillStyle = `rgb(${color & 255},${(color >> 8) & 255},${(color >> 16) & 255})`;
  context.fillRect(0, 0, width, height);
}
