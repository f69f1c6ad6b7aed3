// Decodes an SVG twice: at its own size, and with more pixels so that it is sharp on a dense screen.
import { decodeImage } from '../../platform.js';
import type { Size } from '../../geometry.js';
import { checkLimit, MAX_IMAGE_PIXELS } from './limits.js';

/** The most pixels that the denser copy may have. */
const MAX_DENSE_PIXELS = 4096 * 4096;
/** How much of the file is searched for its root's start tag. */
const HEAD_BYTES = 65_536;
const COMMENT_OR_ROOT = /<!--[^]*?(?:-->|$)|<svg(?=[\s>/])((?:[^<>"']|"[^<"]*"|'[^<']*')*)>/g;
const ATTRIBUTE = /\s([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;

/** The image at its own size, then a whole number of times larger if that is not too large. */
export async function decodeSvg(file: Blob): Promise<Size[]> {
  // One character for each byte, so that places in the text are places in the file, whatever its encoding.
  const head = new TextDecoder('latin1').decode(await file.slice(0, HEAD_BYTES).arrayBuffer());
  const root = [...head.matchAll(COMMENT_OR_ROOT)].find(([, inside]) => inside !== undefined);
  if (!root) return [await rasterize([file])];
  const start = root.index + '<svg'.length;
  const attributes = [...root[1].matchAll(ATTRIBUTE)];
  const valueOf = (wanted: string): string | undefined => {
    const found = attributes.find(([, name]) => name === wanted);
    return found?.[2] ?? found?.[3];
  };
  const viewBox = valueOf('viewBox');

  const resized = ({ width, height }: Size, density: number): Promise<Size> => {
    const box = viewBox ? '' : ` viewBox="0 0 ${width} ${height}"`;
    const parts = [file.slice(0, start), ` width="${width * density}" height="${height * density}"${box}`];
    let from = start;
    for (const { 0: whole, 1: name, index } of attributes) {
      if (name !== 'width' && name !== 'height') continue;
      parts.push(file.slice(from, start + index));
      from = start + index + whole.length;
    }
    return rasterize([...parts, file.slice(from)]);
  };

  const hasSize = [valueOf('width'), valueOf('height')].some((length) =>
    /^[^%]*\d[^%]*$/.test(length?.slice(0, 99) ?? ''),
  );
  const image = hasSize || !viewBox ? await rasterize([file]) : await resized(sizeOf(viewBox), 1);
  const wanted = Math.max(2, Math.ceil(globalThis.devicePixelRatio ?? 1));
  const density = Math.min(wanted, Math.floor(Math.sqrt(MAX_DENSE_PIXELS / (image.width * image.height))));
  return density > 1 ? [image, await resized(image, density)] : [image];
}

function sizeOf(viewBox: string): Size {
  const [, , width, height] = viewBox
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  if (!(width > 0 && height > 0)) throw new Error('its viewBox has no size');
  checkLimit('pixels', width * height, MAX_IMAGE_PIXELS);
  return { width: Math.ceil(width), height: Math.ceil(height) };
}

async function rasterize(parts: BlobPart[]): Promise<Size> {
  const svg = new Blob(parts, { type: 'image/svg+xml' });
  if (typeof Image === 'undefined') return decodeImage(svg);
  // In a browser, only an image element can decode SVG.
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  try {
    await image.decode();
    return await createImageBitmap(image);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
