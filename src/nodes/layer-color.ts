import { finite } from '../checks.js';
import { setPainter } from '../scene/paint.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { Layer } from './layer.js';

const WHITE = { r: 255, g: 255, b: 255 };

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
    const pigment = rgba ? new Pigment(this, 'white', WHITE) : given;
    setPainter(this, {
      live: false,
      boxy: true,
      paint: (context, displayed) => {
        const size = this.getContentSize();
        context.fillStyle = pigment.tinted(displayed);
        context.fillRect(0, 0, size.width, size.height);
      },
    });
  }
}
