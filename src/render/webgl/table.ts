// The table that says which pixels a quad shows. A picture keeps its slot from frame to frame while it is in use, and
// only what has changed is sent. The table refers to no picture or texture.
import type { Picture } from '../../draw/picture.js';
import type { Rect } from '../../geometry.js';
import { newBox } from '../../draw/boxes.js';
import { ITEMS_IN_A_ROW, type DataTexture } from './data-texture.js';
import type { Image } from './images.js';
import * as shaders from './shaders.js';
import { ENTRY_FLOATS } from './shaders.js';
import type { Surface } from './surface.js';

// The first entries, which never change.
export const SOLID_SLOT = 0;
export const TRIANGLE_SLOT = 1;
const FIXED_SLOTS = 2;

const WHOLE: Rect = { x: 0, y: 0, width: 1, height: 1 };
const MOST_SLOTS = 1 << shaders.CLIP_SHIFT;
/** A picture that this many frames have not drawn may lose its slot. */
const SLOT_LIFE = 120;
const SWEPT_A_FRAME = 256;

// What is noted of each slot.
const STAMP = 0;
/** The `placing` of the image that the entry was written for, or 0 if the slot is not a picture's. */
const PLACING = 1;
const LAST_USE = 2;
/** The next in its list, of free slots or of passing ones. 0 ends a list. */
const NEXT = 3;
const NOTE_WORDS = 4;

export class Table {
  /** How often every slot has been forgotten. */
  resets = 0;
  private readonly data: DataTexture;
  private readonly slotsByStamp = new Map<number, number>();
  private floats!: Float32Array;
  private words!: Uint32Array;
  private notes!: Int32Array;
  /** No slot from here on has been used. */
  private end = 0;
  private firstFree = 0;
  private firstPassing = 0;
  /** The slots that the GPU has yet to get lie between these. */
  private firstChanged = 0;
  private endOfChanged = 0;
  private frame = 0;
  private swept = 0;
  private readonly pixels = newBox();

  constructor(data: DataTexture) {
    this.data = data;
    this.reset();
  }

  /** Nothing may be added to a full table. */
  get isFull(): boolean {
    return this.end === MOST_SLOTS && !this.firstFree;
  }

  /** The same from frame to frame, unless it goes unused for long, its image moves, or the table is reset. */
  slotOf(picture: Picture, image: Image, flags: number): number {
    const { stamp, turn } = picture;
    if (turn) flags |= turn > 0 ? shaders.TURNED_CLOCKWISE : shaders.TURNED_ANTICLOCKWISE;
    let slot = this.slotsByStamp.get(stamp) ?? 0;
    const isCurrent =
      this.notes[slot * NOTE_WORDS + PLACING] === image.placing &&
      this.floats[slot * ENTRY_FLOATS + shaders.ENTRY_FLAGS] === flags;
    if (!isCurrent) {
      // Quads that are still waiting may need the old entry.
      if (slot) this.letPass(slot);
      this.slotsByStamp.set(stamp, (slot = this.claim()));
    }
    const { notes, pixels } = this;
    const note = slot * NOTE_WORDS;
    notes[note + LAST_USE] = this.frame;
    if (isCurrent) return slot;

    notes[note + STAMP] = stamp;
    notes[note + PLACING] = image.placing;
    pixels.x = image.x + picture.x * image.scaleX;
    pixels.y = image.y + picture.y * image.scaleY;
    pixels.width = (turn ? picture.height : picture.width) * image.scaleX;
    pixels.height = (turn ? picture.width : picture.height) * image.scaleY;
    this.write(slot, image.surface, pixels, picture.trim ?? WHOLE, flags);
    return slot;
  }

  /** A slot for some pixels of a surface, or for a clip's box, that is good until the next `send`. */
  addPassing(surface: Surface | null, pixels: Rect, flags: number): number {
    const slot = this.claim();
    this.letPass(slot);
    this.write(slot, surface, pixels, WHOLE, flags);
    return slot;
  }

  send(): void {
    const { data, notes } = this;
    if (data.capacity !== notes.length / NOTE_WORDS) {
      data.resize(notes.length / NOTE_WORDS);
      this.firstChanged = 0;
      this.endOfChanged = this.end;
    }
    const first = this.firstChanged;
    if (first < this.endOfChanged)
      data.write(first, this.words, first * ENTRY_FLOATS, this.endOfChanged - first);
    this.firstChanged = MOST_SLOTS;
    this.endOfChanged = 0;
    for (let slot; (slot = this.firstPassing); this.free(slot))
      this.firstPassing = notes[slot * NOTE_WORDS + NEXT]!;
  }

  endFrame(): void {
    const { notes } = this;
    this.frame++;
    for (let left = Math.min(SWEPT_A_FRAME, this.end); left > 0; left--) {
      const note = (this.swept = (this.swept + 1) % this.end) * NOTE_WORDS;
      if (!notes[note + PLACING] || this.frame - notes[note + LAST_USE]! < SLOT_LIFE) continue;
      this.slotsByStamp.delete(notes[note + STAMP]!);
      this.free(this.swept);
    }
    if (this.frame % SLOT_LIFE === 0 && this.end > 8 * Math.max(this.slotsByStamp.size, ITEMS_IN_A_ROW))
      this.reset();
  }

  /** Forgets every slot, and gives up their memory. No quad may be waiting to be drawn. */
  reset(): void {
    this.resets++;
    this.slotsByStamp.clear();
    this.allocate(ITEMS_IN_A_ROW);
    this.end = FIXED_SLOTS;
    this.firstFree = this.firstPassing = this.endOfChanged = 0;
    this.write(SOLID_SLOT, null, WHOLE, WHOLE, shaders.UNTEXTURED);
    this.write(TRIANGLE_SLOT, null, WHOLE, WHOLE, shaders.UNTEXTURED | shaders.TRIANGLE);
  }

  private claim(): number {
    const { notes, words, firstFree } = this;
    if (firstFree) {
      this.firstFree = notes[firstFree * NOTE_WORDS + NEXT]!;
      return firstFree;
    }
    if (this.end * NOTE_WORDS === notes.length) {
      this.allocate(this.end * 2);
      this.words.set(words);
      this.notes.set(notes);
    }
    return this.end++;
  }

  /** It is freed by the next `send`. */
  private letPass(slot: number): void {
    this.notes[slot * NOTE_WORDS + PLACING] = 0;
    this.notes[slot * NOTE_WORDS + NEXT] = this.firstPassing;
    this.firstPassing = slot;
  }

  private free(slot: number): void {
    this.notes[slot * NOTE_WORDS + PLACING] = 0;
    this.notes[slot * NOTE_WORDS + NEXT] = this.firstFree;
    this.firstFree = slot;
  }

  private allocate(slots: number): void {
    this.floats = new Float32Array(slots * ENTRY_FLOATS);
    this.words = new Uint32Array(this.floats.buffer);
    this.notes = new Int32Array(slots * NOTE_WORDS);
  }

  private write(slot: number, surface: Surface | null, pixels: Rect, trim: Rect, flags: number): void {
    const { floats } = this;
    const at = slot * ENTRY_FLOATS;
    writeBox(floats, at + shaders.ENTRY_PIXELS, pixels);
    writeBox(floats, at + shaders.ENTRY_TRIM, trim);
    floats[at + shaders.ENTRY_SURFACE] = surface?.id ?? 0;
    floats[at + shaders.ENTRY_FLAGS] = flags;
    floats[at + shaders.ENTRY_TEXTURE_SIZE] = surface?.width ?? 1;
    floats[at + shaders.ENTRY_TEXTURE_SIZE + 1] = surface?.height ?? 1;
    this.firstChanged = Math.min(this.firstChanged, slot);
    this.endOfChanged = Math.max(this.endOfChanged, slot + 1);
  }
}

function writeBox(floats: Float32Array, at: number, box: Rect): void {
  floats[at] = box.x;
  floats[at + 1] = box.y;
  floats[at + 2] = box.width;
  floats[at + 3] = box.height;
}
