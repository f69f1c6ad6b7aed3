// A view's camera. Its world is the view's source, which it leaves where it is.
import { newBox } from '../../draw/boxes.js';
import type { Point, Rect } from '../../geometry.js';
import type { Node } from '../../scene/node.js';
import { convert, inverseOf } from '../../scene/placement.js';
import { Camera } from '../camera.js';
import { NOT_DRIFTING, type Drifting } from '../parallax.js';
import type { View } from './view.js';

export class ViewCamera extends Camera {
  $owner!: View;
  private readonly $box = newBox();

  override get $space(): Node {
    return this.$owner.$source;
  }

  /** Its factors count in its own view only. */
  override get $drifting(): readonly Drifting[] {
    return NOT_DRIFTING;
  }

  override get isActive(): boolean {
    return true;
  }

  override activate(): void {}

  override toStage(point: Point): Point {
    return this.$owner.convertToWorldSpace(convert(this, this.$toView(), point));
  }

  override fromStage(point: Point): Point {
    return convert(this, inverseOf(this, this.$toView()), this.$owner.convertToNodeSpace(point));
  }

  protected override $wholeView(): Rect {
    const { $box: box, $owner: view } = this;
    box.x = box.y = 0;
    box.width = view.width;
    box.height = view.height;
    return box;
  }

  protected override $place(): void {}
}
