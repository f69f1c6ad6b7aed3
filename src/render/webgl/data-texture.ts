// A list of items on the GPU that a vertex shader reads by index. It is a texture, since WebGL2 has no other kind of
// buffer that a shader can index freely.
import { createTexture, type Device } from './surface.js';

export const ITEMS_IN_A_ROW = 512;

/** How an item is stored. */
export interface ItemFormat {
  readonly storage: 'R32UI' | 'RG32UI' | 'RGBA32UI';
  readonly texels: number;
}

/** A GLSL function of this name, which gives one texel of the item with an index. */
export function readerOf(name: string, { texels }: ItemFormat): string {
  return `uniform highp usampler2D ${name}Data;
uvec4 ${name}(uint item, uint texel) {
  return texelFetch(${name}Data, ivec2((item & ${ITEMS_IN_A_ROW - 1}u) * ${texels}u + texel, item >> ${Math.log2(ITEMS_IN_A_ROW)}), 0);
}`;
}

export class DataTexture {
  /** How many items fit. */
  capacity = 0;
  private readonly device: Device;
  private readonly unit: number;
  private readonly format: ItemFormat;
  private texture: WebGLTexture | null = null;

  /** Several may share a texture unit, if each calls `bind` before it is read. */
  constructor(device: Device, unit: number, format: ItemFormat) {
    this.device = device;
    this.unit = unit;
    this.format = format;
  }

  /** Empties it, and makes room for at least this many items. */
  resize(items: number): void {
    const { gl } = this.device;
    const { storage, texels } = this.format;
    const rows = Math.ceil(items / ITEMS_IN_A_ROW);
    this.release();
    this.device.activate(this.unit);
    this.texture = createTexture(gl, gl[storage], ITEMS_IN_A_ROW * texels, rows, gl.NEAREST);
    this.device.boundData[this.unit] = this.texture;
    this.capacity = rows * ITEMS_IN_A_ROW;
  }

  bind(): void {
    const { gl, boundData } = this.device;
    if (boundData[this.unit] === this.texture) return;
    this.device.activate(this.unit);
    gl.bindTexture(gl.TEXTURE_2D, (boundData[this.unit] = this.texture));
  }

  /** Writes `count` items from `word` on, in up to three parts: the end of a row, whole rows, and the start of one. */
  write(item: number, words: Uint32Array, word: number, count: number): void {
    const { gl } = this.device;
    const { storage, texels } = this.format;
    const channels = storage.length - '32UI'.length;
    const format = channels === 4 ? gl.RGBA_INTEGER : channels === 2 ? gl.RG_INTEGER : gl.RED_INTEGER;
    this.bind();
    this.device.activate(this.unit);
    for (const end = item + count; item < end;) {
      const column = item % ITEMS_IN_A_ROW;
      const across = Math.min(ITEMS_IN_A_ROW - column, end - item);
      const rows = across === ITEMS_IN_A_ROW ? ((end - item) / ITEMS_IN_A_ROW) | 0 : 1;
      const x = column * texels;
      const y = (item / ITEMS_IN_A_ROW) | 0;
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, across * texels, rows, format, gl.UNSIGNED_INT, words, word);
      this.device.sentBytes += across * rows * texels * channels * 4;
      item += across * rows;
      word += across * rows * texels * channels;
    }
  }

  release(): void {
    if (this.texture && !this.device.lost) this.device.gl.deleteTexture(this.texture);
    this.texture = null;
    this.capacity = 0;
  }
}
