// Measures a canvas element's box on the page.
import type { Rect } from '../geometry.js';

/** In CSS pixels before any transform, from the outer top left corner. */
interface ContentBox extends Rect {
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
