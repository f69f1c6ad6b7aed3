// The files of one map: finds them, reads each once, and tells XML from JSON by content.
import { show } from '../../checks.js';
import { createCanvas } from '../../platform.js';
import { absoluteAddress, addressBeside, checkAddress, lastSegment, showAddress } from '../addresses.js';
import { checkLimit, invalidFile } from '../formats/limits.js';
import { decodeText, parseJson } from '../formats/text.js';
import { parseXml } from '../formats/xml.js';
import { failLoad, naming, reasonOf } from '../load-errors.js';
import { isImage, type Source } from '../read.js';
import { imageFor } from '../sheet-images.js';
import { Texture } from '../texture.js';
import { Entry } from './entry.js';
import type { TileMapLoadOptions } from './load-tile-map.js';
import { fromXml } from './tmx.js';

/** Tilesets, templates and images together. */
const MAX_FILES = 16_384;

type FileKind = 'map' | 'tileset' | 'template';

export class MapFiles {
  private readonly source: Source;
  private readonly options: TileMapLoadOptions;
  private readonly images = new Map<string, Promise<Texture>>();
  private fileCount = 0;

  constructor(source: Source, options: TileMapLoadOptions) {
    this.source = source;
    this.options = options;
  }

  /** Where the tileset or template is that the file at `from` names. */
  locate(from: string, name: string): string {
    const { files = {} } = this.options;
    const key = [name, lastSegment(name)].find((each) => Object.hasOwn(files, each));
    const address =
      key === undefined
        ? addressBeside(from, name)
        : checkAddress('The `files` option', show(key), files[key]);
    if (address) return absoluteAddress(address);
    throw new Error(`there is no folder in which to find ${show(name)}. Pass the \`files\` option.`);
  }

  /** `from` is the file that named it, if any. */
  async read(kind: FileKind, url: string, from?: string): Promise<Entry> {
    await naming(from ?? url, () => this.count());
    const bytes = await this.source.bytes(url).catch((error: Error) => {
      if (!from) throw error;
      failLoad(from, `its ${kind} ${showAddress(url)} failed: ${reasonOf(error.cause ?? error)}`, error);
    });
    return naming(url, () => parse(kind, decodeText(bytes).trimStart()));
  }

  /** The image of a tileset, a tile or an image layer in the file at `from`, if it has one. */
  async image(from: string, owner: Entry): Promise<Texture | null> {
    const [name, clear] = await naming(from, () => [
      owner.text('image', ''),
      owner.color('transparentcolor'),
    ]);
    if (!name) return null;
    const key = `${clear} ${addressBeside(from, name) ?? name}`;
    if (!this.images.has(key)) this.images.set(key, this.loadImage(from, name, clear));
    return this.images.get(key)!;
  }

  private async loadImage(from: string, name: string, clear: string | null): Promise<Texture> {
    await naming(from, () => {
      this.count();
      if (this.images.size > 0 && isImage(this.options.image))
        throw new Error('it has several images, so `image` must be an object or a function of their names.');
    });
    const texture = await imageFor(this.source, from, name, this.options);
    return clear ? naming(from, () => withoutColor(texture, clear)) : texture;
  }

  private count(): void {
    checkLimit('files', ++this.fileCount, MAX_FILES);
  }
}

async function parse(kind: FileKind, text: string): Promise<Entry> {
  if (!text) invalidFile('it is empty.');
  if (!/^[<{]/.test(text))
    invalidFile(`it is neither XML nor JSON: it starts with ${show(text.slice(0, 20))}.`);
  const entry = new Entry(`the ${kind}`, text[0] === '<' ? fromXml(await parseXml(text)) : parseJson(text));
  const type = entry.text('type', kind);
  if (type !== kind) invalidFile(`it is not a Tiled ${kind}, but ${show(type)}.`);
  return entry;
}

/** A copy in which one colour is transparent, as old tilesets ask. */
function withoutColor({ source, width, height }: Texture, color: string): Texture {
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d')!;
  context.drawImage(source as CanvasImageSource, 0, 0);
  const image = context.getImageData(0, 0, width, height);
  const { data } = image;
  const rgb = parseInt(color.slice(1, 7), 16);
  for (let i = 0; i < data.length; i += 4) {
    if (((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === rgb) data[i + 3] = 0;
  }
  context.putImageData(image, 0, 0);
  return Texture.from(canvas);
}
