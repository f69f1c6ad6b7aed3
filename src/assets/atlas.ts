import { fail, positive, show, wholeNumber } from '../checks.js';
import { checkKeys } from '../option-keys.js';
import { addTo, MAX_FRAMES, type Refusal } from './formats/sheet.js';
import { checkName, failUnknown, seriesOf, sortNaturally } from './names.js';
import { SpriteFrame } from './sprite-frame.js';
import { checkTexture, type Texture } from './texture.js';

/** Named frames and animations, from `loadAtlas` or `gridAtlas`. It never changes, and needs no freeing. */
export class Atlas {
  /** The images, one for each page. */
  readonly textures: readonly Texture[];
  /** In the order of the file. */
  readonly frameNames: readonly string[];
  /** Aseprite's tags, TexturePacker's animations, or the names that libGDX regions with an index share. */
  readonly animationNames: readonly string[];
  /** Aseprite's slices. */
  readonly sliceNames: readonly string[];

  private readonly subject: string;
  private readonly frames: ReadonlyMap<string, SpriteFrame>;
  private readonly animations: ReadonlyMap<string, readonly SpriteFrame[] | Refusal>;
  /** @internal */
  private readonly $slices: ReadonlyMap<string, SpriteFrame | Refusal>;
  /** @internal The file's animations and every series of frames, worked out on first use. */
  private $playable: ReadonlyMap<string, readonly SpriteFrame[] | Refusal> | undefined;

  /** @internal */
  constructor(
    subject: string,
    textures: Texture[],
    frames: ReadonlyMap<string, SpriteFrame>,
    animations: ReadonlyMap<string, readonly SpriteFrame[] | Refusal> = new Map(),
    slices: ReadonlyMap<string, SpriteFrame | Refusal> = new Map(),
  ) {
    this.subject = subject;
    this.frames = frames;
    this.animations = animations;
    this.$slices = slices;
    this.textures = Object.freeze(textures);
    this.frameNames = Object.freeze([...frames.keys()]);
    this.animationNames = Object.freeze([...animations.keys()]);
    this.sliceNames = Object.freeze([...slices.keys()]);
  }

  /** Whether there is such a frame. A number stands for its digits, as in {@link getFrame}. */
  hasFrame(name: string | number): boolean {
    return this.frames.has(checkName(this.subject, name));
  }

  /**
   * The same object each time, in constant time. A number stands for its digits, which is how a grid names frames.
   * Throws INVALID_NAME, suggesting the nearest name, if there is no such frame, and INVALID_FILE if the file
   * gives the name to different pictures.
   */
  getFrame(name: string | number): SpriteFrame {
    const key = checkName(this.subject, name);
    if (!this.frames.has(key) && this.frames.has(`${key}#2`)) {
      const remedy = `Ask for ${show(`${key}#1`)}, ${show(`${key}#2`)} and so on, or export it with a name for each.`;
      fail('INVALID_FILE', this.subject, `several pictures are named ${show(key)}. ${remedy}`);
    }
    return this.$find('frame', this.frames, key);
  }

  /**
   * The frames whose names start with the prefix, with "walk2" before "walk10". It looks at every name, so keep
   * the result. Throws INVALID_NAME if there are none.
   */
  getFrames(prefix = ''): SpriteFrame[] {
    const start = checkName(this.subject, prefix);
    const names = this.frameNames.filter((name) => name.startsWith(start));
    if (names.length === 0 && start)
      failUnknown(this.subject, 'frame whose name starts with', start, this.frameNames);
    return sortNaturally(names).map((name) => this.frames.get(name)!);
  }

  /**
   * A new array of the frames in play order: one of {@link animationNames}, or else numbered frames, so that "walk"
   * gives "walk_1.png", "walk_2.png" and so on. Throws INVALID_NAME, suggesting the nearest name, if it is unknown,
   * and INVALID_FILE, saying how to export, if the file does not tell which frames it means.
   */
  getAnimation(name: string): SpriteFrame[] {
    if (this.animations.has(name)) return [...this.$find('animation', this.animations, name)];
    if (!this.$playable) {
      const series = new Map<string, SpriteFrame[]>();
      for (const frame of this.getFrames()) addTo(series, seriesOf(frame.name), frame);
      this.$playable = new Map([...series, ...this.animations]);
    }
    return [...this.$find('animation', this.$playable, name)];
  }

  /** An Aseprite slice as a frame, with its pivot and nine-slice borders. Throws as {@link getAnimation} does. */
  getSlice(name: string): SpriteFrame {
    return this.$find('slice', this.$slices, name);
  }

  /** @internal */
  private $find<T extends object>(
    kind: string,
    all: ReadonlyMap<string, T | Refusal>,
    name: string | number,
  ): T {
    const key = checkName(this.subject, name);
    const found = all.get(key) ?? failUnknown(this.subject, `${kind} named`, key, all.keys());
    if (typeof found !== 'string') return found;
    fail('INVALID_FILE', this.subject, `the ${kind} ${show(key)} cannot be used: ${found}`);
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
  /** Image pixels per stage unit: 2 for art drawn at double size. 1 by default. */
  scale?: number;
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
    scale = 1,
  } = checkKeys(subject, 'the options', options, ['frameWidth', 'frameHeight', 'margin', 'spacing', 'scale']);
  positive(subject, 'frameWidth', wholeNumber(subject, 'frameWidth', width));
  positive(subject, 'frameHeight', wholeNumber(subject, 'frameHeight', height));
  wholeNumber(subject, 'margin', margin);
  wholeNumber(subject, 'spacing', spacing);
  positive(subject, 'scale', scale);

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
    frames.set(name, new SpriteFrame(texture, { x, y, width, height }, { name, scale }));
  }
  return new Atlas('Grid atlas', [texture], frames);
}
