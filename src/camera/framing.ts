// What a camera shows: its position, kept in bounds, snapped to pixels and shaken, as a matrix.
import { newMatrix, newPoint } from '../draw/boxes.js';
import type { Rect } from '../geometry.js';
import type { Node } from '../scene/node.js';
import { Axis } from './axis.js';
import { pixelDensity, toPixel } from './placing.js';
import { Shakes } from './shake.js';

export class Framing {
  readonly x = new Axis();
  readonly y = new Axis();
  readonly shakes = new Shakes();
  zoom = 1;
  bounds: Readonly<Rect> | null = null;
  /** From the world to the space of the view's box. */
  readonly toView = newMatrix();
  /** The point of the world that is shown in the middle. */
  readonly centre = newPoint();
  /** Device pixels to a unit of the world while it moves by whole pixels, and otherwise 0. */
  density = 0;

  /** Works out the three above, from the axes' positions. */
  fit(camera: Node, view: Rect, isFollowing: boolean): void {
    const { x, y, zoom, bounds, centre, toView } = this;
    const angle = (camera.rotation * Math.PI) / 180;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    if (bounds) {
      x.keepInside((Math.abs(cos) * view.width + Math.abs(sin) * view.height) / zoom, bounds.x, bounds.width);
      y.keepInside(
        (Math.abs(sin) * view.width + Math.abs(cos) * view.height) / zoom,
        bounds.y,
        bounds.height,
      );
    }

    const pixels = angle === 0 ? pixelDensity(camera) : 0;
    const density = (this.density = pixels * zoom);
    centre.x = x.snap(density, isFollowing);
    centre.y = y.snap(density, isFollowing);
    const shake = this.shakes.strongest;
    if (shake) {
      const across = shake.offset(0) / zoom;
      const up = shake.offset(1) / zoom;
      centre.x += toPixel(bounds ? x.bounce(across) : across, density);
      centre.y += toPixel(bounds ? y.bounce(up) : up, density);
    }

    toView.a = toView.d = cos * zoom;
    toView.b = sin * zoom;
    toView.c = -toView.b;
    toView.tx = toPixel(view.x + view.width / 2, pixels) - toView.a * centre.x - toView.c * centre.y;
    toView.ty = toPixel(view.y + view.height / 2, pixels) - toView.b * centre.x - toView.d * centre.y;
  }
}
