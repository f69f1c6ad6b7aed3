import type { Size } from '../geometry.js';
import { BACKDROP } from '../scene/life.js';
import { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';

/**
 * A container the size of the stage, until it is given another size. Its position places its bottom left corner,
 * and it scales and turns about its centre. Hit tests pass over it, but it can listen to the pointer.
 */
export class Layer extends Node {
  /** @internal */
  private $stageSize: Size = { width: 0, height: 0 };
  /** @internal */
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
    this.$life |= BACKDROP;
  }

  /** @internal */
  override $entered(stage: Stage): void {
    stage.$context.phases.resize.add(this.$followStage);
    this.$followStage();
  }

  /** @internal */
  override $exited(stage: Stage): void {
    stage.$context.phases.resize.delete(this.$followStage);
  }
}
