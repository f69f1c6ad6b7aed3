// Aseprite's tags and slices count frames in their own sprite's timeline. A sheet may hold several sprites, or one
// split by layer or by tag, or lack its empty frames, and only the frames' names say so. This works out which frames
// of the sheet are meant, and gives no answer where it cannot be sure.
import { addTo, type Fields } from './sheet.js';

export interface Range {
  readonly name: string;
  readonly from: number;
  readonly to: number;
}

/** Neighbouring frames whose names differ only in their number. */
interface Timeline {
  /** What comes before the number, in lower case. */
  readonly title: string;
  /** Places in the sheet, in play order. */
  places: number[];
  /** The numbers in their names. */
  numbers: number[];
}

/** The places in the sheet of a range's frames, or why they are not known. */
type Located = readonly number[] | string;

const DEFAULT_NAME = /\.ase(prite)?$/;
/** The versions that renumbered tags when they left out empty frames. */
const RENUMBERS = /^1\.2\.(1[5-9]|2\d|3[0-3])\b/;
/** Names are compared by this many characters, which bounds the cost. */
const LONGEST_NAME = 200;

const GAPS = 'frames were left out of the sheet. Export all frames, with "Ignore Empty" off.';
const SEVERAL =
  'the sheet holds several sprites or layers, and does not say whose it is. Export each to a sheet of its own';

export class Timelines {
  private readonly names: readonly string[];
  private readonly tags: readonly Range[];
  private readonly all: Timeline[] = [];
  /** The timelines whose titles end in a tag's name, as "Split Tags" and `{tag}` write them. */
  private readonly named = new Map<string, Timeline[]>();
  /** Whether those all stand where their tags count them, which shows that the sheet is one whole sprite. */
  private readonly isInPlace: boolean;
  /** Whether a jump in the numbers means that frames are missing which the tags still count. */
  private readonly mindsGaps: boolean;

  constructor(names: readonly string[], { app, version }: Fields, tags: readonly Range[]) {
    this.names = names;
    this.tags = tags;
    names.forEach((name, place) => {
      const [, title, digits] = /^(.*?)[\s_./-]*(\d*)$/s.exec(stemOf(name))!;
      const last = this.all.at(-1);
      const number = digits ? Number(digits) : NaN;
      if (last?.title !== title || last.numbers[0] === number)
        this.all.push({ title, places: [], numbers: [] });
      this.all.at(-1)!.places.push(place);
      this.all.at(-1)!.numbers.push(number);
    });
    const byAseprite =
      DEFAULT_NAME.test(names[0] ?? '') || (typeof app === 'string' && /aseprite/i.test(app));
    this.mindsGaps = byAseprite && !(typeof version === 'string' && RENUMBERS.test(version));
    if (byAseprite) this.all.forEach(sortByNumber);
    this.findNamed();
    this.isInPlace = this.named.size > 0 && liesInPlace(this.named, tags) && !this.hidesSprite();
  }

  /** One answer for each tag. Undefined for one that runs past the end of a sheet of a single timeline. */
  locateTags(): (Located | undefined)[] {
    const { all, named, tags } = this;
    const end = tags.reduce((most, { to }) => Math.max(most, to + 1), 0);
    const isInRange = end <= this.names.length;
    if (all.length === 1 && isInRange) return this.inTimelines(() => all[0]);
    if (named.size > 0) return isInRange && this.isInPlace ? this.inSheet() : byName(named, tags);
    if (all.length > 1) return this.bySprite() ?? this.inSheet();
    const hasGap = all.length === 1 && this.intactLength(all[0], end) < this.names.length;
    return hasGap ? this.inTimelines(() => all[0]) : this.inSheet();
  }

  /** The place in the sheet of a slice's frame, or why it is not known. */
  locateFrame(frame: number): number | string {
    const { all, names } = this;
    if (frame >= names.length) return GAPS;
    if (all.length > 1) return this.isInPlace ? frame : `${SEVERAL}.`;
    const { places, numbers } = all[0];
    return !this.mindsGaps || !(numbers[0] > 1 || numbers[frame] - numbers[0] > frame) ? places[frame] : GAPS;
  }

  private inSheet(): (Located | undefined)[] {
    const places = [...this.names.keys()];
    return this.tags.map(({ from, to }) => (to < places.length ? places.slice(from, to + 1) : undefined));
  }

  private inTimelines(ownerOf: (tag: number) => Timeline | undefined): Located[] {
    const { tags } = this;
    const ends = new Map<Timeline | undefined, number>();
    tags.forEach(({ to }, tag) => ends.set(ownerOf(tag), Math.max(ends.get(ownerOf(tag)) ?? 0, to + 1)));
    const intact = new Map(
      [...ends].map(([owner, end]) => [owner, owner ? this.intactLength(owner, end) : 0]),
    );
    return tags.map(({ from, to }, tag) => {
      const owner = ownerOf(tag);
      if (!owner) return `${SEVERAL}, or with "Split Tags" on and "Split Layers" off.`;
      return to < intact.get(owner)! ? owner.places.slice(from, to + 1) : GAPS;
    });
  }

  /** How many frames come before the first that is missing. `end` is how many the tags count. */
  private intactLength({ places, numbers }: Timeline, end: number): number {
    if (!this.mindsGaps || Number.isNaN(numbers[0])) return places.length;
    // Default names count from 0, and others may from 1. A later start shows a range of frames, or a gap.
    const isDefault = DEFAULT_NAME.test(this.names[places[0]]);
    if (end === places.length ? isDefault && numbers[0] > 1 : numbers[0] > (isDefault ? 0 : 1)) return 0;
    const gap = numbers.findIndex((number, index) => number !== numbers[0] + index);
    return gap < 0 ? places.length : gap;
  }

  /** Whether a tag that names no frames starts the count again, while frames of another title follow the last tag. */
  private hidesSprite(): boolean {
    const { all, named, tags } = this;
    const end = tags.reduce((most, { to }) => Math.max(most, to + 1), 0);
    const [[{ title }]] = named.values();
    return (
      tags.some(
        (tag, index) => !named.has(keyOf(tag)) && tag.from <= (tags[index - 1] ?? tags[1] ?? tag).from,
      ) && all.some((timeline) => timeline.places[0] >= end && !title.startsWith(timeline.title))
    );
  }

  private findNamed(): void {
    const known = new Set(this.tags.map(keyOf));
    for (const timeline of this.all) {
      // A lone frame has no number, so digits at its end may be the tag's.
      const lone = timeline.places.length === 1 ? stemOf(this.names[timeline.places[0]]) : '';
      const key = [...endingsOf(lone), ...endingsOf(timeline.title)].find((ending) => known.has(ending));
      if (key) addTo(this.named, key, timeline);
    }
  }

  /** Undefined if the tags cannot be counting sprite by sprite. */
  private bySprite(): Located[] | undefined {
    const { tags } = this;
    const titled = new Map(this.all.map((timeline) => [timeline.title, timeline]));
    const owners = tags.map((tag) => titled.get(beginningsOf(keyOf(tag)).find((each) => titled.has(each))!));
    if (titled.size === this.all.length && owners.every(Boolean))
      return this.inTimelines((tag) => owners[tag]);

    // Tags are listed sprite by sprite, in order of their first frames. So each lies between the earliest and
    // the latest sprite that this order allows, and where those are the same there is no doubt.
    const earliest = firstFits(tags, this.all, 1);
    const latest = firstFits(tags.toReversed(), this.all.toReversed(), -1).toReversed();
    if (!earliest.every(Boolean) && !DEFAULT_NAME.test(this.names[0])) return undefined;
    return this.inTimelines((tag) => (earliest[tag] === latest[tag] ? earliest[tag] : undefined));
  }
}

function firstFits(tags: readonly Range[], timelines: Timeline[], way: 1 | -1): (Timeline | undefined)[] {
  const lengthOf = ({ places, numbers }: Timeline): number =>
    Math.max(places.length, numbers.at(-1)! + 1 || 0);
  let at = 0;
  return tags.map(({ from, to }, index) => {
    if (index > 0 && (from - tags[index - 1].from) * way < 0) at++;
    while (at < timelines.length && to >= lengthOf(timelines[at])) at++;
    return timelines[at];
  });
}

/** Whether every frame that is named after a tag stands where that tag counts it. */
function liesInPlace(named: Map<string, Timeline[]>, tags: readonly Range[]): boolean {
  const spans = new Map<string, [from: number, to: number]>();
  for (const tag of tags) {
    const [from, to] = spans.get(keyOf(tag)) ?? [Infinity, 0];
    spans.set(keyOf(tag), [Math.min(from, tag.from), Math.max(to, tag.to)]);
  }
  return [...named].every(([key, timelines]) => {
    const [from, to] = spans.get(key)!;
    return timelines.every(({ places }) => places.every((place) => place >= from && place <= to));
  });
}

function byName(named: Map<string, Timeline[]>, tags: readonly Range[]): Located[] {
  const namesakes = new Map<string, number>();
  for (const tag of tags) namesakes.set(keyOf(tag), (namesakes.get(keyOf(tag)) ?? 0) + 1);
  const taken = new Map<string, number>();
  return tags.map((tag) => {
    const key = keyOf(tag);
    const timelines = named.get(key) ?? [];
    if (timelines.length > namesakes.get(key)!) return `${SEVERAL}, or with "Split Layers" off.`;
    // Tags such as "run" and "Run_" have one key, and come in the order of their frames.
    const turn = taken.get(key) ?? 0;
    taken.set(key, turn + 1);
    const own = timelines.length === namesakes.get(key) ? timelines[turn] : undefined;
    return own?.places.length === tag.to - tag.from + 1 ? own.places : GAPS;
  });
}

/** A tool that sorts keys puts "10" before "2". */
function sortByNumber(timeline: Timeline): void {
  const { places, numbers } = timeline;
  const order = [...numbers.keys()].toSorted((a, b) => numbers[a] - numbers[b] || 0);
  timeline.places = order.map((index) => places[index]);
  timeline.numbers = order.map((index) => numbers[index]);
}

/** Without the separators at its end, as a timeline's title is. */
function keyOf({ name }: Range): string {
  return name
    .slice(-LONGEST_NAME)
    .toLowerCase()
    .replace(/(?<=.)[\s_./-]+$/s, '');
}

function stemOf(name: string): string {
  const end = name.slice(-LONGEST_NAME).toLowerCase();
  return end.replace(/\.[a-z]+$/, '');
}

/** "a b-c", "b-c" and "c". */
function endingsOf(title: string): string[] {
  return [...title.matchAll(/(?<=^|[\s#_./-])./gs)].map(({ index }) => title.slice(index));
}

/** "a b-c", "a b" and "a". */
function beginningsOf(name: string): string[] {
  return [...name.matchAll(/.(?=$|[\s#_./-])/gs)].map(({ index }) => name.slice(0, index + 1)).toReversed();
}
