import { finite } from '../checks.js';
import { SOLID } from '../paint/kinds.js';
import { setContent } from '../scene/content.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { Layer } from './layer.js';

/** A layer filled with a colour. */
export class LayerColor extends Layer {
  /**
   * @param color - Becomes the node's own colour and opacity, so tint and fade actions work on it.
   * @param width - With `height`, a size of its own in place of the stage's.
   */
  constructor(color: ColorValue = { r: 0, g: 0, b: 0 }, width?: number, height?: number) {
    const given = new Pigment('new LayerColor', 'the colour', color);
    const sized = width !== undefined || height !== undefined;
    if (sized) for (const side of [width, height]) finite('new LayerColor', 'each of width and height', side);
    super();
    if (sized) this.setContentSize(width!, height!);
    const { rgba } = given;
    if (rgba) {
      this.setColor(rgba[0]!, rgba[1]!, rgba[2]!);
      this.setOpacity(rgba[3]!);
    }
    setContent(this, SOLID);
  }
}
