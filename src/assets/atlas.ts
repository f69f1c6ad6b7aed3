import { fail, object, positive, reject, show, wholeNumber } from '../checks.js';
import { MAX_FRAMES } from './formats/sheet.js';
import { nearestName, sortNaturally } from './names.js';
import { SpriteFrame } from './sprite-frame.js';
import { checkTexture, type Texture } from './texture.js';

/** Named frames and animations, from `loadAtlas` or `gridAtlas`. It never changes, and needs no freeing. */
export class Atlas {
  /** The images, one for each page. */
  readonly textures: readonly Texture[];
  /** In the order of the file. */
  readonly frameNames: readonly string[];
  /** Aseprite's tags, or TexturePacker's animations. */
  readonly animationNames: readonly string[];

  private readonly subject: string;
  private readonly frames: ReadonlyMap<string, SpriteFrame>;
  private readonly animations: ReadonlyMap<string, readonly SpriteFrame[]>;

  /** @internal */
  constructor(
    subject: string,
    textures: Texture[],
    frames: ReadonlyMap<string, SpriteFrame>,
    animations: ReadonlyMap<string, readonly SpriteFrame[]> = new Map(),
  ) {
    this.subject = subject;
    this.frames = frames;
    this.animations = animations;
    this.textures = Object.freeze(textures);
    this.frameNames = Object.freeze([...frames.keys()]);
    this.animationNames = Object.freeze([...animations.keys()]);
  }

  /** Whether there is such a frame. A number stands for its digits, as in {@link getFrame}. */
  hasFrame(name: string | number): boolean {
    return this.frames.has(this.checkName(name));
  }

  /**
   * The same object each time, in constant time. A number stands for its digits, which is how a grid names frames.
   * Throws INVALID_NAME, suggesting the nearest name, if there is no such frame.
   */
  getFrame(name: string | number): SpriteFrame {
    const key = this.checkName(name);
    return this.frames.get(key) ?? this.failUnknown('frame named', key, this.frameNames);
  }

  /**
   * The frames whose names start with the prefix, with "walk2" before "walk10". It looks at every name, so keep
   * the result. Throws INVALID_NAME if there are none.
   */
  getFrames(prefix = ''): SpriteFrame[] {
    const start = this.checkName(prefix);
    const names = this.frameNames.filter((name) => name.startsWith(start));
    if (names.length === 0 && start) this.failUnknown('frame whose name starts with', start, this.frameNames);
    return sortNaturally(names).map((name) => this.frames.get(name)!);
  }

  /** A new array of the frames in play order. Throws INVALID_NAME, suggesting the nearest name, if it is unknown. */
  getAnimation(name: string): SpriteFrame[] {
    const key = this.checkName(name);
    return [...(this.animations.get(key) ?? this.failUnknown('animation named', key, this.animationNames))];
  }

  private checkName(name: string | number): string {
    if (typeof name !== 'string' && typeof name !== 'number')
      reject(this.subject, 'the name', 'a string', name);
    return `${name}`;
  }

  private failUnknown(kind: string, name: string, known: readonly string[]): never {
    const nearest = nearestName(name, known);
    const advice = nearest === undefined ? 'It has none at all.' : `Did you mean ${show(nearest)}?`;
    fail('INVALID_NAME', this.subject, `there is no ${kind} ${show(name)}. ${advice}`);
  }
}

/** The cells of a {@link gridAtlas}, in whole image pixels. */
export interface GridOptions {
  frameWidth: number;
  frameHeight: number;
  /** Before the first row and the first column. */
  margin?: number;
  /** Between neighbouring frames. */
  spacing?: number;
}

/** Cuts an image into equal frames, named "0", "1" and so on, row by row from the top left. Throws if none fits. */
export function gridAtlas(texture: Texture, options: GridOptions): Atlas {
  const subject = 'gridAtlas';
  checkTexture(subject, texture);
  const {
    frameWidth: width,
    frameHeight: height,
    margin = 0,
    spacing = 0,
  } = object(subject, 'the options', options);
  positive(subject, 'frameWidth', wholeNumber(subject, 'frameWidth', width));
  positive(subject, 'frameHeight', wholeNumber(subject, 'frameHeight', height));
  wholeNumber(subject, 'margin', margin);
  wholeNumber(subject, 'spacing', spacing);

  const columns = Math.floor((texture.width - margin + spacing) / (width + spacing));
  const rows = Math.floor((texture.height - margin + spacing) / (height + spacing));
  const image = `the ${texture.width}x${texture.height} image`;
  if (columns < 1 || rows < 1) {
    fail(
      'INVALID_ARGUMENT',
      subject,
      `no ${width}x${height} frame fits in ${image} with a margin of ${margin}.`,
    );
  }
  if (columns * rows > MAX_FRAMES) {
    fail(
      'INVALID_ARGUMENT',
      subject,
      `${image} makes ${columns * rows} frames, and the limit is ${MAX_FRAMES}.`,
    );
  }

  const frames = new Map<string, SpriteFrame>();
  for (let index = 0; index < columns * rows; index++) {
    const name = `${index}`;
    const x = margin + (index % columns) * (width + spacing);
    const y = margin + Math.floor(index / columns) * (height + spacing);
    frames.set(name, new SpriteFrame(texture, { x, y, width, height }, { name }));
  }
  return new Atlas('Grid atlas', [texture], frames);
}
