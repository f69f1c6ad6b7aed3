// One object of a map's file, with checked readers for its fields. Their messages say which object it was.
import { show } from '../../checks.js';
import { invalidFile } from '../formats/limits.js';
import {
  readFields,
  readFlag,
  readList,
  readName,
  readNumber,
  unexpected,
  type Fields,
} from '../formats/sheet.js';

/** Of any position or size, in pixels. */
const LARGEST_NUMBER = 1e9;

export class Entry {
  /** Such as `layer "Ground"`. */
  readonly what: string;
  readonly fields: Fields;

  constructor(kind: string, value: unknown) {
    this.fields = readFields(kind, value);
    const { name, id } = this.fields;
    this.what = name ? `${kind} ${show(name)}` : id === undefined ? kind : `${kind} ${show(id)}`;
  }

  has(key: string): boolean {
    return this.fields[key] != null;
  }

  /** With no fallback the field is required, here and below. */
  text(key: string, fallback?: string): string {
    return readName(this.name(key), this.fields[key] ?? fallback);
  }

  number(key: string, fallback?: number, least: number = -LARGEST_NUMBER, most = LARGEST_NUMBER): number {
    const value = readNumber(this.name(key), this.fields[key] ?? fallback);
    if (value < least || value > most) unexpected(this.name(key), `from ${least} to ${most}`, value);
    return value;
  }

  whole(key: string, fallback?: number, least: number = 0, most?: number): number {
    const value = this.number(key, fallback, least, most);
    return Number.isInteger(value) ? value : unexpected(this.name(key), 'a whole number', value);
  }

  flag(key: string, fallback: boolean = false): boolean {
    return readFlag(this.name(key), this.fields[key] ?? fallback);
  }

  /** The first choice is the default. */
  choice<T extends string>(key: string, choices: readonly T[]): T {
    const value = (this.text(key, '') || choices[0]) as T;
    if (choices.includes(value)) return value;
    invalidFile(`${this.name(key)} is ${show(value)}, which is not supported. Use ${choices.join(', ')}.`);
  }

  /** As CSS, or null if it is unset. */
  color(key: string): string | null {
    const value = this.text(key, '');
    if (!value) return null;
    return cssColor(value) ?? unexpected(this.name(key), '#RRGGBB or #AARRGGBB', value);
  }

  /** Empty if it is missing. */
  child(key: string): Entry {
    return new Entry(this.name(key), this.fields[key] ?? {});
  }

  /** Empty if it is missing. */
  list(key: string, kind: string): Entry[] {
    return readList(this.name(key), this.fields[key] ?? []).map((value) => new Entry(kind, value));
  }

  private name(key: string): string {
    return `the ${key} of ${this.what}`;
  }
}

/** Tiled puts the alpha first, and CSS last. */
export function cssColor(text: string): string | undefined {
  const match = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(text);
  return match ? `#${match[2]}${match[1] ?? ''}` : undefined;
}
