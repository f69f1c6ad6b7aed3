// Pixels on the GPU, which are always premultiplied, with the top row first.

export type Gl = WebGL2RenderingContext;

/** One life of a context. What was made in it is gone once it has been lost. */
export interface Device {
  readonly gl: Gl;
  /** The longest side that a texture can have. */
  readonly longestSide: number;
  lost: boolean;
  /** The textures that it holds. */
  textures: number;
  bytes: number;
  /** Of quads and their tables, since the frame started. */
  sentBytes: number;
  /** By unit, the texture of the `DataTexture` that was last bound. */
  readonly boundData: (WebGLTexture | null)[];
  /** Makes a texture unit the one that later calls act on. */
  activate(unit: number): void;
}

/** No program reads from it, so binding a texture there disturbs nothing. */
const UPLOAD_UNIT = 31;

let lastId = 0;

/** A texture, which can be drawn to as well. */
export class Surface {
  readonly width: number;
  readonly height: number;
  readonly texture: WebGLTexture;
  /** What a shader knows it by. A float holds it exactly. */
  readonly id = (lastId = (lastId % 0xffffff) + 1);
  /** The last pass that read it. */
  pass = -1;
  private readonly device: Device;
  private framebuffer: WebGLFramebuffer | null = null;

  /** It starts clear. A side that would be too long is shortened, so whoever fills it must scale to fit. */
  constructor(device: Device, width: number, height: number) {
    const { gl, longestSide } = device;
    this.device = device;
    this.width = Math.min(width, longestSide);
    this.height = Math.min(height, longestSide);
    device.activate(UPLOAD_UNIT);
    this.texture = createTexture(gl, gl.RGBA8, this.width, this.height, gl.LINEAR);
    this.count(1);
  }

  /** Throws if the browser will not let the pixels be read. */
  write(source: TexImageSource, x: number, y: number, width: number, height: number): void {
    const { gl } = this.device;
    this.device.activate(UPLOAD_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    // Left on, it would spoil the data that goes to other textures.
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    try {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, source);
    } finally {
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    }
  }

  bindAsTarget(): void {
    const { gl } = this.device;
    const isNew = !this.framebuffer;
    gl.bindFramebuffer(gl.FRAMEBUFFER, (this.framebuffer ??= gl.createFramebuffer()));
    if (isNew) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture, 0);
  }

  release(): void {
    const { gl, lost } = this.device;
    this.count(-1);
    if (lost) return;
    gl.deleteFramebuffer(this.framebuffer);
    gl.deleteTexture(this.texture);
  }

  private count(change: number): void {
    this.device.textures += change;
    this.device.bytes += change * this.width * this.height * 4;
  }
}

/** Leaves it bound to the active unit. */
export function createTexture(
  gl: Gl,
  format: number,
  width: number,
  height: number,
  filter: number,
): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  return texture;
}
