// A canvas element's box on the page: measuring it, and laying it out.
import type { Rect } from '../geometry.js';

/** In CSS pixels before any transform, from the outer top left corner. */
export interface ContentBox extends Rect {
  outerWidth: number;
  outerHeight: number;
}

/** Where the picture is, inside border and padding. Null if it is not shown. It forces a layout. */
export function contentBox(element: HTMLElement): ContentBox | null {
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
  return { x, y, width, height, outerWidth: width + edgesX, outerHeight: height + edgesY };
}

/**
 * Gives a canvas a natural size, which the page's CSS can override, or has it fill its parent.
 * Either way its layout ignores its backing store, so following the layout cannot feed back into it.
 * Returns the inline styles that it replaced.
 */
export function layOut(
  canvas: HTMLElement,
  width: number,
  height: number,
  fill: boolean,
): Record<string, string> {
  const wanted: Record<string, string> =
    'containIntrinsicSize' in canvas.style
      ? { contain: 'size', containIntrinsicSize: `${width}px ${height}px` }
      : { width: `${width}px`, height: `${height}px` };
  if (fill) {
    Object.assign(wanted, {
      display: 'block',
      boxSizing: 'border-box',
      width: '100%',
      height: '100%',
      minWidth: '0',
      minHeight: '0',
      // Only a parent with no height of its own lets this count.
      aspectRatio: `${width}/${height}`,
    });
    if (canvas.parentNode === canvas.ownerDocument.body)
      Object.assign(wanted, { position: 'fixed', left: '0', top: '0' });
  }
  const replaced = Object.fromEntries(
    Object.keys(wanted).map((name) => [name, canvas.style[name as 'width']]),
  );
  Object.assign(canvas.style, wanted);
  return replaced;
}
