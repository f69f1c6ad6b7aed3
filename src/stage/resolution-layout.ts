// The inline styles that place a canvas element on the page.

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
