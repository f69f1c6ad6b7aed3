// The inline styles that place a canvas element on the page.

/**
 * Gives a canvas a natural size, which the page's CSS can override, or has it fill its parent.
 * Either way its layout ignores its backing store, so following the layout cannot feed back into it.
 * Returns what undoes it.
 */
export function layOut(canvas: HTMLElement, width: number, height: number, fill: boolean): () => void {
  const wanted: Record<string, string> =
    'containIntrinsicSize' in canvas.style
      ? { contain: 'size', containIntrinsicSize: `${width}px ${height}px` }
      : { width: `${width}px`, height: `${height}px` };
  const undos: (() => void)[] = [];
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
      // Outside the canvas, the ring that shows its focus would be off the screen.
      outlineOffset: '-3px',
    });
    if (canvas.parentNode === canvas.ownerDocument.body)
      Object.assign(wanted, { position: 'fixed', left: '0', top: '0' });
    // A flex or grid item does not shrink below its content unless it is told that it may.
    else
      for (
        let box = canvas.parentElement;
        box;
        box = box.parentElement?.childElementCount === 1 ? box.parentElement : null
      ) {
        for (const side of ['minWidth', 'minHeight'] as const)
          if (getComputedStyle(box)[side] === 'auto') undos.push(restyle(box, { [side]: '0' }));
      }
  }
  undos.push(restyle(canvas, wanted));
  return () => undos.forEach((undo) => undo());
}

function restyle({ style }: HTMLElement, wanted: Record<string, string>): () => void {
  const replaced = Object.fromEntries(Object.keys(wanted).map((name) => [name, style[name as 'width']]));
  Object.assign(style, wanted);
  return () => Object.assign(style, replaced);
}
