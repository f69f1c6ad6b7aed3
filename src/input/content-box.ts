// Measures a canvas element's box on the page, and where in it an event is.
import type { Point, Rect } from '../geometry.js';

/**
 * What is inside border and padding, in CSS pixels before any transform, from the outer top left corner.
 * Null if it is not shown. It forces a layout.
 */
export function contentBox(element: HTMLElement): Rect | null {
  if (!element.offsetWidth) return null;
  const style = getComputedStyle(element);
  const length = (name: string): number => parseFloat(style.getPropertyValue(name));
  const edge = (side: string): number => length(`border-${side}-width`) + length(`padding-${side}`);
  const x = edge('left');
  const y = edge('top');
  const edgesX = x + edge('right');
  const edgesY = y + edge('bottom');
  const withEdges = style.boxSizing === 'border-box';
  const width = length('width') - (withEdges ? edgesX : 0);
  const height = length('height') - (withEdges ? edgesY : 0);
  if (!(width > 0 && height > 0)) return null;
  return { x, y, width, height };
}

/** Where `object-fit` and `object-position` put the canvas's pixels, measured as {@link contentBox} is. */
export function pictureBox(canvas: HTMLCanvasElement): Rect | null {
  const box = contentBox(canvas);
  const { objectFit, objectPosition } = getComputedStyle(canvas);
  if (!box) return null;
  const scales = [box.width / canvas.width, box.height / canvas.height];
  const least = Math.min(...scales);
  const scale = { contain: least, cover: Math.max(...scales), none: 1, 'scale-down': Math.min(least, 1) }[
    objectFit
  ];
  const [width, height] = scale ? [canvas.width * scale, canvas.height * scale] : [box.width, box.height];
  const [across = '', down = ''] = objectPosition.match(/calc\(.*?\)|\S+/g) ?? [];
  return {
    x: box.x + resolve(across, box.width - width),
    y: box.y + resolve(down, box.height - height),
    width,
    height,
  };
}

/** Where an event is, measured as {@link contentBox} is. */
export function offsetOf(event: MouseEvent, element: HTMLElement): Point {
  const { offsetWidth, offsetHeight, clientLeft, clientTop, currentCSSZoom: zoom = 1 } = element;
  // The browser has undone every CSS transform in the offset, but only for the event's own target.
  if (event.composedPath()[0] === element) {
    const border = (clientLeft || clientTop) && !offsetsCountBorder(element, zoom) ? 1 : 0;
    return { x: event.offsetX / zoom + border * clientLeft, y: event.offsetY / zoom + border * clientTop };
  }
  const { x, y, width, height } = element.getBoundingClientRect();
  return {
    x: ((event.clientX - x) * offsetWidth) / (width || 1),
    y: ((event.clientY - y) * offsetHeight) / (height || 1),
  };
}

/** Safari's do, and others' start inside it. An event at the element's middle, which no transform hides, tells which. */
function offsetsCountBorder(element: HTMLElement, zoom: number): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  const probe = new MouseEvent('probe', {
    clientX: Math.round(x + width / 2),
    clientY: Math.round(y + height / 2),
  });
  let shortBy = 0;
  const measure = (): number =>
    (shortBy = (element.offsetWidth + element.offsetHeight) / 2 - (probe.offsetX + probe.offsetY) / zoom);
  element.addEventListener('probe', measure, { once: true });
  element.dispatchEvent(probe);
  return shortBy < (element.clientLeft + element.clientTop) / 2;
}

/** A computed length, such as `50%` or `calc(100% - 8px)`, in pixels. */
function resolve(length: string, whole: number): number {
  const terms = length.replaceAll(' ', '').match(/-?[\d.]+%?/g) ?? [];
  return terms.reduce((sum, term) => sum + parseFloat(term) * (term.endsWith('%') ? whole / 100 : 1), 0);
}
